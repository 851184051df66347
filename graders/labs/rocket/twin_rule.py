"""Finds out how a rocket controller chooses and updates, inside the sandbox.

An update may work out its own alpha and gamma, so both are read from what it does to the table.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from graders.author.probes import (
    Arithmetic,
    Greedy,
    QTable,
    Refused,
    Rule,
    Ties,
    find_choices,
    find_start,
    is_single_precision,
)

from .controllers import Controllers

_VISITS_TRIED = 120
_VISITS_COMPARED = 100  # the last of those, with what `alpha` gives
_MOST_VISITS = 800_000  # as many as one message can hold
_UPDATE_CASES = 100
_EARLY_RUNS = 30
_EARLY_STEPS = 12


class RuleFinder:
    """`first` is the session's first controller, untouched. `states` has all its states, or a large sample."""

    def __init__(self, new_controller: Callable[[], Any], first: Any, states: Sequence[Any]) -> None:
        if len(states) < 2:
            raise Refused("it has a single state")
        self._states = states
        self._controllers = Controllers(new_controller, first)
        self._rules = self._controllers.rules
        self._actions = self._rules.actions
        self._new_table = self._rules.tables(states)
        self._start = find_start(self._rules, self._new_table, states)
        self._is_single = is_single_precision(self._new_table(), states[0])

    def alphas(self, most_visits: int) -> list[float]:
        """For each number of earlier visits, or one for all."""
        entry = self._new_entry()
        alphas = [self._first_alpha()]
        entry.visit(0.0)
        alphas += [entry.updated(old=0.0, reward=1.0, best=0.0) for _ in range(_VISITS_TRIED - 1)]
        count = min(most_visits, _MOST_VISITS)

        # Asking `alpha` is far quicker than making every visit.
        alpha: Any = getattr(self._controllers.of(entry.table.q), "alpha", None)
        compared = range(_VISITS_TRIED - _VISITS_COMPARED, _VISITS_TRIED)
        for offset in (1, 0, 2) if callable(alpha) else ():
            if all(self._is_close(alpha(visits + offset), alphas[visits]) for visits in compared):
                alphas += [float(alpha(visits + offset)) for visits in range(_VISITS_TRIED, count)]
                break
        else:
            if len(set(alphas)) > 1:
                alphas += entry.further_alphas(count - _VISITS_TRIED)
        return alphas[:1] if len(set(alphas)) == 1 else alphas

    def rule(self, alphas: list[float], epsilons: list[float], rewards: list[float], hold: int) -> Rule:
        """`rewards` are a sample of the controller's own."""
        gamma = self._gamma(alphas)
        rule = replace(
            find_choices(self._rules, self._new_table, self._states, epsilons, self._start, alphas[0]),
            gamma=gamma,
            arithmetic=self._arithmetic(alphas, gamma),
            single_precision=self._is_single,
            future_of_tried_only=self._looks_at_tried_actions_only(alphas, gamma),
            hold=hold,
        )
        self._require_usual_early_choices(rule, rewards)
        return rule

    def _first_alpha(self) -> float:
        """An entry cannot be written before its first visit, since that visit may be what creates it."""
        start = self._start
        if start.low != start.high:
            return self._new_entry().updated(old=0.0, reward=1.0, best=0.0)
        return self._new_entry().visit(start.low + 1) - start.low

    def _gamma(self, alphas: list[float]) -> float:
        entry = self._new_entry()
        entry.visit(0.0)
        alpha = _at(alphas, 1)
        if not alpha:
            raise Refused("its step size is 0")
        gamma = entry.updated(old=0.0, reward=0.0, best=1.0) / alpha
        declared = getattr(self._controllers.of(entry.table.q), "GAMMA_DISCOUNT_FACTOR", math.nan)
        return float(declared) if self._is_close(declared, gamma) else round(gamma, 6 if self._is_single else 12)

    def _arithmetic(self, alphas: list[float], gamma: float) -> Arithmetic:
        random = Random(0)
        entry = self._new_entry()
        entry.visit(0.0)
        exact: Counter[Arithmetic] = Counter()
        for visits in range(1, _UPDATE_CASES):
            size = random.choice((0.01, 1.0, 100.0, 1e4))
            old, reward, best = (random.uniform(-size, size) for _ in range(3))
            new = entry.updated(old, reward, best)
            expected = {form: form.updated(old, _at(alphas, visits), reward, gamma * best) for form in Arithmetic}
            if not self._is_close(new, expected[Arithmetic.ERROR], size):
                raise Refused("its update is not the rule's for all values")
            exact.update(form for form, value in expected.items() if value == new)
        return max(Arithmetic, key=lambda form: exact[form])

    def _looks_at_tried_actions_only(self, alphas: list[float], gamma: float) -> bool:
        """Tried in a next state where one action has been tried, and is worth less than the untried ones."""
        here, there = self._states[:2]
        table = self._new_table()
        for _ in range(2):  # the first visit may only create the entry
            self._step(table, there, 0, -1000.0 * (1 + abs(self._start.low)), here)
            self._step(table, here, 0, 0.0, here)
        before = self._known(table, here)[0]
        row = self._known(table, there)
        self._step(table, here, 0, 0.0, there)
        new = self._known(table, here)[0]
        by_tried, by_all = (
            Arithmetic.ERROR.updated(before, _at(alphas, 2), 0.0, gamma * best) for best in (row[0], max(row))
        )
        return abs(new - by_tried) < abs(new - by_all)

    def _require_usual_early_choices(self, rule: Rule, rewards: list[float]) -> None:
        """Untried actions must count as their start value. A whole run has too few such choices to show that."""
        random = Random(0)
        for _ in range(_EARLY_RUNS):
            table = self._new_table()
            states = random.sample(self._states, 2)
            for _ in range(_EARLY_STEPS):
                state = random.choice(states)
                trained = int(self._rules.choose(table.q, state, 0.0))
                tested = int(self._rules.select(table.q, state))
                row = self._known(table, state)
                if trained not in _greedy(row, rule.training) or tested not in _greedy(row, rule.testing):
                    raise Refused("it chooses in another way among actions that it has not tried")
                action = random.randrange(self._actions)
                self._step(table, state, action, random.choice(rewards), random.choice(states))

    def _known(self, table: QTable, state: Any) -> list[float]:
        return [self._start.low if value is None else value for value in table.known_row(state)]

    def _is_close(self, one: Any, other: float, size: float = 0.0) -> bool:
        tolerance = 1e-5 if self._is_single else 1e-10
        return math.isclose(one, other, rel_tol=tolerance, abs_tol=tolerance * size)

    def _new_entry(self) -> "_Entry":
        table = self._new_table()
        here, there = self._states[:2]
        for action in range(self._actions):
            self._step(table, there, action, 0.0, there)
            if action:
                self._step(table, here, action, 0.0, there)
        return _Entry(table, self._controllers.of(table.q).update, here, there)

    def _step(self, table: QTable, state: Any, action: int, reward: float, next_state: Any) -> None:
        """In a flight, an action is chosen in a state before it is updated. That may be what creates its entries."""
        self._rules.choose(table.q, state, 0.0)
        self._controllers.of(table.q).update(state, action, reward, next_state)


