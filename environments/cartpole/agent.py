"""The parts of a CartPole agent that the starter gives, for students who have deleted them."""

from typing import Any

from environments.agents import unshaped, with_given
from environments.cartpole.physics import CARTPOLE


def completed(agent: Any) -> Any:
    return with_given(agent, CARTPOLE.actions, shape_reward=unshaped)
