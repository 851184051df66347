"""Runs a student's loops, inside the sandbox, on a world that follows a script and notes what they do.

The functions that a loop calls are replaced with ones that work, so that a mistake in those costs nothing here.
"""

import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from statistics import fmean
from typing import Any, NamedTuple

from msgspec import Struct

from environments.episodes import BadAnswer, as_action, as_number
from environments.pole.agent import designs, new_tables, whole_number
from environments.pole.physics import FAILURE_REWARD, MAX_STEPS, POLE
from graders.author.probes import QTable, TableProbes, need, quietly

from .tables import Tables

_OBSERVATIONS = [(0.0, 0.0, angle, spin) for spin in (0.03, -0.03, 0.7, -0.7) for angle in (0.04, -0.04, 0.4, -0.4)]
_LARGEST_TABLE = 20_000


class Step(NamedTuple):
    state: int
    action: int
    reward: float
    next_state: int
    failed: bool


class Account(Struct):
    """What one call of a loop did."""

    games: list[list[Step]]
    updates: list[Step]
    best: list[tuple[int, int]]  # each state's best action
    misuse: str
    visits_counted: int = 0
    result: float | None = None
    table_changed: bool = False
    gammas: list[float] = []  # the different ones that update was handed

    def greedy_share(self) -> float:
        best = dict(self.best)
        return fmean(best.get(step.state) == step.action for game in self.games for step in game)


class Calls(Struct):
    calls: list[tuple[str, int, float]]  # "game" or "evaluation", which table, and p or the result
    results: list[float]
    earlier_tables: int
    visit_tables: int


class _Misuse(BaseException):
    """The loop asked the world for something that it must not. A student's `except Exception` lets this through."""


class _World:
    """Game n fails at step `failures[n]`. Games start at different observations, and cycle through them."""

    def __init__(self, observations: list[Any], states: list[int], failures: list[int]) -> None:
        self.games: list[list[Step]] = []
        self._observations = observations
        self._states = states
        self._failures = failures
        self._at = 0
        self._over = "no-reset"  # the misuse that another step would be

    def reset(self) -> Any:
        if len(self.games) > 4 * len(self._failures) + 10:
            raise _Misuse("endless-resets")
        self.games.append([])
        self._at = (self._at + 1) % len(self._states)
        self._over = ""
        return self._observations[self._at]

    def step(self, action: Any) -> tuple[Any, float, bool]:
        if self._over:
            raise _Misuse(self._over)
        game = self.games[-1]
        before = self._states[self._at]
        played = len([game for game in self.games[:-1] if game])  # a reset that no step follows is harmless
        failed = len(game) + 1 == self._failures[played % len(self._failures)]
        self._at = (self._at + 1) % len(self._states)
        reward = FAILURE_REWARD if failed else 0.0
        game.append(
            Step(before, as_action(action, POLE.actions, "choose_action"), reward, self._states[self._at], failed)
        )
        if failed:
            self._over = "past-failure"
        elif len(game) == MAX_STEPS:
            self._over = "step-limit"
        return self._observations[self._at], reward, failed

    def leave(self) -> None:
        """From here, a step without a reset belongs to no game."""
        self._over = "no-reset"


