"""The learner of labs whose environment stays with the judge, which sends observations in and gets actions back."""

from typing import Any

from environments.agents import with_given
from environments.episodes import as_action, as_number
from graders.sandbox.guest.code import Code
from graders.sandbox.guest.tabular.learners import learnt_row, new_agent
from graders.sandbox.guest.tabular.probes import hashable
from graders.sandbox.guest.tabular.table_learner import greedy_choice, prepare
from graders.sandbox.guest.tabular.tables import shown
from graders.sandbox.guest.training import Setup

Observation = int | tuple[int | float, ...]
# What followed an action: the observation, the reward, whether it terminated, and the next episode's start, if any.
Step = tuple[Observation, float, bool, Observation | None]


class SteppedLearner:
    """Several episodes are under way at once, on one table."""

    def __init__(self, code: Code, setup: Setup, module_name: str, sarsa: bool) -> None:
        module = with_given(code.module(module_name), len(setup.meanings))
        code.substitute(module)
        self._code = code
        self._sarsa = sarsa
        self._agent = new_agent(code, module, len(setup.meanings), "discretize")
        self._best_actions = greedy_choice(self._agent, setup)
        prepare(code, self._agent, setup)
        self._under_way: list[tuple[Any, int]] = []  # each episode's state and action

    def first_actions(self, observations: list[Observation]) -> list[int]:
        """Start a training episode from each observation."""
        epsilon = as_number(self._agent.exploration_rate(0), "exploration_rate", finite=True)
        states = [hashable(self._agent.discretize(observation), "discretize") for observation in observations]
        self._under_way = [(state, self._choose(state, epsilon)) for state in states]
        return [action for _, action in self._under_way]

    def next_actions(self, progress: float, steps: list[Step]) -> list[int]:
        """Learn from one step of each episode, and choose the next."""
        agent = self._agent
        alpha = as_number(agent.learning_rate(progress), "learning_rate", finite=True)
        epsilon = as_number(agent.exploration_rate(progress), "exploration_rate", finite=True)
        for lane, (observation, reward, terminated, restart) in enumerate(steps):
            state, action = self._under_way[lane]
            next_state = agent.discretize(observation)
            if self._sarsa:
                next_action = self._choose(next_state, epsilon)
                agent.update(agent.q, state, action, reward, next_state, next_action, terminated, alpha, agent.GAMMA)
            else:
                agent.update(agent.q, state, action, reward, next_state, terminated, alpha, agent.GAMMA)
            if restart is not None:
                next_state = agent.discretize(restart)
            if restart is not None or not self._sarsa:
                next_action = self._choose(next_state, epsilon)
            self._under_way[lane] = next_state, next_action
        return [action for _, action in self._under_way]

    def act(self, observations: list[Observation]) -> list[int]:
        return self._best_actions(map(self._agent.discretize, observations))

    def verdicts(self, observations: list[Observation]) -> list[tuple[str, list[float | None]]]:
        """Each observation's state and values."""
        states = map(self._agent.discretize, observations)
        return [(shown(state), learnt_row(self._code, state)) for state in states]

    def _choose(self, state: Any, epsilon: float) -> int:
        action = self._agent.choose_action(self._agent.q, state, epsilon)
        if type(action) is int and 0 <= action < self._agent.actions:
            return action
        return as_action(action, self._agent.actions, "choose_action")
