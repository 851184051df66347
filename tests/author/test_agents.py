"""graders.author.agents, on labs of other shapes than the templates', and on generated styles of solution."""

import itertools
import re

import pytest
import yaml
from support import ROOT

from graders.calibration.variants import Variant
from graders.config.lab import Lab
from graders.config.settings import Changes
from graders.distribution.scaffold.template_labs import template_lab
from graders.engine.pipeline import Options, grade
from graders.engine.pools import pool
from graders.engine.student import Job
from graders.sandbox.host.isolation import strongest

GUIDE = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/agents.md").read_text(), re.S))
CHECKS = """
from graders.author.agents import check_best_action, check_epsilon_greedy, check_monte_carlo


def double_q(q, case, judge=lambda learner: 1 - learner, **parts):
    step, given = case.step, case.settings
    learner = case.pick([0, 1])
    row = q[learner, step.next_observation]
    best = case.pick([action for action, value in enumerate(row) if value == row.max()])
    future = q[judge(learner), step.next_observation, best]
    entry = learner, step.observation, step.action
    q[entry] = td_step(q[entry], step.reward, future, step.terminated, given.alpha, given.gamma, **parts)


def double(student):
    "double"
    agent = TestedAgent(
        make=lambda code, given: code.Double(given.states, given.actions, given.alpha, given.gamma),
        values=lambda agent: [agent.a, agent.b],
        learn=lambda agent, step: agent.update(*step[:6]),
        time_limits=True,
    )
    mistakes = {"double.one-table": [{"judge": lambda learner: learner}], **TD_MISTAKES}
    trials = table_trials(tables=2, alpha=[0.5], gamma=[0.5, 0.9])
    halved = {"move": lambda old, reward, future, alpha, gamma: old + alpha / 2 * (reward + gamma * future - old)}
    symptoms = {"terminal.time-limit": lambda case, q: case.step.truncated}
    rule = UpdateRule(double_q, trials, mistakes=mistakes, symptoms=symptoms, accepted=[halved])
    return rule.check(student, agent, "Double.update")


def ties(student):
    "ties"
    return check_best_action(student, "argmax", random_ties=True)


def explore(student):
    "explore"
    agent = TestedAgent(
        make=lambda code, given: code.Learner(given.actions, 0.5, 0.5, given.epsilon),
        values=lambda agent: agent.Q,
        act=lambda agent, state: agent.policy(state),
        tuple_keys=True,
    )
    return check_epsilon_greedy(student, agent, "Learner.policy", has_states=True)


def visits(student):
    "visits"
    agent = TestedAgent(
        make=lambda code, given: code.Visitor(given.gamma),
        values=lambda agent: agent.values,
        begin=lambda agent, state: agent.start(),
        learn=lambda agent, step: agent.see(step.observation, step.action, step.reward),
        end=lambda agent, steps: agent.finish(),
    )
    return check_monte_carlo(student, agent, "Visitor.finish", every_visit=True)
"""
REFERENCE = """
import random
from collections import Counter, defaultdict

import numpy as np


def argmax(values):
    # BEGIN SOLUTION
    return random.choice([action for action, value in enumerate(values) if value == max(values)])
    # STARTER: pass
    # END SOLUTION


class Learner:
    def __init__(self, actions, alpha, gamma, epsilon):
        self.actions, self.alpha, self.gamma, self.epsilon = actions, alpha, gamma, epsilon
        self.Q = Counter()

    def policy(self, state):
        # BEGIN SOLUTION
        if random.random() < self.epsilon:
            return random.randrange(self.actions)
        return max(range(self.actions), key=lambda action: self.Q[state, action])
        # STARTER: pass
        # END SOLUTION

    def observe(self, s, a, s2, r, done):
        # BEGIN SOLUTION
        row = [self.Q[s2, b] for b in range(self.actions)]
        future = 0 if done else self.epsilon * np.mean(row) + (1 - self.epsilon) * max(row)
        self.Q[s, a] += self.alpha * (r + self.gamma * future - self.Q[s, a])
        # STARTER: pass
        # END SOLUTION


class NStep:
    def __init__(self, states, actions, alpha, gamma, n):
        self.alpha, self.gamma, self.n = alpha, gamma, n
        self.q = [[0.0] * actions for _ in range(states)]
        self.waiting = []

    def step(self, s, a, r, s2, a2, done):
        # BEGIN SOLUTION
        self.waiting.append((s, a, r))
        while len(self.waiting) == self.n or (done and self.waiting):
            target = sum(self.gamma**k * step[2] for k, step in enumerate(self.waiting))
            if not done:
                target += self.gamma ** len(self.waiting) * self.q[s2][a2]
            s, a, _ = self.waiting.pop(0)
            self.q[s][a] += self.alpha * (target - self.q[s][a])
        # STARTER: pass
        # END SOLUTION


class Double:
    def __init__(self, states, actions, alpha, gamma):
        self.alpha, self.gamma = alpha, gamma
        self.a = np.zeros((states, actions))
        self.b = np.zeros_like(self.a)

    def update(self, s, a, r, s2, done, cut_off):
        # BEGIN SOLUTION
        one, other = random.sample([self.a, self.b], 2)
        one[s, a] += self.alpha * (r + self.gamma * (not done) * other[s2, argmax(one[s2])] - one[s, a])
        # STARTER: pass
        # END SOLUTION


class Visitor:
    def __init__(self, gamma):
        self.gamma = gamma
        self.values = defaultdict(lambda: defaultdict(float))
        self.returns = defaultdict(list)

    def start(self):
        self.steps = []

    def see(self, *step):
        self.steps.append(step)

    def finish(self):
        # BEGIN SOLUTION
        total = 0
        for time, (s, a, r) in reversed(list(enumerate(self.steps))):
            total = r + self.gamma * total
            self.returns[s, a].append(total)
            self.values[s][a] = np.mean(self.returns[s, a])
        # STARTER: pass
        # END SOLUTION
"""


