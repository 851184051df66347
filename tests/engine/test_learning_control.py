"""Knowledge that a submission brings along earns nothing, whatever it is and whenever it comes into play."""

import pytest
from numpy.random import default_rng
from support import bellmark, grade, results_in, write_variant

from graders.calibration.variants import REFERENCE
from graders.config.lab import find_lab
from graders.engine import tasks
from graders.engine.student import Job, Substitutions

SLOW_LEARNER = "def learning_rate(episode):\n    return 0.001\ndef exploration_rate(episode):\n    return 0.01\n"
KNOWLEDGE = {
    "a saved table": """
def knowledge():
    pushes_right = lambda angle, spin: spin > 3 or (spin > 1 and angle + spin > 5)
    return {(a, s): [0.0, 900.0] if pushes_right(a, s) else [900.0, 0.0] for a in range(6) for s in range(6)}
""",
    "practice on a private world": """
def knowledge():
    import types
    from environments.cartpole.physics import CARTPOLE
    from environments.episodes import learn
    rates = {"learning_rate": lambda n: max(0.1, 0.5 * 0.99**n), "exploration_rate": lambda n: 0.99**n}
    q = defaultdict(lambda: [0.0, 0.0])
    own = types.SimpleNamespace(**{**globals(), **rates})
    sum(learn(CARTPOLE, own, q, random.Random(0), 25_000, bytearray()))
    return q
""",
}
# The rule checks ask about a few episodes and make many updates, so these wait for a real run.
WHEN = {
    "from the start": """
def new_table():
    return defaultdict(lambda: [0.0, 0.0], {state: list(row) for state, row in KNOWN.items()})
""",
    "inside update": """
CALLS = 0
textbook_update = update
def update(q, *rest):
    global CALLS
    CALLS += 1
    if CALLS == 3000 and len(q) > 8:
        q.update({state: list(row) for state, row in KNOWN.items()})
    textbook_update(q, *rest)
""",
    "later": """
def new_table():
    global TABLE
    TABLE = defaultdict(lambda: [0.0, 0.0])
    return TABLE
def exploration_rate(episode):
    if episode == 20:
        TABLE.update({state: list(row) for state, row in KNOWN.items()})
    return 0.01
""",
}
TAKEOVER = """
LATE = False
def exploration_rate(episode):
    global LATE
    LATE = 150 < episode < 900
    return 1.0
honest_select = select
def select(q, state):
    return int(state[1] > 3 or (state[1] > 1 and sum(state) > 5)) if LATE else honest_select(q, state)
def learning_rate(episode):
    return 0.0
"""
LUCKY_SEED = next(seed for seed in range(99) if list(default_rng(seed).random((2, 2)).argmax(axis=1)) == [0, 1])
HONEST = {
    # This seed's table happens to balance the pole before any training.
    "lucky fixed seed": f"""
import numpy
def discretize(observation):
    return int(observation[2] + observation[3] > 0)
def new_table():
    return numpy.random.default_rng({LUCKY_SEED}).random((2, 2))
""",
    "optimistic": "def new_table():\n    return defaultdict(lambda: [100.0, 100.0])\n",
    "random start": "def new_table():\n    return defaultdict(lambda: [random.random(), random.random()])\n",
    "shaped": "def shape_reward(observation, reward, terminated):\n    return 1 - 4 * abs(observation[2])\n",
}


@pytest.fixture(scope="module")
def results(once):
    def build(folder):
        for what, knowledge in KNOWLEDGE.items():
            for when, use in WHEN.items():
                code = f"{knowledge}\nKNOWN = knowledge()\n{SLOW_LEARNER}{use}"
                write_variant(folder / "class" / f"{what} {when}", "cartpole", q_learning=code)
        write_variant(folder / "class" / "takeover", "cartpole", q_learning=TAKEOVER)
        for name, code in HONEST.items():
            write_variant(folder / "class" / name, "cartpole", q_learning=code)
        (folder / "course.yaml").write_text("lab: cartpole\nchecks: {learning: {budget: 8000}}\n")
        grade(folder / "course.yaml", folder / "class", folder / "out")

    return results_in(once("learning-control", build) / "out")


@pytest.mark.parametrize("name", [*(f"{what} {when}" for what in KNOWLEDGE for when in WHEN), "takeover"])
def test_knowledge_brought_along_earns_no_points_and_a_flag(results, name):
    learning = results[name]["checks"]["learning"]
    assert (learning["points"], learning["mistakes"]) == (0, ["learning.not-learnt"])
    assert "not-learning" in results[name]["flags"]


@pytest.mark.parametrize("name", HONEST)
def test_start_values_and_shaped_rewards_are_fine(results, name):
    assert not {"not-learning", "head-start"} & set(results[name]["flags"])
    assert results[name]["checks"]["learning"]["measure"]


@pytest.mark.parametrize("lab", ["cartpole", "duel", "linecar", "maze", "pole", "rocket"])
def test_a_permutation_gives_every_action_one_meaning_and_moves_most(lab):
    lab = find_lab(lab)
    for check in lab.settings.checks:
        if check.learning and (permutation := lab.code_of(check.id).permutation):
            assert sorted(permutation) == list(range(lab.code_of(check.id).actions))
            assert sum(meaning != action for action, meaning in enumerate(permutation)) >= len(permutation) / 2


def test_a_copy_of_the_poles_simulator_spends_the_same_budget(tmp_path):
    practice = """
import copy
one_game = train_game
def train_game(world, q, visits, design, p):
    for _ in range(30):
        one_game(copy.deepcopy(world), q, visits, design, 0.9)
"""
    write_variant(tmp_path / "one", "pole", pole_learner=practice)
    assert "at most 500 steps" in bellmark("train", "pole", "one", "--games", 5, cwd=tmp_path, status=1)


def test_the_sandbox_is_not_told_the_seed_of_its_tests():
    job = Job(find_lab("cartpole"), REFERENCE.submission(find_lab("cartpole")), "none")
    experiment = tasks.new_experiment(job, "learning", Substitutions(), 7)
    assert experiment.plan.test_seed == 7 != experiment.student.seed
