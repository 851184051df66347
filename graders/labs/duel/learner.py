"""Has two of a student's fencers spar inside the sandbox."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import NamedTuple

from environments.duel.physics import DRAW, ONGOING, VIEWS, View, view
from environments.duel.sparring import Sparring
from graders.author.probes import (
    Code,
    Learner,
    Piece,
    Progress,
    Recorder,
    Rules,
    Setup,
    Training,
    Watched,
    greedy_choice,
)

from .probes import DuelProbes

_BOUTS_PER_REPORT = 150


class Stretch(NamedTuple):
    bouts: int
    ticks: int
    double_hits: int
    time_outs: int


class Fencers(Learner):
    """The left one is tested."""

    def __init__(self, code: Code, setup: Setup) -> None:
        self._agent = code.shared(DuelProbes).new_agent("encode", "reward")
        self._best_actions = greedy_choice(self._agent, setup)
        self._watching = setup.watching
        rules = Rules.of(self._agent)  # before they are watched
        self._training = Training(self._agent, setup)
        self._sparring = Sparring(self._agent, setup.meanings)
        self._agent.q = self._sparring.tables[0]
        if setup.recording:
            self._recorder = Recorder(self._sparring.tables, rules)
            self._recorder.watch(self._sparring.agent)
        self._starts = Random(setup.seed)
        self._bouts: list[tuple[int, str]] = []  # if watched: the ticks and the outcome of each
        self._views_met: set[View] = set()

    def train(self, until: int) -> Iterator[Progress]:
        while self._sparring.bouts < until:
            ticks = self._sparring.spar(self._starts)
            if self._watching:
                self._bouts.append((len(ticks), ticks[-1][-1]))
                self._views_met.update(view(before, 0) for before, action, *_ in ticks if action is not None)
            if self._sparring.bouts == until or self._sparring.bouts % _BOUTS_PER_REPORT == 0:
                yield Progress(self._sparring.bouts)

    def policy(self) -> list[int]:
        """The best action in each view."""
        return self._best_actions(self._agent.encode(*seen) for seen in VIEWS)

    def recording(self) -> Iterator[Piece]:
        yield from self._recorder.pieces()

    def watched(self) -> Watched:
        return self._training.watched()

    def states_met(self) -> list[bool]:
        """For each view, whether an action was ever chosen in its state."""
        met = [self._agent.encode(*seen) for seen in self._views_met]
        return [self._agent.encode(*seen) in met for seen in VIEWS]

    def stretches(self, count: int) -> list[Stretch]:
        """Totals for each of `count` equal parts of the training."""
        totals = []
        for first, end in pairwise(len(self._bouts) * number // count for number in range(count + 1)):
            ticks, outcomes = zip(*self._bouts[first:end], strict=True)
            totals.append(Stretch(end - first, sum(ticks), outcomes.count(DRAW), outcomes.count(ONGOING)))
        return totals