@pytest.fixture(scope="module")
def own_lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    ids = ["expected", "n-step", "double", "ties", "explore", "visits"]
    checks = [{"id": id, "points": 10 if index else 50, "summary": ""} for index, id in enumerate(ids)]
    mistakes = ["n-step.one-too-many", "n-step.future-discounted-once", "double.one-table"]
    (folder / "lab.yaml").write_text(yaml.dump({"title": "", "credit": "", "files": ["own.py"], "checks": checks}))
    (folder / "mistakes.yaml").write_text(yaml.dump({id: {"name": id, "why": id} for id in mistakes}))
    (folder / "checks.py").write_text(GUIDE + CHECKS)
    (folder / "reference").mkdir()
    (folder / "reference/own.py").write_text(REFERENCE)
    return Lab.at(folder)


@pytest.fixture(scope="module")
def graded():
    with pool("none", 1) as executor:

        def results(lab, only, replace):
            job = Job(lab, Variant("edited", replace).submission(lab), strongest())
            return grade(job, executor, Options("seed", only=only, figures=False)).result.checks

        yield results


def test_checks_reach_agents_of_other_shapes(own_lab, graded):
    assert {(check.status, check.message) for check in graded(own_lab, [], {})} == {("passed", "")}


@pytest.mark.parametrize(
    ("check", "old", "new", "mistakes"),
    [
        ("expected", "(1 - self.epsilon) * max(row)", "self.epsilon * max(row)", []),
        ("expected", "0 if done else", "0 if done or s2 == s else", ["update.wrong-when-staying"]),
        ("expected", "0 if done else", "-1 if done else", ["terminal.wrong-target"]),
        ("expected", "self.Q[s, a] +=", "self.Q[s2, a] +=", ["update.wrong-entry"]),
        ("expected", "self.Q[s, a] +=", "change =", ["update.not-stored"]),
        ("expected", "np.mean(row)", "np.mean([])", ["update.not-finite"]),
        ("expected", "self.Q = Counter()", "self.table = Counter()", ["code.exception"]),
        ("n-step", "== self.n", "> self.n", ["n-step.one-too-many"]),
        ("n-step", " ** len(self.waiting)", "", ["n-step.future-discounted-once"]),
        ("n-step", "(done and self.waiting)", "False", ["update.other-entries"]),
        ("n-step", "(target - self.q[s][a])", "target", ["update.old-value-not-subtracted"]),
        ("n-step", " for _ in range(states)]", "] * states", ["table.shared-rows"]),
        ("double", "other[s2,", "one[s2,", ["double.one-table"]),
        ("double", "(not done) * other", "one", ["double.one-table", "terminal.bootstraps"]),
        ("double", "(not done)", "(not done and not cut_off)", ["terminal.time-limit"]),
        ("double", "np.zeros((states, actions))", "np.full((states, actions), 0)", ["table.integers"]),
        ("ties", "random.choice([", "min([", ["select.ties-not-random"]),
        ("explore", "self.Q[state, action]", "self.Q[0, action]", ["explore.greedy-pick-wrong"]),
        (
            "visits",
            "self.returns[s, a].append",
            "if (s, a) in [step[:2] for step in self.steps[:time]]: continue\n            self.returns[s, a].append",
            ["visits.first-only"],
        ),
    ],
)
def test_a_mistake_is_named_only_if_it_explains_every_case(own_lab, graded, check, old, new, mistakes):
    [result] = graded(own_lab, [check], {old: new})
    assert result.status in ("failed", "partial")
    assert result.mistakes == mistakes, result.message


def test_the_next_action_is_shown_where_the_rule_uses_it(own_lab, graded):
    maximum = {"self.q[s2][a2]": "max(self.q[s2])", "self.epsilon * np.mean(row)": "0"}
    expected, n_step = graded(own_lab, ["expected", "n-step"], maximum)
    assert "s′ = " in expected.message and "a′ = " not in expected.message
    assert "a′ = " in n_step.message


def test_an_accepted_form_must_be_kept_to(own_lab, graded):
    for divisor, status in (("(1 if done else 2)", "passed"), ("(1 if done or a else 2)", "failed")):
        [result] = graded(own_lab, ["double"], {"one[s, a] += self.alpha": f"one[s, a] += self.alpha / {divisor}"})
        assert result.status == status


