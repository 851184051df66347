"""What the twins of pole, maze, duel and authored labs serve, and what they refuse."""

from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.toy_text.frozen_lake import FrozenLakeEnv

from environments.duel.opponents import PANEL, against_panel
from environments.duel.physics import ACTIONS, MAX_TICKS, VIEWS
from graders.author.gymnasium_table import checked_table, has_table
from graders.author.gymnasium_world import GymnasiumWorld
from graders.calibration.variants import Variant, variants
from graders.config.lab import find_lab
from graders.distribution.scaffold.draft import Draft
from graders.engine import twin_tasks
from graders.engine.student import Job, Substitutions
from graders.labs.duel import twin_world
from graders.labs.duel.twin_probes import CELLS
from graders.sandbox.host.isolation import strongest
from graders.twin.agent import Agent, Episodes, Model
from graders.twin.design import Design, Grid, Refused, Reward, Rule
from reports.calibration import Step

BUDGETS = {"pole": 100, "maze": 6000, "duel": 300}
FILES = {"pole": "pole_learner.py", "maze": "maze_learner.py", "duel": "duel_learner.py"}


@pytest.fixture(scope="module")
def labs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("labs")
    found = {}
    for name, budget in BUDGETS.items():
        course = folder / f"{name}.yaml"
        course.write_text(f"lab: {name}\nchecks: {{learning: {{budget: {budget}}}}}\n")
        found[name] = find_lab(str(course))
    for rule in ("q-learning", "sarsa"):
        Draft(rule, "FrozenLake-v1", [], rule).write(folder / rule, 3200, [Step(0.1, 0), Step(0.6, 1)])
        found[rule] = find_lab(str(folder / rule))
    return found


def confirmed(lab, variant):
    return twin_tasks.confirm(Job(lab, variant.submission(lab), strongest()), "learning", Substitutions(), 5)


def edited(name, change):
    """A dict of replacements, or code to append."""
    if isinstance(change, dict):
        return Variant("edited", replace=change)
    return Variant("edited", add={FILES.get(name, "agent.py"): change})


SERVED = {
    "pole": ("pole", {}),
    "pole, with other rewards, keywords and a first alpha of 1": (
        "pole",
        {
            "reward, next_state, failed, GAMMA)": "-1 if failed else 0.01, next_state, failed=failed, gamma=0.8)",
            "alpha = 1 / (1 + visits[state][action])\n": "alpha = 1 / visits[state][action]\n",
        },
    ),
    "maze": ("maze", {}),
    "maze, by position": ("maze", "def encode(maze, position, hearts):\n    return position\n"),
    "duel": ("duel", {}),
    "duel, with merged states": ("duel", {"return distance, pose": "return min(distance, 4), pose"}),
    "q-learning": ("q-learning", {}),
    "sarsa": ("sarsa", {}),
}


@pytest.mark.parametrize(("name", "change"), SERVED.values(), ids=SERVED)
def test_the_twin_reproduces_a_real_run(labs, name, change):
    confirmation = confirmed(labs[name], edited(name, change))
    assert confirmation.refusal == ""
    assert confirmation.design


def remembering(function):
    return f"""
plain, last = {function}, [0]
def {function}(*arguments):
    state = plain(*arguments)
    before, last[0] = last[0], state
    return before or state
"""


