"""The rules of a maze."""

from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Self

from environments.episodes import Step, World

Position = tuple[int, int]  # row and column, from 0 at the top left
Observation = tuple[Position, tuple[bool, ...]]  # and for each heart, whether it is still there

ACTIONS = ("up", "right", "down", "left")
MOVES = ((-1, 0), (0, 1), (1, 0), (0, -1))
DISCOUNT = 0.95
MOST_STATES = 100_000
MOST_ROWS, MOST_COLUMNS = 40, 60


@dataclass(frozen=True)
class Rewards:
    """What a move pays, by what it meets."""

    floor: float = -1.0
    wall: float = -5.0
    hazard: float = -30.0
    heart: float = 30.0
    exit: float = 10.0

    def negated(self) -> Self:
        return type(self)(**{name: 0.0 - reward for name, reward in vars(self).items()})


@dataclass(frozen=True)
class Maze:
    """A wall, or the edge of the grid, blocks a move. A hazard or an exit ends the episode."""

    height: int
    width: int
    start: Position
    walls: frozenset[Position] = frozenset()
    hazards: frozenset[Position] = frozenset()
    exits: frozenset[Position] = frozenset()
    hearts: tuple[Position, ...] = ()
    rewards: Rewards = field(default_factory=Rewards)
    episodes: int = 3000  # the most that the editor and `train --map` learn for

    @property
    def cells(self) -> int:
        """How many are not walls."""
        return self.height * self.width - len(self.walls)

    @property
    def states(self) -> int:
        return self.cells << len(self.hearts)

    @property
    def beginning(self) -> Observation:
        return self.start, (True,) * len(self.hearts)

    @cached_property
    def step(self) -> Step:
        floor, heart = self.rewards.floor, self.rewards.heart
        moves = {
            (row, column): [self._move((row, column), (row + down, column + right)) for down, right in MOVES]
            for row in range(self.height)
            for column in range(self.width)
        }

        def step(observation: Observation, action: int) -> tuple[Observation, float, bool]:
            position, hearts = observation
            position, reward, terminated, index = moves[position][action]
            if index is None:
                return (position, hearts), reward, terminated
            if hearts[index]:
                return (position, (*hearts[:index], False, *hearts[index + 1 :])), heart, False
            return (position, hearts), floor, False

        return step

    def _move(self, origin: Position, to: Position) -> tuple[Position, float, bool, int | None]:
        if to in self.walls or not (0 <= to[0] < self.height and 0 <= to[1] < self.width):
            return origin, self.rewards.wall, False, None
        if to in self.hazards or to in self.exits:
            return to, self.rewards.hazard if to in self.hazards else self.rewards.exit, True, None
        return to, self.rewards.floor, False, self.hearts.index(to) if to in self.hearts else None

    @cached_property
    def situations(self) -> list[Observation]:
        """Every observation in which the robot can come to choose a move, the beginning first."""
        found, seen, step = [self.beginning], {self.beginning}, self.step
        for observation in found:
            for action in range(len(ACTIONS)):
                after, _, terminated = step(observation, action)
                if not terminated and after not in seen:
                    seen.add(after)
                    found.append(after)
        return found

    @cached_property
    def practice(self) -> World:
        """Short episodes that begin anywhere, so that learning reaches every situation."""
        situations = self.situations

        def start(random: Random) -> Observation:
            return random.choice(situations)

        return World(start, self.step, len(ACTIONS), max_steps=12)
