"""The sandbox's side of a Task. The environment stays with the judge, which sends observations and gets actions."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from environments.agents import with_given
from environments.episodes import as_action, as_number
from graders.sandbox.guest.code import Code
from graders.sandbox.guest.tabular.module_probes import ModuleProbes
from graders.sandbox.guest.tabular.table_learner import Training, Watched, greedy_choice
from graders.sandbox.guest.tabular.tables import hashable, shown
from graders.sandbox.guest.training import Setup

Observation = int | tuple[int | float, ...]
# What followed an action: the observation, the reward, whether it terminated, and the next episode's start, if any.
Step = tuple[Observation, float, bool, Observation | None]


class TaskFacts(Struct):
    """All that the sandbox is told of a Task."""

    module: str
    actions: int
    sarsa: bool
    single: bool  # an observation is one whole number, not a tuple
    samples: list[tuple[int | float, ...]]  # a few different observations, each as a tuple


class TaskProbes(ModuleProbes):
    state_name = "discretize"
    late = 1  # the schedules are given the share of the budget that is spent

    def __init__(self, code: Code, task: TaskFacts) -> None:
        super().__init__(code)
        self._task = task
        self.actions = task.actions
        self.sarsa = task.sarsa
        self.situations = task.samples
        if task.sarsa:
            code.stand_ins["update"] = "sarsa_update"

    def load(self) -> Any:
        return with_given(self.code.module(self._task.module), self.actions)

    def state(self, function: Callable[..., Any], situation: Any, world: str) -> Any:
        return function(situation[0] if self._task.single else situation)


class SteppedLearner:
    """Several episodes are under way at once, on one table."""

    def __init__(self, code: Code, setup: Setup, task: TaskFacts) -> None:
        self._sarsa = task.sarsa
        self._agent = code.shared(TaskProbes, task).new_agent("discretize")
        self._best_actions = greedy_choice(self._agent, setup)
        self._training = Training(self._agent, setup)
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
        return [(shown(state), self._training.values(state)) for state in states]

    def watched(self) -> Watched:
        return self._training.watched()

    def _choose(self, state: Any, epsilon: float) -> int:
        action = self._agent.choose_action(self._agent.q, state, epsilon)
        if type(action) is int and 0 <= action < self._agent.actions:
            return action
        return as_action(action, self._agent.actions, "choose_action")
