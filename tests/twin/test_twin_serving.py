"""Which CartPole designs the twin stands in for, in the real sandbox."""

import dataclasses

import numpy as np
import pytest
from msgspec.structs import replace

from graders.calibration.variants import Variant
from graders.config.lab import find_lab
from graders.engine import runner, tasks, twin_tasks
from graders.engine.student import Job, Substitutions
from graders.sandbox.host.isolation import strongest
from graders.twin.agent import Agent, Episodes, Model
from graders.twin.design import Design, Ending, Greedy, Grid, Instruction, Op, Refused, Reward, Rule, Start, Ties

TARGET = "reward if terminated else reward + gamma * max(q[next_state])"
SERVED = {
    "shaped reward": "from math import cos\ndef shape_reward(o, r, ended):\n"
    "    return -9 if ended else float(cos(o[2])) - int(abs(o[0]))",
    "optimistic": "def new_table():\n    return defaultdict(lambda: [50.0, 50.0])",
    "random start": "def new_table():\n    return defaultdict(lambda: [random.random(), random.random()])",
    "single precision": "import numpy\ndef new_table():\n    return numpy.zeros((6, 6, 2), numpy.float32)",
    "random ties": "def select(q, s):\n    return random.choice([a for a in ACTIONS if q[s][a] == max(q[s])])",
    "random when new": "own = select\ndef select(q, s):\n    return own(q, s) if s in q else random.randrange(2)",
    "explores the other action": "def choose_action(q, s, e):\n    return select(q, s) ^ (random.random() < e)",
    "penalty in update": "def update(q, s, a, r, n, ended, alpha, gamma):\n"
    "    q[s][a] = (1 - alpha) * q[s][a] + alpha * ((-200 if ended else r) + gamma * max(q[n]))",
    "a counter and a list": "CALLS = 0\nSEEN = []\ndef shape_reward(o, r, ended):\n    global CALLS\n    CALLS += 1\n"
    "    SEEN.append(o[0])\n    if CALLS % 5000 == 0:\n        print(CALLS, sum(SEEN))\n    return r",
    "shared states": "own = discretize\ndef discretize(o):\n    return sum(own(o))",
}
# Each with words from the reason. Most of these do what sets them apart only where a short run never gets.
REFUSED = {
    "a state with memory": (
        "LAST = [0]\ndef discretize(o):\n    LAST.append(o[2] > 0)\n    return LAST.pop(0), LAST[0], o[3] > 0",
        "",
    ),
    "a diagonal state": ("def discretize(o):\n    return o[2] + o[3] > 0", "bins"),
    "a reward that changes late": (
        "def shape_reward(o, r, ended, calls=[0]):\n    calls[0] += 1\n    return r if calls[0] < 10**6 else 0",
        "memory",
    ),
    "a counter that matters late": (
        "CALLS = 0\ndef shape_reward(o, r, ended):\n    global CALLS\n    CALLS += 1\n"
        "    if CALLS > 10**6:\n        r = 0\n    return r",
        "memory",
    ),
    "a switch in a late episode": (
        "class S:\n    late = False\ndef learning_rate(n):\n    S.late = n > 600\n    return 0.1",
        "memory",
    ),
    "a random reward": ("def shape_reward(o, r, ended):\n    return random.random()", "reward"),
    "a rule for a rare state": (
        "def discretize(o):\n    return o[2] > 0, o[3] > 0, o[1] > 4\n"
        "own = select\ndef select(q, s):\n    return 0 if s[2] else own(q, s)",
        "greedy choice",
    ),
    "values that are capped": (
        "own = update\ndef update(q, s, a, *rest):\n    own(q, s, a, *rest)\n    q[s][a] = min(q[s][a], 900)",
        "update",
    ),
    "a floor under a late epsilon": (
        "def exploration_rate(n):\n    return 0.5 if n < 700 else 0.0\n"
        "own = choose_action\ndef choose_action(q, s, e):\n    return own(q, s, max(e, 0.05))",
        "greedy choice",
    ),
    "exploring more in some states": (
        "own = choose_action\ndef choose_action(q, s, e):\n    return own(q, s, e if s != (2, 2) or not e else 1)",
        "",
    ),
    "a saved value": (
        "def new_table():\n    return defaultdict(lambda: [0.0, 0.0], {(5, 5): [0, 9.0]})",
        "start values",
    ),
    "knowledge under noise": (
        "class T(dict):\n    def __missing__(self, s):\n"
        "        return self.setdefault(s, sorted([random.random(), random.random()], reverse=s[1] < 3))\n"
        "def new_table():\n    return T()",
        "start values",
    ),
    "a table from a fixed seed": (
        "import numpy\nDICE = numpy.random.default_rng(0)\ndef new_table():\n    return DICE.random((6, 6, 2))",
        "same in every run",
    ),
}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    course = tmp_path_factory.mktemp("twin") / "course.yaml"
    course.write_text("lab: cartpole\nchecks: {learning: {budget: 6000}}\n")
    return find_lab(str(course))


