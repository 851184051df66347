"""One run of a design, in the judge."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graders.twin import lanes, loop
from graders.twin.compiling import compiled_play
from graders.twin.design import REGISTERS, Design, Floats, Refused, Ties
from graders.twin.packing import pack
from graders.twin.world import TwinWorld

_NOTHING = np.zeros((0, 0))
_NO_LIMIT = 2**62
_TROUBLES = {
    loop.UNKNOWN_READINGS: "a run came to readings for which its state is not known",
    loop.UNKNOWN_REWARD: "a run came to readings for which its reward is not known, or not finite",
    loop.BEYOND_SCHEDULE: "a run went on beyond the known part of its schedules",
    loop.BEYOND_RECORD: "its real run made fewer decisions or updates than the twin",
}


class Played(NamedTuple):
    """For each whole episode."""

    lengths: NDArray[np.int64]
    scores: Floats
    reached_goal: bool


@dataclass(frozen=True)
class Episodes:
    """Which episodes to play. It ends after `count` of them, or `budget` ticks, whichever comes first."""

    count: int
    max_ticks: int  # in each
    budget: int = _NO_LIMIT
    starts: Floats = field(default_factory=lambda: _NOTHING)  # a row for each, for `start_at`. Otherwise they are drawn
    window: int = 1
    goal: float | None = None  # it also ends once the last `window` episodes average this score


class Model:
    """A design that has been checked and packed, for any number of runs."""

    def __init__(self, world: TwinWorld, design: Design, meanings: Sequence[int], data: Floats = _NOTHING) -> None:
        self.world = world
        self.design = design
        self.data = np.array(data, np.float64, order="C", ndmin=2)
        reading_count = len(world.readings(world.start(np.random.default_rng(0), self.data), 0))
        self.packed = pack(design, reading_count, list(meanings))


class Agent:
    """A table in training. Any method raises Refused if a run leaves what is known of the design."""

    def __init__(self, model: Model, seed: int) -> None:
        self.model = model
        self.episodes = 0  # of training, so far
        self.random = np.random.Generator(np.random.SFC64(seed))
        self.log = loop.Log(np.zeros(0, loop.CHOICE), np.zeros(0, loop.STEP), np.zeros(2, np.int64))
        design = model.design
        start = design.rule.start
        shape = (model.world.sides, design.grid.state_count, len(design.commands))
        if start.low != start.high:
            self.q = self.random.uniform(start.low, start.high, shape)
        else:
            self.q = np.full(shape, float(start.low)) if start.low else np.zeros(shape)
        self._lanes = np.zeros(model.world.lanes, lanes.LANE)
        counts_visits = design.alpha_by_visits or design.rule.visit_offset > 0 or design.rule.future_of_tried_only
        self.visits = np.zeros(shape if counts_visits else (0, 0, 0), np.int64)

    def train(self, episodes: Episodes) -> Played:
        """Go on from where the last call ended."""
        played = self._play(episodes, self.log, learns=True)
        self.episodes += len(played.lengths)
        return played

    def test(self, episodes: Episodes, log: loop.Log | None = None) -> Played:
        """Always the best action, and no learning. With a `log`, it takes the actions of a real test."""
        no_log = loop.Log(self.log.choices[:0], self.log.steps[:0], self.log.counts)
        return self._play(episodes, log or no_log, learns=False)

    def best_actions(self, states: NDArray[np.int64]) -> NDArray[np.int64]:
        """The first side's choice in each of these states, as in a test. They index `Design.commands`."""
        values = self.q[0, states]
        greedy = self.model.design.rule.testing
        ties = np.where(values.any(axis=1), greedy.ties, greedy.zero_ties)[:, None]
        order = np.arange(values.shape[1])
        in_order = np.where(ties == Ties.FIRST, -order, order)
        preference = np.where(ties == Ties.RANDOM, self.random.random(values.shape), in_order)
        is_best = values == values.max(axis=1, keepdims=True)
        choices: NDArray[np.int64] = np.where(is_best, preference, -np.inf).argmax(axis=1)
        return choices

    def _play(self, episodes: Episodes, log: loop.Log, *, learns: bool) -> Played:
        model = self.model
        world = model.world
        greedy = model.design.rule.training if learns else model.design.rule.testing
        starts = np.array(episodes.starts, np.float64, order="C", ndmin=2)
        assert len(starts) == 0 or len(starts) >= episodes.count, "there must be a start for each episode"
        task = loop.Task(
            learns=learns,
            ties=int(greedy.ties),
            zero_ties=int(greedy.zero_ties),
            first_episode=self.episodes,
            max_ticks=episodes.max_ticks,
            budget=episodes.budget,
            window=episodes.window,
            goal=math.inf if episodes.goal is None else float(episodes.goal * episodes.window),
            starts=starts,
            data=model.data,
            lengths=np.empty(episodes.count, np.int64),
            scores=np.empty(episodes.count),
        )
        in_lanes = learns and world.lanes > 1
        memory = loop.Memory(
            q=self.q,
            visits=self.visits,
            registers=np.zeros(REGISTERS),
            sides=self._lanes if in_lanes else np.zeros(world.sides, loop.SIDE),
            waiting=np.zeros((world.sides, episodes.max_ticks if world.learns_after_episode else 0), loop.STEP),
        )
        arguments: tuple[Any, ...] = (model.packed, memory, task, log, self.random)
        reason, count, _ = compiled_play(world, arguments, lanes.play_lanes if in_lanes else loop.play)(*arguments)
        if reason in _TROUBLES:
            raise Refused(_TROUBLES[reason])
        return Played(task.lengths[:count], task.scores[:count], reason == loop.REACHED_GOAL)