# It keeps its count where no watch of variables looks.
TIRING = """
plain_update = update
def update(q, *arguments):
    random.updates = getattr(random, "updates", 0) + 1
    if random.updates < 1500:
        plain_update(q, *arguments)
"""
REFUSED = {
    "pole: a state with memory": ("pole", remembering("state_number"), "memory"),
    "maze: a state with memory": ("maze", remembering("encode"), "memory|merge"),
    "duel: a state with memory": ("duel", remembering("encode"), "memory|same every time"),
    "lake: a state with memory": ("q-learning", remembering("discretize"), "memory|same every time"),
    "pole: a loop that explores less": (
        "pole",
        {"choose_action(q, state, p)\n ": "choose_action(q, state, p**0.5)\n "},
        "choices",
    ),
    "pole: a loop that steers by hand where this run never comes": (
        "pole",
        {"world.step(action)\n": "world.step(0 if state < 48 else action)\n"},
        "best action",
    ),
    "pole: a loop that shapes the reward": (
        "pole",
        {"reward, next_state, failed, GAMMA)": "reward - abs(observation[2]), next_state, failed, GAMMA)"},
        "depend on more",
    ),
    "pole: a loop that stops learning late": (
        "pole",
        {"        update(q, visits,": "        0.85 < p < 0.95 or update(q, visits,"},
        "fewer decisions or updates",
    ),
    "pole: an alpha with a floor that few runs reach": (
        "pole",
        {"alpha = 1 / (1 + visits[state][action])\n": "alpha = max(1e-4, 1 / (1 + visits[state][action]))\n"},
        "update is not the rule's",
    ),
    "maze: a state that merges two positions": (
        "maze",
        "def encode(maze, position, hearts):\n    return sum(position), hearts\n",
        "merge",
    ),
    "duel: a hand-written choice": (
        "duel",
        {"    values = q[state]\n": "    if state == (2, 1):\n        return 3\n    values = q[state]\n"},
        "greedy choice",
    ),
    **{f"{name}: an update that tires": (name, TIRING, "another table") for name in ("pole", "maze", "duel", "sarsa")},
}


@pytest.mark.parametrize(("name", "change", "reason"), REFUSED.values(), ids=REFUSED)
def test_the_twin_is_refused(labs, name, change, reason):
    confirmation = confirmed(labs[name], edited(name, change))
    assert confirmation.design is None
    assert any(words in confirmation.refusal for words in reason.split("|")), confirmation.refusal


@pytest.mark.parametrize("name", [*BUDGETS, "q-learning"])
def test_random_rewards_have_no_twin(labs, name):
    [variant] = [one for one in variants(labs[name], "luck") if one.name == "random rewards"]
    assert confirmed(labs[name], variant).design is None


@pytest.mark.parametrize("seed", range(3))
def test_the_tabulated_panel_fences_as_the_real_one(seed):
    bouts = 300
    random = Random(seed)
    policy = {seen: random.choice((0, 0, 2, 3, 4)) for seen in VIEWS}
    grid = Grid([], [VIEWS.index(seen) for seen, _ in CELLS])
    design = Design(grid, Reward(), Rule(0.0), list(range(len(ACTIONS))), np.zeros(1), np.zeros(1))
    agent = Agent(Model(twin_world.WORLD, design, design.commands, twin_world.table()), seed)
    agent.q[0] = np.eye(len(ACTIONS))[list(policy.values())]
    starts = twin_world.panel_starts(bouts, agent.random)
    twin = agent.test(Episodes(len(starts), MAX_TICKS, starts=starts)).scores.reshape(len(PANEL), bouts)
    real = np.array(list(against_panel(policy.__getitem__, bouts, random).values()))
    error = np.sqrt((twin.var(axis=1) + real.var(axis=1)) / bouts)
    assert (np.abs(twin.mean(axis=1) - real.mean(axis=1)) <= 4 * error).all()


class StickyLake(FrozenLakeEnv):
    """It slips less often than its table says."""

    def step(self, action):
        meant = self.P[self.s][action]
        if len(meant) == 1 or self.np_random.random() > 0.1:
            return super().step(action)
        _, self.s, reward, terminated = meant[1]
        return self.s, reward, terminated, False, {}


def costly_lake():
    return gymnasium.wrappers.TransformReward(FrozenLakeEnv(), lambda reward: reward - 0.01)


def short_lake():
    return gymnasium.wrappers.TimeLimit(FrozenLakeEnv(), 7)


@pytest.mark.parametrize("source", [StickyLake, costly_lake, short_lake])
def test_a_table_that_the_environment_does_not_keep_to_is_refused(source):
    with pytest.raises(Refused, match="the environment"):
        checked_table(GymnasiumWorld(source, {}))


def test_a_world_without_a_table_has_no_twin():
    assert not has_table(GymnasiumWorld("Blackjack-v1", {}))
