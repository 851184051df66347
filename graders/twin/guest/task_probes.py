"""Finds out the design of an agent in a lab that is made of a Task, and records its runs."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from msgspec import Struct

from graders.sandbox.guest.code import Code
from graders.sandbox.guest.tabular.gymnasium_learner import SteppedLearner, TaskFacts, TaskProbes
from graders.sandbox.guest.tabular.tables import values_in
from graders.sandbox.guest.training import Setup
from graders.twin.design import Refusal, Refused, Rule
from graders.twin.guest.grids import number_states
from graders.twin.guest.memory import MemoryWatch
from graders.twin.guest.recording import Piece, Recorder
from graders.twin.guest.rules import Rules, find_rule, tabulate


class Found(Struct, tag=True):
    states: list[int]  # for each observation
    rule: Rule
    alphas: list[float]  # before the first round, and in each
    epsilons: list[float]


class RecordedLearner(SteppedLearner):
    def __init__(self, code: Code, setup: Setup, task: TaskFacts) -> None:
        super().__init__(code, setup, task)
        self._recorder = Recorder([self._agent.q], _rules_of(code.shared(TaskProbes, task).new_agent(), task))
        self._recorder.watch(self._agent)

    def recording(self) -> Iterator[Piece]:
        yield from self._recorder.pieces()


def find_design(code: Code, task: TaskFacts, observations: int, rounds: int) -> Found | Refusal:
    """The world's observations are the whole numbers below `observations`."""
    try:
        return _find(code.shared(TaskProbes, task).new_agent("discretize"), task, observations, rounds)
    except Refused as refused:
        return Refusal(str(refused))


def _find(agent: Any, task: TaskFacts, observations: int, rounds: int) -> Found:
    memory = MemoryWatch()
    alphas = tabulate(lambda done: agent.learning_rate(done / rounds), rounds + 1, memory)
    epsilons = tabulate(lambda done: agent.exploration_rate(done / rounds), rounds + 1, memory)
    states = [agent.discretize(observation) for observation in range(observations)]
    if states != [agent.discretize(observation) for observation in range(observations)]:
        raise Refused("its states are not the same every time")

    rules = _rules_of(agent, task)
    new_table = rules.tables(list(dict.fromkeys(states)))
    rows = list(map(new_table().cell, states))
    rule = find_rule(rules, list(dict(zip(rows, states, strict=True)).values()), alphas, epsilons)
    memory.require_unchanged()
    return Found(number_states(rows), rule, alphas, epsilons)


def _rules_of(agent: Any, task: TaskFacts) -> Rules:
    rules = Rules.of(agent)
    if task.sarsa:
        return replace(rules, update=_with_best_next_action(agent.update, task.actions))
    return rules


def _with_best_next_action(update: Callable[..., object], actions: int) -> Callable[..., object]:
    """SARSA then does as Q-learning does, which the probes know. The real run shows what it does with other actions."""

    def as_q_learning(q: Any, state: Any, action: int, reward: float, next_state: Any, *rest: Any) -> object:
        values = [value or 0.0 for value in values_in(q, next_state, actions)]
        return update(q, state, action, reward, next_state, values.index(max(values)), *rest)

    return as_q_learning
