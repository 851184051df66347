"""A tabular lab on a Gymnasium environment, ready made."""

from collections.abc import Callable, Iterator
from typing import Any

from graders.author.gymnasium_experiment import Returns
from graders.author.gymnasium_table import has_table
from graders.author.gymnasium_twin import ReturnsTwin, lanes_world
from graders.author.gymnasium_world import GymnasiumWorld, Source, require_count
from graders.checks.tabular.standard import Tabular
from graders.checks.tabular.state_enumeration import StateEnumeration
from graders.checks.tabular.state_sweep import StateSweep
from graders.engine.named_calls import main_module, require_function
from graders.engine.student import Evidence, Student
from graders.errors import unknown
from graders.sandbox.guest.tabular.gymnasium_learner import TaskFacts, TaskProbes

_RULES = {"q-learning": "Q-learning", "sarsa": "SARSA"}
_SAMPLES = 40


class Task(Tabular):
    """A Gymnasium environment for a table to learn, with the standard checks as attributes.

    `environment` is a registered id, or a class or function that makes one; it is given the `options`.
    `max_steps` cuts episodes off. The default is the environment's own time limit, or else 200.
    """

    def __init__(
        self, environment: Source, *, rule: str = "q-learning", max_steps: int | None = None, **options: Any
    ) -> None:
        if rule not in _RULES:
            raise unknown("rule", rule, _RULES)
        if max_steps is not None:
            require_count("max_steps", max_steps)
        self.world = GymnasiumWorld(environment, options, max_steps)
        self.actions = self.world.actions
        self.sarsa = rule == "sarsa"

        def update(student: Student) -> Iterator[Evidence]:
            return Tabular.update(self, student)

        update.__doc__ = f"update follows the {_RULES[rule]} rule"
        self.update = update  # type: ignore[assignment]

        class LearningTwin(ReturnsTwin):
            world = lanes_world(sarsa=self.sarsa)
            environment = self.world
            facts = self._facts

        class Learning(Returns):
            __doc__ = Returns.__doc__
            world = self.world
            actions = self.actions
            facts = self._facts
            twin = LearningTwin if has_table(self.world) else None

        self.learning = Learning

    @property
    def train(self) -> type:
        """The command's options, for a lab's train.py."""
        from graders.interactive.training import Train

        return Train

    @property
    def play(self) -> Callable[..., None]:
        """The command, for the lab's play.py."""
        from graders.author.gymnasium_play import play_command

        return play_command(self.learning)

    def state(self, student: Student) -> Iterator[Evidence]:
        """discretize turns observations into useful states"""
        probes = self.probes(student)
        points = self._random_play()

        def describe(point: tuple[float, ...]) -> str:
            return f"observation = {point[0] if self.world.single else point}"

        if useless := StateEnumeration(student, probes, "discretize", list(dict.fromkeys(points)), describe).useless():
            yield useless
        elif any(self.world.continuous):
            yield from StateSweep(student, probes, "discretize", ()).recurring(
                lambda steps: points[:steps], len(points)
            )

    def probes(self, student: Student) -> TaskProbes:
        return student.shared(TaskProbes, self._facts(student))

    def _facts(self, student: Student) -> TaskFacts:
        """It raises unless the starter has the functions that a Task calls."""
        argument_counts = {
            "new_table": 0,
            "discretize": 1,
            "select": 2,
            "choose_action": 3,
            "update": 9 if self.sarsa else 8,
            "learning_rate": 1,
            "exploration_rate": 1,
        }
        for function, count in argument_counts.items():
            require_function(student.lab, function, count)
        different = list(dict.fromkeys(self._random_play()))
        samples = different[:: len(different) // _SAMPLES + 1]
        return TaskFacts(main_module(student.lab), self.actions, self.sarsa, self.world.single, samples)

    def _random_play(self) -> list[tuple[float, ...]]:
        return [seen if isinstance(seen, tuple) else (seen,) for seen in self.world.random_play]