class Stage:
    def __init__(self, probes: TableProbes, module: Any, tables_of_size: Callable[[int], Tables]) -> None:
        self._code = probes.code
        self._module = module
        self._design = next(iter(designs(module).values()))
        own = {} if probes.is_avoided("state") else self._own_states()
        if len(own) < 3:
            own = dict(enumerate(_OBSERVATIONS))
            self._stand_in("state_number", lambda observation, design: _OBSERVATIONS.index(tuple(observation)))
        self._states = list(own)
        self._observations = list(own.values())
        self._size = max(own) + 1
        if not self._counts_enough():  # otherwise theirs stays, since their state_number may call it
            self._stand_in("state_count", lambda design: self._size)
        self._own_tables = tables_of_size(self._size)
        self._values = self._first_table()
        self._stand_in("select", self._select)
        self._stand_in("choose_action", self._choose_action)
        self._updates: list[Step] = []
        self._gammas: set[float] = set()
        self._given: tuple[Any, ...] = ()  # the tables that train_game was handed
        self._stand_in("update", self._update)

    def _counts_enough(self) -> bool:
        with suppress(Exception):
            return bool(self._size <= quietly(self._module.state_count, self._design) <= _LARGEST_TABLE)
        return False

    def _first_table(self) -> QTable:
        """Tables that cannot be used have been paid for in the update's check, so the starter's take their place."""
        with suppress(Exception):
            if not self._own_tables.visits_flaw():
                return self._own_tables.located(self._states)
        self._stand_in("new_tables", new_tables)
        return QTable(new_tables(self._size)[0], POLE.actions)

    def _select(self, q: Any, state: Any) -> int:
        row = QTable(q, POLE.actions, self._values.layout).row(state)
        return row.index(max(row))

    def _choose_action(self, q: Any, state: Any, p: float) -> int:
        return self._select(q, state) if random.random() < p else random.randrange(POLE.actions)

    def _own_states(self) -> dict[int, Any]:
        with suppress(Exception):
            number = self._module.state_number
            own = {whole_number(number(one, self._design), "state_number"): one for one in _OBSERVATIONS}
            if min(own) >= 0 and max(own) < _LARGEST_TABLE:
                return own
        return {}

    def _stand_in(self, name: str, function: Callable[..., Any]) -> None:
        """In helper modules too, and under any other name that the student has given it."""
        theirs = getattr(self._module, name, function)
        setattr(self._module, name, function)
        for module in self._code.loaded_modules():
            vars(module).update({key: function for key, value in vars(module).items() if value is theirs})

    def _update(
        self, q: Any, visits: Any, state: Any, action: Any, reward: Any, next_state: Any, failed: Any, gamma: Any = None
    ) -> None:
        if self._given and (q is not self._given[0] or visits is not self._given[1]):
            raise _Misuse("other-tables")
        if gamma is not None:
            self._gammas.add(as_number(gamma, "train_game"))
        after = -1 if failed else next_state  # nothing reads the state after a failure
        state, action, after = (whole_number(value, "train_game") for value in (state, action, after))
        self._updates.append(Step(state, action, as_number(reward, "train_game"), after, bool(failed)))

    def _table(self) -> QTable:
        """Each state has one best action. Which one, `best_actions` says."""
        q = self._own_tables.functions.table(self._values.layout, self._states)
        if q.flaw(*self._states[:2]):
            q.repair(*self._states)
        for state, best in self._best_actions():
            q.write(state, [-1.0 if action == best else -5.0 for action in range(POLE.actions)])
        return q

    def _best_actions(self) -> list[tuple[int, int]]:
        return [(state, (index + 1) % POLE.actions) for index, state in enumerate(self._states)]

    def _rows(self, table: QTable) -> list[list[float]]:
        return [table.row(state) for state in self._states]

    def training_games(self, games: list[tuple[int, float]]) -> list[Account]:
        """One call of `train_game` for each failing step and p, all in the same world."""
        world = _World(self._observations, self._states, [failure for failure, _ in games])
        seen = []
        for _, p in games:
            q = self._table()
            known = len(world.games)
            misuse = ""
            self._updates = []
            self._given = q.q, self._own_tables.visits
            before = self._own_tables.visits_counted(self._states)
            try:
                need(self._module, "train_game")(world, q.q, self._own_tables.visits, self._design, p)
            except _Misuse as stopped:
                misuse = str(stopped)
            world.leave()
            counted = round(self._own_tables.visits_counted(self._states) - before)
            played = [game for game in world.games[known:] if game]
            seen.append(self._account(played, misuse, visits_counted=counted, gammas=list(self._gammas)))
        return seen

    def evaluation(self, failures: list[int]) -> Account:
        world = _World(self._observations, self._states, failures)
        q = self._table()
        before = self._rows(q)
        misuse = ""
        result = None
        try:
            answer = need(self._module, "evaluate")(world, q.q, self._design)
            result = None if answer is None else as_number(answer, "evaluate")
        except _Misuse as stopped:
            misuse = str(stopped)
        played = [game for game in world.games if game]
        return self._account(played, misuse, result=result, table_changed=self._rows(q) != before)

    def _account(self, games: list[list[Step]], misuse: str, **more: Any) -> Account:
        return Account(games, self._updates, self._best_actions(), misuse, **more)

    def experiment(self, games: int, every: int) -> Calls:
        """Two experiments in a row, of which the second is reported. Tables are numbered as they first appear."""
        tables: list[Any] = []
        counts: list[Any] = []  # the tables of visits
        calls: list[tuple[str, int, float]] = []

        def note(kind: str, q: Any, value: float) -> float:
            if not any(q is known for known in tables):
                tables.append(q)
            calls.append((kind, next(index for index, known in enumerate(tables) if known is q), value))
            if len(calls) > 20 * games:
                raise _Misuse
            return value

        def train_game(world: Any, q: Any, visits: Any, design: Any, p: Any) -> int:
            note("game", q, as_number(p, "greedy_chance"))
            if not any(visits is known for known in counts):
                counts.append(visits)
            return 1

        self._stand_in("train_game", train_game)
        self._stand_in("evaluate", lambda world, q, design: note("evaluation", q, 100.0 + len(calls)))
        self._stand_in("greedy_chance", lambda game, games: game / (games or 1))
        self._stand_in("new_tables", new_tables)
        results: list[float] = []
        earlier = 0
        for _ in range(2):
            earlier = len(tables)
            calls.clear()
            counts.clear()
            with suppress(_Misuse):
                world = _World(self._observations, self._states, [3] * games)
                answer = need(self._module, "experiment")(world, self._design, games, every)
                if answer is not None and not isinstance(answer, Iterable):
                    raise BadAnswer("experiment", answer, "a list of results")
                results = [_last_number(item) for item in (() if answer is None else answer)]
        return Calls(calls, results, earlier_tables=earlier, visit_tables=len(counts))


def _last_number(item: Any) -> float:
    """A result may come as a pair, with the number of games first."""
    return as_number(item[-1] if isinstance(item, tuple | list) else item, "experiment")
