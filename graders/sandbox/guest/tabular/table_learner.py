"""What the learners of tabular labs share."""

from collections.abc import Callable, Iterable
from typing import Any

from environments.episodes import as_action
from graders.sandbox.guest.code import Code
from graders.sandbox.guest.tabular.learners import keep_count
from graders.sandbox.guest.training import Setup, without_experience


def prepare(code: Code, agent: Any, setup: Setup) -> None:
    """Fit an agent from `new_agent` to this run."""
    if not setup.learns:
        agent.update = without_experience(agent.update, lambda *arguments: arguments[-3])  # that is `terminated`
    if setup.watching:
        keep_count(code, agent)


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
