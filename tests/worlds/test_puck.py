"""The puck's world."""

import gymnasium
import pytest

import environments  # noqa: F401


def last_step(policy, seed):
    env = gymnasium.make("bellmark/Puck-v0")
    observation, _ = env.reset(seed=seed)
    terminated = truncated = False
    while not (terminated or truncated):
        observation, reward, terminated, truncated, _ = env.step(policy(*observation))
        assert observation in env.observation_space
    return reward, terminated


def towards_the_hole(x, y, vx, vy):
    if abs(x + vx) > abs(y + vy):
        return 0 if x + vx > 0 else 1
    return 2 if y + vy > 0 else 3


@pytest.mark.parametrize("seed", range(10))
def test_steering_sinks_the_puck_and_pushing_outwards_loses_it(seed):
    assert last_step(towards_the_hole, seed) == (1, True)
    assert last_step(lambda x, *_: 1 if x > 0 else 0, seed) == (-1, True)