def test_the_example_is_one_small_step(graded):
    [result] = graded(template_lab("bandit"), ["estimates"], {"1 / self.counts[arm]": "1 / (self.counts[arm] + 1)"})
    assert result.findings[0].what == (
        "With initial = 0.0, step_size = None, Q = [0, 0], it is fed\n"
        "    arm 0, reward = 4\n"
        "Q[0] should become 4. Yours became 2."
    )
    assert result.findings[0].trace[-1].code.startswith("def update")


@pytest.mark.parametrize(("name", "file"), [("bandit", "bandits.py"), ("agent", "agents.py")])
def test_methods_that_do_nothing_are_not_started(graded, name, file):
    lab = template_lab(name)
    source = (lab.material("reference") / file).read_text()
    solutions = re.findall(r"# BEGIN SOLUTION.*?# END SOLUTION", source, re.S)
    for body in ("pass", "return 0"):
        results = graded(lab, [], dict.fromkeys(solutions, body))
        assert sum(check.points for check in results) == 0
        assert {mistake for check in results for mistake in check.mistakes} == {"code.stub"}


@pytest.mark.parametrize(
    ("check", "mistake"),
    [
        ("estimates", {"1 / self.counts[arm]": "0.5"}),
        ("bonus", {"math.log(pulls)": "pulls"}),
        ("best-arm", {"max(values)": "min(values)"}),
    ],
)
def test_stand_ins_train_among_a_students_lists(graded, check, mistake):
    style = {
        "np.full(arms, float(initial))": "[initial] * arms",
        "np.zeros(arms, dtype=int)": "[0] * arms",
        "if value == highest": "if value - highest == 0",  # for numbers only
    }
    wrong, learning = graded(template_lab("bandit"), [check, "ucb-regret"], style | mistake)
    assert (wrong.status, learning.status) == ("failed", "passed"), learning.message


SHIFTS = [
    "tiling / self.tilings",
    "(2 * dimension + 1) * tiling / self.tilings % 1",
    "random.Random(100 * tiling + dimension).random()",
]
CELLS = [
    "int(place + {shift})",
    "min(int(place + {shift}), self.tiles - 1)",
    "int(np.ceil(place - {shift}))",
    "int(place - {shift})",
]


@pytest.mark.parametrize(("shift", "cell"), list(itertools.product(SHIFTS, CELLS)))
def test_tile_coders_may_shift_and_end_as_they_like(graded, shift, cell):
    style = {
        "for place in scaled:": "for dimension, place in enumerate(scaled):",
        "int(place + offset)": cell.format(shift=shift),
    }
    [result] = graded(template_lab("agent"), ["tiles"], style)
    assert result.status == "passed", result.message


@pytest.mark.parametrize(
    "draws",
    [
        "[list(self.model)[i] for i in np.random.default_rng().integers(len(self.model), size=self.planning_steps)]",
        "random.choices(list(self.model), range(1, len(self.model) + 1), k=self.planning_steps)",
        "sorted(random.choices(list(self.model), k=self.planning_steps))",
        "random.sample(list(self.model) * self.planning_steps, self.planning_steps)",
    ],
)
def test_planning_may_draw_in_any_way(graded, draws):
    usual = "random.choices(list(self.model), k=self.planning_steps)"
    [result] = graded(template_lab("agent"), ["dyna-q"], {usual: draws})
    assert result.status == "passed", result.message


CLOCK = {
    "self.arms = arms": "self.arms = arms\n        self.t = 0",
    "counts.sum()": "self.t",
}


@pytest.mark.parametrize("slip", ["1 / 0", "assert arm == 0", pytest.param("while True: pass", marks=pytest.mark.long)])
@pytest.mark.parametrize(("scale", "mistakes"), [("self.c", []), ("1.0", ["ucb.c-ignored"])])
def test_a_broken_update_does_not_stop_the_clock_that_ucb_goes_by(graded, slip, scale, mistakes):
    edits = CLOCK | {"self.counts[arm] += 1": f"{slip}\n        self.t += 1", "self.c * np": f"{scale} * np"}
    estimates, bonus, untried = graded(template_lab("bandit"), ["estimates", "bonus", "untried"], edits)
    assert (estimates.points, bonus.mistakes, bonus.status == "passed") == (0, mistakes, not mistakes)
    assert untried.status == "passed"


def test_a_learning_check_names_only_the_stand_ins_that_it_ran(graded):
    edits = {"random.random() < self": "random.random() > self"}
    greedy, ucb = graded(template_lab("bandit"), ["greedy-regret", "ucb-regret"], edits)
    assert (greedy.substituted, ucb.substituted) == (["EpsilonGreedy.choose"], [])
    assert "textbook" in greedy.message
    assert "textbook" not in ucb.message


def test_a_course_that_drops_the_estimates_does_not_ask_for_the_update(graded):
    lab = Lab.at(template_lab("bandit").folder, Changes(points={"explore": 35}, dropped_checks=["estimates"]))
    results = graded(lab, ["bonus", "untried", "ucb-regret"], {"self.counts[arm] += 1": "raise NotImplementedError"})
    assert [result.status for result in results] == ["passed"] * 3
