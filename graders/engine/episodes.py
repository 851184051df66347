"""Episodes that the judge plays in its own world, with actions that it asks of the sandbox."""

import math
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from environments.episodes import World

Policy = Callable[[list[Any]], list[int]]  # an action for each observation


class Episode(NamedTuple):
    observations: list[Any]  # the start included, so there is one more than there are actions
    actions: list[int]


def mean_length(world: World, policy: Policy, random: Random, count: int, enough: float | None = None) -> float:
    """Of `count` episodes, played side by side so that one message serves them all. It stops at `enough`."""
    step = world.step
    playing = [world.start(random) for _ in range(count)]
    wanted_steps = math.inf if enough is None else enough * count
    steps = 0
    for _ in range(world.max_steps):
        if not playing or steps >= wanted_steps:
            break
        steps += len(playing)
        playing = [observation for observation, _, ended in map(step, playing, policy(playing)) if not ended]
    return steps / count


def play_episode(world: World, policy: Policy, random: Random) -> Episode:
    episode = Episode([world.start(random)], [])
    for _ in range(world.max_steps):
        [action] = policy(episode.observations[-1:])
        observation, _, ended = world.step(episode.observations[-1], action)
        episode.observations.append(observation)
        episode.actions.append(action)
        if ended:
            break
    return episode
