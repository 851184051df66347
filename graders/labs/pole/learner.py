"""Trains a pole agent inside the sandbox, with the student's own loop."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from inspect import signature
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct

from environments.cartpole.physics import Observation
from environments.pole.agent import Agent, designs
from environments.pole.physics import MAX_STEPS, POLE, GameOver
from graders.author.probes import (
    Code,
    Learner,
    PerItem,
    Piece,
    Progress,
    Recorder,
    Setup,
    greedy_choice,
    values_in,
    without_experience,
)

from .probes import PoleProbes
from .twin_tables import Tables

_GAMES_PER_REPORT = 5


class Verdict(NamedTuple):
    state: int
    action: int | None  # the best, if training ever met the state


class History(Struct):
    visits: list[int]
    chances: list[float]  # p, at each per cent of the training
    gamma: float
    largest_value: float


def design_names(code: Code) -> list[str]:
    return [str(name) for name in designs(code.module("pole_learner"))]


class PoleLearner(Learner):
    def __init__(self, code: Code, setup: Setup, design: int) -> None:
        self._agent = code.shared(PoleProbes).new_agent(design)
        if not setup.learns:
            module = self._agent.module
            module.update = without_experience(module.update, lambda *arguments: arguments[-2])  # that is `failed`
        self._best_actions = greedy_choice(self._agent, setup, no_exploration=1.0)
        self._budget = setup.budget
        self._played = 0
        self._steps_left = MAX_STEPS
        meanings = setup.meanings
        recorder = self._recorder = _recorder_of(self._agent) if setup.recording else None

        # A closure, so that a copy of the simulator spends the same steps.
        def counted_step(observation: Observation, action: int) -> tuple[Observation, float, bool]:
            self._steps_left -= 1
            if self._steps_left < 0:
                raise GameOver(f"One call of train_game may take at most {MAX_STEPS} steps.")
            if recorder:
                recorder.chose(action)
            return POLE.step(observation, meanings[action])

        self._games = self._agent.train(setup.budget, Random(setup.seed), replace(POLE, step=counted_step))

    def train(self, until: int) -> Iterator[Progress]:
        for played in islice(self._games, until - self._played):
            self._played = played
            self._steps_left = MAX_STEPS
            if played == until or played % _GAMES_PER_REPORT == 0:
                yield Progress(played)

    def act(self, observations: list[Observation]) -> list[int]:
        return self._best_actions(map(self._agent.discretize, observations))

    def recording(self) -> Iterator[Piece]:
        assert self._recorder
        yield from self._recorder.pieces()

    def verdicts(self, observations: list[Observation]) -> PerItem[Verdict]:
        return [self._verdict(observation) for observation in observations]

    def history(self) -> History:
        agent = self._agent
        games = [self._budget * percent // 100 for percent in range(100)]
        return History(
            visits=[count for state in range(agent.states) if (count := int(sum(_row(agent.visits, state)))) > 0],
            chances=[float(agent.module.greedy_chance(game, self._budget)) for game in games],
            gamma=float(agent.module.GAMMA),
            largest_value=max(abs(value) for state in range(agent.states) for value in _row(agent.q, state)),
        )

    def _verdict(self, observation: Observation) -> Verdict:
        try:
            state = int(self._agent.discretize(observation))
            is_known = any(_row(self._agent.visits, state))
            return Verdict(state, self._best_actions([state])[0] if is_known else None)
        except (LookupError, ValueError):
            return Verdict(-1, None)


def _recorder_of(agent: Agent) -> Recorder:
    """It notes the calls of `update`. A loop that makes none has no twin."""
    rules = Tables(agent).rules
    update = agent.module.update

    def recorded_update(q: Any, visits: Any, state: Any, action: Any, reward: Any, next_state: Any, *rest: Any) -> Any:
        recorder.will_update(q, state, action, reward, next_state)
        return update(q, visits, state, action, reward, next_state, *rest)

    agent.module.update = by_position(recorded_update, like=update)
    recorder = Recorder([agent.q], rules)
    return recorder


def by_position(function: Callable[..., Any], like: Callable[..., Any]) -> Callable[..., Any]:
    """A stand-in for `like` that takes the same keywords and defaults, and hands all to `function` by position."""
    parameters = signature(like)
    count = len(parameters.parameters)

    def stand_in(*arguments: Any, **keywords: Any) -> Any:
        if len(arguments) != count:
            bound = parameters.bind(*arguments, **keywords)
            bound.apply_defaults()
            arguments = bound.args
        return function(*arguments)

    return stand_in


def _row(table: Any, state: int) -> list[float]:
    return [value or 0.0 for value in values_in(table, state, POLE.actions)]
