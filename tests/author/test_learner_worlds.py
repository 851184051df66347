"""A learning check's world in the judge: altered actions, the count of episodes, and the pictures."""

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box
from hypothesis import given
from hypothesis import strategies as st

from graders.author.learners import FinalReturn, Loop, Regret, TrainingReturn, World, learning_check
from graders.author.learners.pictures import episode_figures
from graders.sandbox.guest.learners.actions import in_the_world
from graders.sandbox.guest.learners.lane import Lane, Terms
from reports.figures import Chart, Replay, TableFigure

CLIFF = World("CliffWalking-v1")
UP = 0


def test_continuous_actions_are_clipped_and_then_mirrored_within_their_range():
    space = Box(np.array([0, -2, -np.inf, 0]), np.array([1, 2, np.inf, np.inf]), dtype=np.float64)
    assert in_the_world([0.25, 9, 3, 4], space, 0).tolist() == [0.25, 2, 3, 4]
    assert in_the_world([0.25, 9, 3, 4], space, 1).tolist() == [0.75, -2, -3, 4]


def test_the_mask_of_legal_actions_follows_their_meaning():
    world = World("Taxi-v4")
    usual, altered = (Lane(world.make(), Terms(1, 10, 10, turn=turn)).make(None).info["action_mask"] for turn in (0, 2))
    assert altered.tolist() == [usual[in_the_world(action, world.action_space, 2)] for action in range(6)]


def test_a_start_cannot_be_drawn_again():
    lane = Lane(World("Blackjack-v1").make(), Terms(1, 10, 10))
    assert len({lane.make(None).observation for _ in range(20)}) == 1


def test_an_abandoned_episode_is_played_out():
    lane = Lane(CLIFF.make(), Terms(1, max_steps=12, budget=10, finishes_episodes=True))
    for move in (None, UP, None):
        lane.make(move)
    assert lane.spent == 1
    assert lane.returns[0] <= -12


@given(st.lists(st.sampled_from([None, 0, 1, 2, 3]), max_size=40), st.booleans())
def test_no_moves_buy_more_experience_than_the_budget(moves, counts_episodes):
    lane = Lane(CLIFF.make(), Terms(1, max_steps=3, budget=4, counts_episodes=counts_episodes))
    for move in moves:
        if lane.spent < 4 and (move is None or not lane.last.needs_reset):
            lane.make(move)
    steps = sum(move is not None for move in lane.moves)
    assert steps <= 3 * 4 if counts_episodes else steps == lane.spent
    lane.spend_the_rest()
    assert lane.spent == 4


def test_a_longer_time_limit_replaces_the_registered_one():
    lane = Lane(World("MountainCar-v0", max_steps=300).make(), Terms(1, 300, 1, counts_episodes=True))
    lane.spend_the_rest()
    assert lane.returns == [-300]


def test_the_sandbox_gets_a_copy_only_where_it_cannot_foresee_what_is_scored():
    slippery = World("FrozenLake-v1")
    assert slippery.is_public and FinalReturn(print).allows_a_copy(slippery)
    assert TrainingReturn().allows_a_copy(World("FrozenLake-v1", is_slippery=False))
    assert not TrainingReturn().allows_a_copy(slippery)
    assert not Regret(print).allows_a_copy(CLIFF)


@pytest.mark.parametrize("measure", [FinalReturn(print), TrainingReturn()])
@pytest.mark.parametrize(("id", "standing_still"), [("CliffWalking-v1", -20), ("MountainCarContinuous-v0", 0)])
def test_chance_includes_doing_nothing(measure, id, standing_still):
    baselines = learning_check("title", World(id, max_steps=20), Loop(train=print), measure).baselines(0)
    assert baselines["the best single action"] == standing_still > baselines["random actions"]


class Dial(gymnasium.Env):
    observation_space = Box(-99, 99, (2,))
    action_space = Box(-1, 1, (2,))

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.at = np.zeros(2, np.float32)
        return self.at, {}

    def step(self, action):
        self.at += action
        return self.at, 1.0, False, False, {}


DRAWN = "CartPole-v1 Pendulum-v1 Acrobot-v1 MountainCar-v0 MountainCarContinuous-v0 FrozenLake8x8-v1 CliffWalking-v1"


@pytest.mark.parametrize(
    ("source", "kind"), [*((id, Replay) for id in DRAWN.split()), ("Taxi-v4", TableFigure), (Dial, Chart)]
)
def test_any_world_has_a_picture_of_its_last_whole_episode(source, kind):
    world = World(source)
    lane = Lane(world.make(), Terms(1, max_steps=20, budget=45))
    lane.spend_the_rest()
    [figure] = episode_figures(world, lane, "title")
    assert isinstance(figure, kind)
    assert f"a return of {lane.returns[-1]:.4g}." in figure.caption
