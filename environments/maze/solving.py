"""The best that can be done in a maze, by value iteration, and what a policy does."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from environments.maze.physics import ACTIONS, DISCOUNT, Maze, Observation

Policy = Callable[[Observation], int]

_SWEEPS = 600  # DISCOUNT to this power is below 1e-13


@dataclass
class Route:
    """From the beginning until the episode ends, or until it would only repeat itself."""

    observations: list[Observation]
    actions: list[int]
    rewards: list[float]
    loops_from: int | None  # the step from which it repeats for ever

    @property
    def value(self) -> float:
        """The discounted return, exactly: a loop is a geometric series."""
        terms = [reward * DISCOUNT**step for step, reward in enumerate(self.rewards)]
        if self.loops_from is None:
            return sum(terms)
        loop = terms[self.loops_from :]
        return sum(terms[: self.loops_from]) + sum(loop) / (1 - DISCOUNT ** len(loop))

    @property
    def backtracks(self) -> bool:
        """Whether it leaves one cell in two directions, which takes more than the position to get right."""
        moves = {(position, action) for (position, _), action in zip(self.observations, self.actions, strict=False)}
        return len(moves) > len({position for position, _ in moves})


def follow(maze: Maze, policy: Policy) -> Route:
    route = Route([maze.beginning], [], [], None)
    steps = {maze.beginning: 0}
    while True:
        route.actions.append(policy(route.observations[-1]))
        observation, reward, terminated = maze.step(route.observations[-1], route.actions[-1])
        route.observations.append(observation)
        route.rewards.append(reward)
        if terminated or observation in steps:
            route.loops_from = None if terminated else steps[observation]
            return route
        steps[observation] = len(route.actions)


def best_route(maze: Maze) -> Route:
    index = {observation: number for number, observation in enumerate(maze.situations)}
    outcomes = [[maze.step(observation, action) for action in range(len(ACTIONS))] for observation in index]
    rewards = np.array([[reward for _, reward, _ in row] for row in outcomes]).T
    following = np.array([[-1 if ends else index[after] for after, _, ends in row] for row in outcomes]).T
    values = np.zeros(len(index) + 1)  # the last is the end's, and stays 0
    for _ in range(_SWEEPS):
        q = rewards + DISCOUNT * values[following]
        if np.array_equal(best := q.max(axis=0), values[:-1]):
            break
        values[:-1] = best
    actions = q.argmax(axis=0).tolist()
    return follow(maze, lambda observation: actions[index[observation]])
