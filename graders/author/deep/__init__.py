"""Checks for labs in PyTorch. docs/deep.md is the guide. What is right is worked out in the judge, with NumPy."""

from graders.author.deep.choices import check_epsilon_greedy, check_sampling
from graders.author.deep.episode_loop import check_episode_loop
from graders.author.deep.linear import Linear, log_softmax
from graders.author.deep.losses import Loss
from graders.author.deep.networks import check_network
from graders.author.deep.penalties import PENALTIES, WRONG_PENALTIES, squared
from graders.author.deep.replay import check_replay_buffer
from graders.author.deep.replay_loop import check_replay_loop
from graders.author.deep.updates import check_update

__all__ = [
    "PENALTIES",
    "WRONG_PENALTIES",
    "Linear",
    "Loss",
    "check_episode_loop",
    "check_epsilon_greedy",
    "check_network",
    "check_replay_buffer",
    "check_replay_loop",
    "check_sampling",
    "check_update",
    "log_softmax",
    "squared",
]
