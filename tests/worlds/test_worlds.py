"""What holds for every registered world."""

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import environments  # noqa: F401

IDS = [id for id in gymnasium.registry if id.startswith("bellmark/")]


@pytest.mark.filterwarnings("ignore:.*Box observation space m.*infinity")  # as CartPole-v1's velocities are
@pytest.mark.parametrize("id", IDS)
def test_it_passes_gymnasiums_checker(id):
    check_env(gymnasium.make(id).unwrapped)


@pytest.mark.parametrize("id", IDS)
def test_it_renders_a_picture(id):
    env = gymnasium.make(id, render_mode="rgb_array")
    env.reset(seed=0)
    assert len({tuple(pixel) for pixel in env.render()[::5, ::5].reshape(-1, 3)}) > 3


@pytest.mark.parametrize("id", IDS)
def test_an_action_out_of_range_is_refused(id):
    env = gymnasium.make(id).unwrapped
    env.reset(seed=0)
    with pytest.raises(ValueError, match="action must be in"):
        env.step(99)
