"""Trains a CartPole agent inside the sandbox."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from environments import episodes
from environments.cartpole.measure import solved_at
from environments.cartpole.physics import CARTPOLE, Observation
from environments.episodes import BadAnswer, Streak, as_number
from graders.author.probes import (
    Code,
    Learner,
    PerItem,
    Piece,
    Progress,
    Recorder,
    Rules,
    Setup,
    Training,
    Watched,
    greedy_choice,
    shown,
)

from .probes import CartPoleProbes

_STEPS_PER_REPORT = 2000


class Episodes(Progress):
    actions: list[bytes]  # of each episode since the last report


class Verdict(NamedTuple):
    state: str
    values: tuple[float | None, float | None]
    action: int | None  # the best, if training ever met the state


class Balancer(Learner):
    def __init__(self, code: Code, setup: Setup) -> None:
        self._setup = setup
        self._agent = code.shared(CartPoleProbes).new_agent("shape_reward", "discretize")
        self._best_actions = greedy_choice(self._agent, setup)
        as_number(self._agent.shape_reward((0.003, 0.015, 0.003, 0.015), 1.0, False), "shape_reward")
        rules = Rules.of(self._agent)  # before they are watched
        self._training = Training(self._agent, setup)
        if setup.recording:
            self._recorder = Recorder([self._agent.q], rules)
            self._recorder.watch(self._agent)

    def train(self, until: int) -> Iterator[Episodes]:
        """The whole budget in one go. It stops early once the best 100 episodes have solved the task."""
        world = CARTPOLE.with_meanings(self._setup.meanings)
        enough = math.inf if self._setup.enough is None else solved_at(self._setup.enough)
        log = bytearray()
        streak = Streak()
        report = Episodes(0, [])
        reported = 0
        try:
            for length in episodes.learn(world, self._agent, self._agent.q, Random(self._setup.seed), until, log):
                streak.add(length)
                report.actions.append(bytes(log[-length:]))
                report.spent += length
                if streak.best >= enough:
                    if not self._setup.recording or self._recorder.may_stop_early():
                        break
                    enough = math.inf
                if report.spent - reported >= _STEPS_PER_REPORT:
                    yield report
                    reported = report.spent
                    report = Episodes(reported, [])
        finally:  # an exception must not lose the episodes before it
            if report.actions:
                yield report

    def act(self, observations: list[Observation]) -> list[int]:
        return self._best_actions(map(self._agent.discretize, observations))

    def verdicts(self, observations: list[Observation]) -> PerItem[Verdict]:
        return [self._verdict(observation) for observation in observations]

    def recording(self) -> Iterator[Piece]:
        yield from self._recorder.pieces()

    def watched(self) -> Watched:
        return self._training.watched()

    def table_rows(self) -> Iterator[tuple[str, int, list[float | None]]]:
        """Each state that training met, with its visits and values."""
        for state, visits in self._training.visits.most_common():
            yield shown(state), visits, self._training.values(state)

    def _verdict(self, observation: Observation) -> Verdict:
        try:
            state = self._agent.discretize(observation)
            action = self._best_actions([state])[0] if state in self._training.visits else None
            left, right = self._training.values(state)
        except (LookupError, BadAnswer):
            return Verdict("?", (None, None), None)
        return Verdict(shown(state), (left, right), action)