class _Entry:
    """Action 0 in the state `here`, which has not been visited yet. Every visit leads to the state `there`."""

    def __init__(self, table: QTable, update: Callable[..., object], here: Any, there: Any) -> None:
        self.table = table
        self._update = update
        self._here = here
        self._there = there

    def visit(self, reward: float, best: float = 0.0) -> float:
        """Gives the entry's new value."""
        self.table.write(self._there, [best] * self.table.actions)
        self._update(self._here, 0, reward, self._there)
        return self.table.row(self._here)[0]

    def updated(self, old: float, reward: float, best: float) -> float:
        self.table.write(self._here, [old] * self.table.actions)
        return self.visit(reward, best)

    def further_alphas(self, count: int) -> list[float]:
        """Those of the next visits. It writes nothing, which would take too long."""
        alphas = []
        value = self.table.row(self._here)[0]
        for visit in range(count):
            reward = 1.0 if visit % 2 else -1.0  # so that the value never settles on it
            self._update(self._here, 0, reward, self._there)
            new = self.table.row(self._here)[0]
            alphas.append((new - value) / (reward - value))
            value = new
        return alphas


def _at(alphas: list[float], visits: int) -> float:
    return alphas[min(visits, len(alphas) - 1)]


def _greedy(row: list[float], greedy: Greedy) -> list[int]:
    """The actions that the twin may take."""
    best = [action for action, value in enumerate(row) if value == max(row)]
    ties = greedy.ties if any(row) else greedy.zero_ties
    return {Ties.FIRST: best[:1], Ties.LAST: best[-1:], Ties.RANDOM: best}[ties]
