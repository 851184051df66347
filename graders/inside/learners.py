"""What harnesses share whose starters are a module with `new_table`, `select`, `choose_action` and `update`."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import islice
from types import SimpleNamespace
from typing import Any

from environments.agents import empty_table
from environments.episodes import as_action, as_number
from graders.inside.code import Code, need
from graders.inside.probes import Subject, hashable
from graders.inside.tables import Key, Table, flat_key, pair

_RULES = ("select", "choose_action", "update")
_NAMES = ("GAMMA", "new_table", *_RULES, "learning_rate", "exploration_rate")


class ModuleLearner(Subject):
    """It uses two of the states that `state_of` gives these `situations`, or else states of its own."""

    def __init__(
        self,
        code: Code,
        module: Any,
        actions: int,
        state_of: Callable[[Any], Any],
        situations: Iterable[Any],
        *,
        sarsa: bool = False,
    ) -> None:
        self._module, self._sarsa = module, sarsa
        self.table = Table(module.new_table(), actions)
        own = self._own_states(state_of, () if "state" in code.avoid else situations)
        self.state, self.other = own or islice(self.table.spare_states(), 2)
        self.table.key = self._key(code)

    def _own_states(self, state_of: Callable[[Any], Any], situations: Iterable[Any]) -> list[Any] | None:
        states = {}
        for situation in situations:
            with suppress(Exception):
                state = state_of(situation)
                if state == state:  # NaN would never be found again
                    states[self.table.cell(state)] = state
            if len(states) == 2:
                return list(states.values())
        return None

    def _key(self, code: Code) -> Key | None:
        """The starter asks for q[state][action], but a dict may be keyed by pairs. An update shows which."""
        q = self._module.new_table()
        if not isinstance(q, dict) or "update" in code.avoid:
            return None
        if isinstance(q, defaultdict) and q.default_factory and not isinstance(q.default_factory(), int | float):
            return None
        with suppress(Exception):
            self._module.update(q, self.state, 1, 1.0, *self._ahead(self.other), False, 0.5, 0.5)
        return flat_key(q, self.state, 1, pair if isinstance(q, defaultdict) else None)

    def _ahead(self, next_state: Any) -> tuple[Any, ...]:
        return (next_state, self.next_action) if self._sarsa else (next_state,)

    def update(self, action: int, reward: float, next_state: Any, terminated: bool, alpha: float, gamma: float) -> Any:
        return need(self._module, "update")(
            self.table.q, self.state, action, reward, *self._ahead(next_state), terminated, alpha, gamma
        )

    def select(self) -> Any:
        return need(self._module, "select")(self.table.q, self.state)

    def choose(self, epsilon: float) -> int:
        choice = need(self._module, "choose_action")(self.table.q, self.state, epsilon)
        return as_action(choice, self.table.actions, "choose_action")


def with_cell(module: Any, actions: int, state_of: Callable[[Any], Any], function: str) -> Callable[[Any], Any]:
    """A harness's `state_function`, for states that all have to fit the student's table."""
    table = Table(module.new_table(), actions)
    return lambda situation: (state := hashable(state_of(situation), function), table.cell(state))


def constants_of(module: Any, late: int = 1000) -> tuple[list[float], float]:
    """Alpha, early and late, and gamma. What cannot be had is NaN, and is for other checks to report."""
    alphas, gamma = [math.nan], math.nan
    with suppress(Exception):
        gamma = float(module.GAMMA)
    with suppress(Exception):
        alphas = [float(module.learning_rate(episode)) for episode in (0, late)]
    return alphas, gamma


def new_agent(code: Code, module: Any, actions: int, *own_names: str) -> SimpleNamespace:
    """The module's functions with a new table `q`, ready for `episodes.learn`. It is kept as the session's agent."""
    agent = SimpleNamespace(actions=actions, **{name: need(module, name) for name in (*own_names, *_NAMES)})
    agent.q = agent.new_table()
    as_number(agent.GAMMA, "GAMMA", finite=True)
    if code.substituted and not _suits_the_textbook(agent):
        agent.new_table = partial(empty_table, actions)
        agent.q = agent.new_table()
        code.substitute(module, everything=True)
        vars(agent).update({name: getattr(module, name) for name in _RULES})
    code.memory["agent"] = agent
    return agent


def _suits_the_textbook(agent: SimpleNamespace) -> bool:
    """Whether every state has a row of its own, of floats, before anyone has written to it."""
    with suppress(Exception):
        table = Table(agent.new_table(), agent.actions)
        first, second = islice(table.spare_states(), 2)
        if len(table.q[first]) == agent.actions:
            before = table.row(first), table.row(second)
            table.write(first, [0.25] * agent.actions)
            is_sound = table.row(first)[0] == 0.25 and table.row(second) == before[1]
            table.write(first, before[0])
            return is_sound
    return False


def keep_count(code: Code, agent: SimpleNamespace) -> None:
    """Have the agent's training keep count of states and schedules."""
    visits: Counter[Any] = Counter()
    starts: list[list[float]] = []
    largest_reward = [0.0]
    update, rate = agent.update, agent.exploration_rate

    def counting_update(q: Any, state: Any, action: int, reward: float, *rest: Any) -> None:
        visits[state] += 1
        largest_reward[0] = max(largest_reward[0], abs(reward))
        starts[-1][2] = rest[-2]
        update(q, state, action, reward, *rest)

    def noting_rate(episode: int) -> Any:
        epsilon = rate(episode)
        starts.append([len(visits), epsilon, starts[-1][2] if starts else 0.0])
        return epsilon

    agent.update, agent.exploration_rate = counting_update, noting_rate
    code.memory["watched"] = visits, starts, largest_reward


def watched(code: Code) -> dict[str, Any]:
    """What `keep_count` has gathered."""
    visits, starts, largest_reward = code.memory["watched"]
    values = [value for state in visits for value in learnt_row(code, state) if value is not None]
    return {
        "visits": list(visits.values()),
        "episodes": [[float(value) for value in start] for start in starts],
        "gamma": float(code.memory["agent"].GAMMA),
        "largest_value": math.nan if any(map(math.isnan, values)) else max(map(abs, values), default=0.0),
        "largest_reward": float(largest_reward[0]),
    }


def learnt_row(code: Code, state: Any) -> list[float | None]:
    agent = code.memory["agent"]
    q, actions = agent.q, range(agent.actions)
    is_flat = isinstance(q, dict) and any((state, action) in q for action in actions) and state not in q
    return Table(q, agent.actions, pair if is_flat else None).known_row(state)


def greedy_policy(agent: SimpleNamespace, q: Any, states: Iterable[Any]) -> bytes:
    """The best action in each state, for the judge to follow in its own simulation."""
    return bytes(as_action(agent.select(q, state), agent.actions, "select") for state in states)


def selecting_through(agent: SimpleNamespace, function: str) -> SimpleNamespace:
    """It selects through `function`: either "select" or "choose_action" could hide a controller."""
    if function == "choose_action":
        agent.select = lambda q, state: agent.choose_action(q, state, 0.0)
    return agent
