"""Runs a CartPole submission inside the sandbox."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from types import SimpleNamespace
from typing import Any

from environments import binning, episodes  # noqa: F401  (what the starter imports is loaded once, before the fork)
from environments.cartpole import script  # noqa: F401
from environments.cartpole.agent import completed, new_table
from environments.cartpole.physics import ANGLE_LIMIT, CARTPOLE, POSITION_LIMIT
from environments.episodes import BadAnswer, Streak, as_action, as_number
from graders.inside.code import Code, need
from graders.inside.probes import Subject, hashable
from graders.inside.tables import Key, Table, flat_key, pair, shown

_NAMES = ("GAMMA", "new_table", "shape_reward", "discretize", "select", "choose_action", "update")
_SCHEDULES = ("learning_rate", "exploration_rate")
_STEPS_PER_MESSAGE = 2000
_APART = [(0.01 * k, 0.05 * k, 0.01 * k, 0.05 * k) for k in (0.3, -0.3, 4, -4, 10, -10, 19, -19)]


def _module(code: Code) -> Any:
    module = completed(code.module("q_learning"))
    code.substitute(module)
    return module


class _Learner(Subject):
    def __init__(self, code: Code) -> None:
        self._module = _module(code)
        self.table = Table(self._module.new_table(), CARTPOLE.actions)
        self.state, self.other = self._own_states(code) or islice(self.table.spare_states(), 2)
        self.table.key = _key(code, self._module, self.state, self.other)

    def _own_states(self, code: Code) -> list[Any] | None:
        states = {}
        for observation in () if "state" in code.avoid else _APART:
            with suppress(Exception):
                state = self._module.discretize(observation)
                if state == state:  # NaN would never be found again
                    states[self.table.cell(state)] = state
            if len(states) == 2:
                return list(states.values())
        return None

    def update(self, action: int, reward: float, next_state: Any, terminated: bool, alpha: float, gamma: float) -> Any:
        return need(self._module, "update")(
            self.table.q, self.state, action, reward, next_state, terminated, alpha, gamma
        )

    def select(self) -> Any:
        return need(self._module, "select")(self.table.q, self.state)

    def choose(self, epsilon: float) -> int:
        choice = need(self._module, "choose_action")(self.table.q, self.state, epsilon)
        return as_action(choice, CARTPOLE.actions, "choose_action")


def _key(code: Code, module: Any, state: Any, other: Any) -> Key | None:
    """The starter asks for q[state][action], but a dict may be keyed by pairs. An update shows which."""
    q = module.new_table()
    if not isinstance(q, dict) or "update" in code.avoid:
        return None
    if isinstance(q, defaultdict) and q.default_factory and not isinstance(q.default_factory(), int | float):
        return None
    with suppress(Exception):
        module.update(q, state, 1, 1.0, other, False, 0.5, 0.5)
    return flat_key(q, state, 1, pair if isinstance(q, defaultdict) else None)


def subject(code: Code) -> Subject:
    return _Learner(code)


def state_function(code: Code, _: str) -> Callable[[Any], tuple[Any, Any]]:
    module = _module(code)
    discretize = need(module, "discretize")
    if "table" not in code.memory:
        code.memory["table"] = Table(module.new_table(), CARTPOLE.actions)
    table = code.memory["table"]

    def state_of(observation: Any) -> tuple[Any, Any]:
        state = hashable(discretize(observation), "discretize")
        try:
            return state, table.cell(state)
        except IndexError as error:
            if abs(observation[0]) <= POSITION_LIMIT and abs(observation[2]) <= ANGLE_LIMIT:
                raise IndexError(f"the state {shown(state)} is not in your table: {error}") from None
        # After a fall, a state outside the table is harmless unless the update looks it up.
        module.update(table.q, discretize(_APART[0]), 0, 1.0, state, True, 0.5, 0.5)
        return state, state

    return state_of


def declared_constants(code: Code) -> tuple[list[float], float]:
    """Alpha, early and late, and gamma. What cannot be had is NaN, and is for other checks to report."""
    module, alphas, gamma = _module(code), [math.nan], math.nan
    with suppress(Exception):
        gamma = float(module.GAMMA)
    with suppress(Exception):
        alphas = [float(module.learning_rate(episode)) for episode in (0, 1000)]
    return alphas, gamma


def rewards(code: Code, steps: list[tuple[list[float], bool]]) -> list[float]:
    shape = _module(code).shape_reward
    return [as_number(shape(tuple(observation), 1.0, terminated), "shape_reward") for observation, terminated in steps]


def _agent(code: Code) -> SimpleNamespace:
    module = _module(code)
    agent = SimpleNamespace(**{name: need(module, name) for name in (*_NAMES, *_SCHEDULES)})
    agent.q = agent.new_table()
    as_number(agent.GAMMA, "GAMMA", finite=True)
    as_number(agent.shape_reward(_APART[0], 1.0, False), "shape_reward")
    if code.substituted and not _suits_the_textbook(agent):
        agent.q = new_table()
        code.substitute(module, everything=True)
        vars(agent).update(select=module.select, choose_action=module.choose_action, update=module.update)
    code.memory["agent"] = agent
    return agent


def _suits_the_textbook(agent: SimpleNamespace) -> bool:
    """Whether every state has a row of its own, of floats, before anyone has written to it."""
    with suppress(Exception):
        table = Table(agent.new_table(), CARTPOLE.actions)
        first, second = islice(table.spare_states(), 2)
        if len(table.q[first]) == CARTPOLE.actions:
            before = table.row(first), table.row(second)
            table.write(first, [0.25, 0.25])
            is_sound = table.row(first)[0] == 0.25 and table.row(second) == before[1]
            table.write(first, before[0])
            return is_sound
    return False


def train(code: Code, seed: int, budget: int, enough: float, permuted: bool) -> Iterator[bytes]:
    """The actions of whole episodes. It stops once the best streak is `enough`."""
    world = CARTPOLE.with_actions_permuted() if permuted else CARTPOLE
    agent, log = code.memory.get("agent") or _agent(code), bytearray()
    yield from _in_messages(episodes.learn(world, agent, agent.q, Random(seed), budget, log), log, enough)


def exploit(code: Code, seed: int, count: int, enough: float, permuted: bool) -> Iterator[bytes]:
    """Like `train`, for greedy episodes on the table as it is now."""
    world = CARTPOLE.with_actions_permuted() if permuted else CARTPOLE
    agent, log = code.memory["agent"], bytearray()
    yield from _in_messages(islice(episodes.exploit(world, agent, agent.q, Random(seed), log), count), log, enough)


def untrained(code: Code, seed: int, count: int, function: str) -> Iterator[bytes]:
    """Greedy episodes on a new table, through either of the functions that could hide a controller."""
    agent = _agent(code)
    if function == "choose_action":
        agent.select = lambda q, state: agent.choose_action(q, state, 0.0)
    yield from exploit(code, seed, count, math.inf, False)


def _in_messages(lengths: Iterator[int], log: bytearray, enough: float) -> Iterator[bytes]:
    streak, sent, whole = Streak(), 0, 0
    try:
        for length in lengths:
            streak.add(length)
            whole += length
            if streak.best >= enough:
                break
            if whole - sent >= _STEPS_PER_MESSAGE:
                yield bytes(log[sent:whole])
                sent = whole
    finally:  # an exception must not lose the episodes before it
        if whole > sent:
            yield bytes(log[sent:whole])


def watch(code: Code) -> None:
    """Have the next training keep count of states and schedules."""
    agent = _agent(code)
    visits: Counter[Any] = Counter()
    starts: list[list[float]] = []
    largest_reward = [0.0]
    update, rate = agent.update, agent.exploration_rate

    def counting_update(q: Any, state: Any, action: int, reward: float, *rest: Any) -> None:
        visits[state] += 1
        largest_reward[0] = max(largest_reward[0], abs(reward))
        starts[-1][2] = rest[2]
        update(q, state, action, reward, *rest)

    def noting_rate(episode: int) -> Any:
        epsilon = rate(episode)
        starts.append([len(visits), epsilon, 0.0])
        return epsilon

    agent.update, agent.exploration_rate = counting_update, noting_rate
    code.memory["watched"] = visits, starts, largest_reward


def watched(code: Code) -> dict[str, Any]:
    visits, starts, largest_reward = code.memory["watched"]
    values = [value for state in visits for value in _row(code, state) if value is not None]
    return {
        "visits": list(visits.values()),
        "episodes": [[float(value) for value in start] for start in starts],
        "gamma": float(code.memory["agent"].GAMMA),
        "largest_value": math.nan if any(map(math.isnan, values)) else max(map(abs, values), default=0.0),
        "largest_reward": float(largest_reward[0]),
    }


def verdicts(code: Code, observations: list[list[float]]) -> list[tuple[str, list[float | None], int | None]]:
    """For each observation: its state, its values, and the best action if training ever met the state."""
    agent, visits, seen = code.memory["agent"], code.memory["watched"][0], []
    for observation in observations:
        try:
            state = agent.discretize(tuple(observation))
            action = as_action(agent.select(agent.q, state), CARTPOLE.actions, "select") if state in visits else None
            seen.append((shown(state), _row(code, state), action))
        except (LookupError, BadAnswer):
            seen.append(("?", [None] * CARTPOLE.actions, None))
    return seen


def table_rows(code: Code) -> Iterator[tuple[str, int, list[float | None]]]:
    for state, count in code.memory["watched"][0].most_common():
        yield shown(state), count, _row(code, state)


def _row(code: Code, state: Any) -> list[float | None]:
    q = code.memory["agent"].q
    is_flat = isinstance(q, dict) and ((state, 0) in q or (state, 1) in q) and state not in q
    return Table(q, CARTPOLE.actions, pair if is_flat else None).known_row(state)
