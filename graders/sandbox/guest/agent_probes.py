"""The experiments behind the rule checks of `graders.author.agents`. They reach the student's code through hooks."""

import operator
import pickle
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from environments.episodes import BadAnswer, as_action, as_number
from graders.sandbox.guest.code import Code
from graders.sandbox.guest.learners.hooks import Names, Step, guarded
from graders.sandbox.guest.remote import PerItem
from graders.sandbox.guest.tabular.table_probes import Selection, TableProbes, selection

Settings = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class TestedAgent:
    """How to reach a student's agent. The functions are written in checks.py, and run in the sandbox."""

    __test__ = False  # for pytest, which goes by the name

    make: Callable[[Any, Any], Any]  # (code, settings)
    values: Callable[[Any], Any]  # (agent). Its own table, not a copy: entries are read and set by indexing
    learn: Callable[[Any, Step], Any] | None = None  # (agent, step)
    begin: Callable[[Any, Any], Any] | None = None  # (agent, first observation)
    end: Callable[[Any, list[Step]], Any] | None = None  # (agent, the episode's steps)
    act: Callable[[Any, Any], Any] | None = None  # (agent, observation)
    counts: Callable[[Any], Any] | None = None  # (agent). A bandit's own list of how often each arm was pulled
    time_limits: bool = False  # it is told a time limit from termination. Otherwise every episode terminates
    tuple_keys: bool = False  # the table is indexed as q[state, action], and not as q[state][action]


@dataclass(frozen=True, kw_only=True)
class TestedCoder:
    """How to reach a student's tile coder."""

    __test__ = False

    make: Callable[[Any, Any], Any]  # (code, settings)
    active: Callable[[Any, Any], Any]  # (coder, point). The numbers of the tiles that hold the point
    size: Callable[[Any], Any]  # (coder). How many numbers it has


class Standing(NamedTuple):
    """What a UCB agent knows."""

    values: list[float]
    counts: list[int]
    c: float


def pull(arm: int, reward: float) -> Step:
    """A bandit has one state, and never ends."""
    return Step(0, arm, reward, 0, terminated=False, truncated=False)


class _Reached:
    """One of the student's agents."""

    def __init__(self, code: Code, hooks: TestedAgent, settings: Settings) -> None:
        self._code = code
        self._hooks = hooks
        self._agent = guarded(code, "make", hooks.make)(Names(code), SimpleNamespace(**settings))

    def call(self, hook: str, *arguments: Any) -> Any:
        return guarded(self._code, hook, getattr(self._hooks, hook))(self._agent, *arguments)

    def read(self, hook: str, shape: Sequence[int]) -> list[float]:
        def entries(table: Any) -> list[float]:
            return [as_number(reduce(operator.getitem, keys, table), "The table") for keys in self._keys(shape)]

        values: list[float] = guarded(self._code, hook, entries)(self.call(hook))
        return values

    def write(self, hook: str, values: Any) -> None:
        array = np.array(values)

        def fill(table: Any) -> None:
            for (*outer, last), value in zip(self._keys(array.shape), array.ravel().tolist(), strict=True):
                reduce(operator.getitem, outer, table)[last] = value

        guarded(self._code, hook, fill)(self.call(hook))

    def _keys(self, shape: Sequence[int]) -> list[tuple[Any, ...]]:
        places = list(np.ndindex(*shape))
        return [(*place[:-2], place[-2:]) for place in places] if self._hooks.tuple_keys else places


class _Puller(_Reached):
    """A bandit's agent whose choice is being judged. A broken update, which another check judges, does it no harm."""

    def __init__(self, code: Code, hooks: TestedAgent, settings: Settings, *, update_hangs: bool) -> None:
        super().__init__(code, hooks, settings)
        self._update_hangs = update_hangs
        self._is_broken = update_hangs
        self._pulls = 0
        attributes = getattr(self._agent, "__dict__", {}).items()
        self._clocks = {name: start for name, start in attributes if type(start) is int and start in (0, 1)}

    def pay(self, arm: int, reward: float) -> None:
        self._pulls += 1
        try:
            if not self._update_hangs:
                self.call("learn", pull(arm, reward))
        except Exception:
            self._is_broken = True
        if self._is_broken:  # it may not have got as far as its own count of all pulls
            for name, start in self._clocks.items():
                setattr(self._agent, name, start + self._pulls)