def job_of(lab, code="", replaced=None):
    return Job(lab, Variant("sample", replaced or {}, {"q_learning.py": f"{code}\n"}).submission(lab), strongest())


def confirmation(job, substitutes=()):
    return twin_tasks.confirm(job, "learning", Substitutions(list(substitutes)), 1)


@pytest.mark.parametrize("name", SERVED)
def test_it_serves(lab, name):
    found = confirmation(job_of(lab, SERVED[name]))
    assert (found.refusal, found.real_run.ending) == ("", "done")


@pytest.mark.parametrize("name", REFUSED)
def test_it_refuses(lab, name):
    code, words = REFUSED[name]
    found = confirmation(job_of(lab, code))
    assert found.design is None
    assert words in found.refusal
    assert "twin itself" not in found.refusal


# How to make a table, and the place of state s and action a in it. s is a whole number below 36.
TABLES = {
    "flat list": ("[START] * 72", "q[2 * s + a]"),
    "flat single precision": ("numpy.full(72, START, numpy.float32)", "q[36 * a + s]"),
    "actions first": ("numpy.full((2, 36), START)", "q[a, s]"),
    "named actions": ("{name: defaultdict(lambda: START) for name in 'LR'}", "q['LR'[a]][s]"),
    "keys of text": ("defaultdict(lambda: START)", "q[f'{s} {a}']"),
    "an object": ("SimpleNamespace(values=defaultdict(lambda: START), error=0.0)", "q.values[a, str(s)]"),
}
ON_ANY_TABLE = """
import numpy
from types import SimpleNamespace
START = {start}
own = discretize
def discretize(o):
    return 6 * own(o)[0] + own(o)[1]
def new_table():
    return {table}
def row(q, s):
    return [{place} for a in ACTIONS]
def select(q, s):
    return int(row(q, s)[1] > row(q, s)[0])
def update(q, s, a, reward, after, ended, alpha, gamma):
    error = (reward if ended else reward + gamma * max(row(q, after))) - {place}
    {place} += alpha * error
    if hasattr(q, 'error'):
        q.error = error
"""


@pytest.mark.parametrize("start", [0.0, 3.0])
@pytest.mark.parametrize("name", TABLES)
def test_it_serves_a_table_in_any_layout(lab, name, start):
    table, place = TABLES[name]
    found = confirmation(job_of(lab, ON_ANY_TABLE.format(table=table, place=place, start=start)))
    assert found.refusal == ""
    assert found.design.rule.start == Start(start, start)


def test_it_refuses_a_table_whose_places_follow_the_order_of_meeting(lab):
    table = "SimpleNamespace(numbers={}, values=[START] * 72)"
    place = "q.values[2 * q.numbers.setdefault(s, len(q.numbers)) + a]"
    found = confirmation(job_of(lab, ON_ANY_TABLE.format(table=table, place=place, start=0.0)))
    assert "no place of their own" in found.refusal


def test_it_serves_the_design_as_trained_with_the_textbooks_update(lab):
    job = job_of(lab, replaced={TARGET: "reward + gamma * min(q[next_state])"})
    assert "update" in confirmation(job).refusal
    assert confirmation(job, ["update"]).design


def test_a_table_that_counts_is_watched_to_the_end_even_if_the_task_is_solved_early():
    code = """
class Counting(defaultdict):
    updates = 0
def new_table():
    return Counting(lambda: [0.0, 0.0])
own = update
def update(q, *rest):
    q.updates += 1
    if q.updates < 99_000:
        own(q, *rest)
"""
    assert "another table" in confirmation(job_of(find_lab("cartpole"), code)).refusal


