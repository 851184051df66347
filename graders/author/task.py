"""A tabular lab on a Gymnasium environment, ready made."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from graders.author.gymnasium_experiment import Returns
from graders.author.gymnasium_world import GymnasiumWorld, Source
from graders.checks.exploration import check_explore
from graders.checks.selection import check_select
from graders.checks.state_enumeration import Census
from graders.checks.state_sweep import Survey
from graders.checks.states import recurring
from graders.checks.terminal import check_terminal
from graders.checks.update import check_update, declared_constants
from graders.engine.named_calls import main_module, require_function
from graders.engine.student import Evidence, Student
from graders.errors import UserError, unknown
from graders.sandbox.guest.tabular.stepped import Setup

_Check = Callable[[Student], Iterable[Evidence]]

_RULES = {"q-learning": "Q-learning", "sarsa": "SARSA"}
_SAMPLES = 40


class Task:
    """A Gymnasium environment for a table to learn, with the standard checks as attributes.

    `environment` is a registered id, or a class or function that makes one; it is given the `options`.
    `max_steps` cuts episodes off. The default is the environment's own time limit, or else 200.
    """

    def __init__(
        self, environment: Source, *, rule: str = "q-learning", max_steps: int | None = None, **options: Any
    ) -> None:
        if rule not in _RULES:
            raise unknown("rule", rule, _RULES)
        if max_steps is not None and not (isinstance(max_steps, int) and max_steps > 0):
            raise UserError(f"max_steps must be a whole number above 0, not {max_steps!r}.")
        self.world, self._sarsa = GymnasiumWorld(environment, options, max_steps), rule == "sarsa"
        actions, sarsa = self.world.actions, self._sarsa
        self.state = self._titled("discretize turns observations into useful states", self._check_state)
        self.select = self._titled("select returns a best action", lambda student: check_select(student, actions))
        self.explore = self._titled(
            "choose_action explores with probability epsilon", lambda student: check_explore(student, actions)
        )
        self.update = self._titled(
            f"update follows the {_RULES[rule]} rule",
            lambda student: check_update(student, actions, declared_constants(student), sarsa=sarsa),
        )
        self.terminal = self._titled(
            "update treats the end of an episode as the end",
            lambda student: check_terminal(student, actions, sarsa=sarsa),
        )

        class Learning(Returns):
            __doc__ = Returns.__doc__
            world = self.world
            actions = self.world.actions
            sarsa = self._sarsa
            set_up = self._set_up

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

    def _titled(self, title: str, judge: _Check) -> _Check:
        def titled(student: Student) -> Iterable[Evidence]:
            self._set_up(student)
            return judge(student)

        titled.__doc__ = title
        return titled

    def _set_up(self, student: Student) -> None:
        called = {"new_table": 0, "discretize": 1, "select": 2, "choose_action": 3, "update": 8 + self._sarsa}
        for function, arguments in (called | {"learning_rate": 1, "exploration_rate": 1}).items():
            require_function(student.lab, function, arguments)
        world, module = self.world, main_module(student.lab)
        different = list(dict.fromkeys(world.random_play))
        samples = different[:: len(different) // _SAMPLES + 1]
        student.session.run("set_up", Setup(module, world.actions, self._sarsa, world.single, samples))

    def _check_state(self, student: Student) -> Iterator[Evidence]:
        points = [seen if isinstance(seen, tuple) else (seen,) for seen in self.world.random_play]

        def describe(point: tuple[float, ...]) -> str:
            return f"observation = {point[0] if self.world.single else point}"

        if useless := Census(student, "discretize", "discretize", list(dict.fromkeys(points)), describe).useless():
            yield useless
        elif any(self.world.continuous):
            yield from recurring(Survey(student, "discretize", ()), lambda steps: points[:steps], len(points))
