"""What the learners of tabular labs share."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from environments.episodes import as_action
from graders.sandbox.guest.tabular.tables import values_in
from graders.sandbox.guest.training import Setup, without_experience


class Watched(Struct):
    """What a watched run did. It explains a score and never earns points, so it need not be verified."""

    visits: list[int]  # to each state
    episodes: list[tuple[float, float, float]]  # known states, epsilon and alpha, as each began
    gamma: float
    largest_value: float  # in size, over the table
    largest_reward: float


class Training:
    """Fits an agent from `new_agent` to a run. If the run is watched, it keeps count of states and schedules."""

    def __init__(self, agent: Any, setup: Setup) -> None:
        self._agent = agent
        self.visits: Counter[Any] = Counter()
        self._episodes: list[list[float]] = []  # as in Watched
        self._largest_reward = 0.0
        if not setup.learns:
            agent.update = without_experience(agent.update, lambda *arguments: arguments[-3])  # that is `terminated`
        if setup.watching:
            self._keep_count()

    def _keep_count(self) -> None:
        update = self._agent.update
        rate = self._agent.exploration_rate

        def counting_update(q: Any, state: Any, action: int, reward: float, *rest: Any) -> None:
            self.visits[state] += 1
            self._largest_reward = max(self._largest_reward, abs(reward))
            self._episodes[-1][2] = rest[-2]  # that is alpha
            update(q, state, action, reward, *rest)

        def noting_rate(episode: int) -> Any:
            epsilon = rate(episode)
            alpha = self._episodes[-1][2] if self._episodes else 0.0
            self._episodes.append([len(self.visits), epsilon, alpha])
            return epsilon

        self._agent.update = counting_update
        self._agent.exploration_rate = noting_rate

    def values(self, state: Any) -> list[float | None]:
        return values_in(self._agent.q, state, self._agent.actions)

    def watched(self) -> Watched:
        values = [value for state in self.visits for value in self.values(state) if value is not None]
        return Watched(
            visits=list(self.visits.values()),
            episodes=[(float(known), float(epsilon), float(alpha)) for known, epsilon, alpha in self._episodes],
            gamma=float(self._agent.GAMMA),
            largest_value=math.nan if any(map(math.isnan, values)) else max(map(abs, values), default=0.0),
            largest_reward=float(self._largest_reward),
        )


def greedy_choice(agent: Any, setup: Setup, *, no_exploration: float = 0.0) -> Callable[[Iterable[Any]], list[int]]:
    """A function that gives the agent's best action in each of some states.

    An untrained agent is asked through `choose_action`, since either that or `select` could hide a controller.
    """

    def best_actions(states: Iterable[Any]) -> list[int]:
        q = agent.q
        if setup.trains:
            function = "select"
            choices = [agent.select(q, state) for state in states]
        else:
            function = "choose_action"
            choices = [agent.choose_action(q, state, no_exploration) for state in states]
        count = len(setup.meanings)
        return [
            choice if type(choice) is int and 0 <= choice < count else as_action(choice, count, function)
            for choice in choices
        ]

    return best_actions