class AgentProbes:
    def __init__(self, code: Code, hooks: bytes, own: Sequence[str] = (), update_hangs: bool = False) -> None:
        """Nothing stands in for the functions in `own`."""
        code.substituted = [name for name in code.substituted if name not in own]
        self._code = code
        self._update_hangs = update_hangs
        self._hooks: TestedAgent = pickle.loads(hooks)

    def feed(self, settings: Settings, start: list[Any], steps: list[Step]) -> list[list[float]]:
        """A new agent's values, flat: once they are set to `start`, and after each step."""
        shape = np.shape(start)
        agent = _Reached(self._code, self._hooks, settings)
        agent.write("values", start)
        seen = [agent.read("values", shape)]
        episode: list[Step] = []
        for step in steps:
            if not episode:
                agent.call("begin", step.observation)
            agent.call("learn", step)
            episode.append(step)
            if step.done:
                agent.call("end", episode)
                episode = []
            seen.append(agent.read("values", shape))
        return seen

    def counts_after(self, settings: Settings, steps: list[Step]) -> list[float]:
        agent = _Reached(self._code, self._hooks, settings)
        for step in steps:
            agent.call("learn", step)
        return agent.read("counts", [settings["arms"]])

    def bounded_choices(self, function: str, cases: list[Standing]) -> PerItem[tuple[int, bool]]:
        """The arm that is chosen, and whether the estimates and counts stayed as they were."""
        seen = []
        for case in cases:
            arms = len(case.values)
            agent = _Puller(self._code, self._hooks, {"arms": arms, "c": case.c}, update_hangs=self._update_hangs)
            # It really makes these pulls, since it may keep a clock or sums of its own. Other checks judge them.
            for turn in range(max(case.counts)):
                for arm in (arm for arm in range(arms) if case.counts[arm] > turn):
                    with suppress(Exception):
                        agent.call("act", 0)
                    agent.pay(arm, case.values[arm])
            agent.write("values", case.values)
            agent.write("counts", case.counts)
            before = agent.read("values", [arms]) + agent.read("counts", [arms])
            arm = as_action(agent.call("act", 0), arms, function)
            seen.append((arm, before == agent.read("values", [arms]) + agent.read("counts", [arms])))
        return seen

    def first_choices(self, function: str, c: float, rewards: list[float]) -> PerItem[int]:
        """What a new agent with one arm for each reward chooses, when it is paid these in turn."""
        arms = len(rewards)
        agent = _Puller(self._code, self._hooks, {"arms": arms, "c": c}, update_hangs=self._update_hangs)
        pulled: list[int] = []
        for reward in rewards:
            pulled.append(as_action(agent.call("act", 0), arms, function))
            agent.pay(pulled[-1], reward)
            # Set right, so that a wrong update does not cost here too.
            agent.write("values", [reward if arm in pulled else 0.0 for arm in range(arms)])
            agent.write("counts", [pulled.count(arm) for arm in range(arms)])
        return pulled


class ChoiceProbes(TableProbes):
    """Answers the tabular check of an ε-greedy choice, for an agent. Without `states`, its values are one row."""

    def __init__(self, code: Code, hooks: bytes, function: str, states: int | None) -> None:
        super().__init__(code)
        self._hooks: TestedAgent = pickle.loads(hooks)
        self._function = function
        self._states = states

    def choices(self, draws: int, trials: Sequence[tuple[Sequence[float], float]]) -> PerItem[tuple[list[int], bool]]:
        seen = []
        for row, epsilon in trials:
            actions = len(row)
            sizes = {"arms": actions} if self._states is None else {"states": self._states, "actions": actions}
            agent = _Reached(self.code, self._hooks, {**sizes, "epsilon": epsilon})
            # It chooses in the last state, and the others favour another action.
            values = row if self._states is None else [*[row[::-1]] * (self._states - 1), row]
            state = (self._states or 1) - 1
            agent.write("values", values)
            before = agent.read("values", np.shape(values))
            counts = [0] * actions
            for _ in range(draws):
                counts[as_action(agent.call("act", state), actions, self._function)] += 1
            seen.append((counts, agent.read("values", np.shape(values)) == before))
        return seen

    def unseen_choice(self) -> None:
        """The checks give an agent all of its states."""


class BestActionProbes(TableProbes):
    """Answers the tabular check of a greedy choice, for a function of one row of values."""

    def __init__(self, code: Code, function: str, as_lists: bool) -> None:
        super().__init__(code)
        self._function = function
        self._kind: Callable[[Any], Any] = list if as_lists else np.array

    def selections(self, rows: Sequence[Sequence[float]]) -> PerItem[Selection]:
        choose = self.code.find(self._function)
        seen = []
        for row in rows:
            values = self._kind(row)
            answer = choose(values)
            seen.append(selection(answer, list(values) == list(row)))
        return seen

    def unseen_selection(self) -> tuple[str, bool]:
        """There are no states."""
        return "", True


class TileProbes:
    def __init__(self, code: Code, hooks: bytes, function: str, settings: Settings) -> None:
        self._code = code
        self._hooks: TestedCoder = pickle.loads(hooks)
        self._function = function
        self._coder = guarded(code, "make", self._hooks.make)(Names(code), SimpleNamespace(**settings))

    def size(self) -> int:
        size = guarded(self._code, "size", self._hooks.size)(self._coder)
        return int(as_number(size, "size", finite=True))

    def active(self, points: list[list[float]]) -> PerItem[list[int]]:
        active = guarded(self._code, "active", self._hooks.active)
        seen = []
        for point in points:
            tiles = active(self._coder, np.array(point))
            try:
                seen.append([operator.index(tile) for tile in tiles])
            except TypeError:
                raise BadAnswer(self._function, tiles, "a list of whole numbers, of type int") from None
        return seen