def with_rule(**changes):
    return lambda design: dataclasses.replace(design, rule=replace(design.rule, **changes))


def with_parts(**changes):
    return lambda design: dataclasses.replace(design, **changes)


SLIPS = {
    "an edge": lambda d: with_parts(grid=replace(d.grid, edges=[[], [], d.grid.edges[2], [0.0]]))(d),
    "an extra edge": lambda d: with_parts(grid=replace(d.grid, edges=[[0.0], *d.grid.edges[1:]]))(d),
    "the reward": with_parts(
        reward=Reward([Instruction(Op.CONSTANT, 6, constant=1.001), Instruction(Op.RETURN, 0, 6)])
    ),
    "alpha": lambda d: with_parts(alphas=d.alphas * 1.0001)(d),
    "epsilon": lambda d: with_parts(epsilons=d.epsilons * 0.7)(d),
    "late epsilon": lambda d: with_parts(epsilons=np.maximum(d.epsilons, 0.6))(d),
    "gamma": with_rule(gamma=0.9989),
    "start": with_rule(start=Start(1.0, 1.0)),
    "ending": with_rule(ending=Ending(future_weight=1.0)),
    "exploring": with_rule(explores_others_only=True),
}


def test_the_real_run_alone_shows_any_slip_in_the_inference(lab):
    job = job_of(lab)
    design = confirmation(job).design
    twin = twin_tasks.twin_of(job, "learning")
    experiment = tasks.new_experiment(job, "learning", Substitutions(), 2, watching=True, recording=True)
    with experiment.student:
        runner.train(experiment)
        twin.confirm(experiment, Model(twin.world, design, [0, 1]))
        for name, slip in SLIPS.items():
            with pytest.raises(Refused):
                twin.confirm(experiment, Model(twin.world, slip(design), [0, 1]))
                pytest.fail(name)


def test_a_run_that_leaves_what_is_known_ends_the_service(lab):
    job = job_of(lab)
    design = confirmation(job).design
    unknown = [
        with_parts(alphas=design.alphas[:20]),
        with_parts(grid=replace(design.grid, reach=[2.55, 0.5, 0.3, 4.5])),
        with_parts(reward=Reward([Instruction(Op.LOG, 6, 2), Instruction(Op.RETURN, 0, 6)])),
    ]
    forged = [
        with_parts(commands=[0, 2]),
        with_parts(grid=Grid(design.grid.edges, [0, 1], design.grid.reach)),
        with_parts(grid=Grid([[0.0]], [], [1.0])),
        with_parts(reward=Reward([Instruction(Op.JUMP_UNLESS, 0, 6)])),
        with_parts(reward=Reward([Instruction(Op.ADD, 10**6)])),
        with_parts(reward=Reward(table=[1.0])),
    ]
    for change in unknown + forged:
        assert isinstance(twin_tasks.run(job, "learning", change(design), [twin_tasks.Wanted(1, False)]), Refused)


@pytest.mark.parametrize(("ties", "share"), [(Ties.FIRST, 0), (Ties.LAST, 1), (Ties.RANDOM, 0.5)])
@pytest.mark.parametrize(("epsilon", "others_only"), [(0.0, False), (0.4, False), (0.4, True)])
def test_the_twins_own_choices_follow_its_rule(lab, ties, share, epsilon, others_only):
    """With alpha = 0 every choice is a tie, and the visits count the actions."""
    rule = Rule(0.9, training=Greedy(zero_ties=ties), explores_others_only=others_only)
    grid = Grid([[], [], [0.0], []], [], [9.0] * 4)
    design = Design(grid, Reward(), rule, [0, 1], np.array([epsilon]), np.zeros(1), alpha_by_visits=True)
    agent = Agent(Model(twin_tasks.twin_of(job_of(lab), "learning").world, design, [0, 1]), 0)
    agent.train(Episodes(10_000, 500, budget=40_000))
    expected = (1 - epsilon) * share + epsilon * (1 - share if others_only else 0.5)
    assert agent.visits[..., 1].sum() / 40_000 == pytest.approx(expected, abs=0.01)
