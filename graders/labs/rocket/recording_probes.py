"""A training run that is written down, inside the sandbox, for the twin to reproduce."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from environments.rocket import flights
from environments.rocket.physics import Rocket, Start
from graders.author.probes import Code, MemoryWatch, Piece, Recorder, Refused, Setup

from .controllers import Controllers
from .learner import Pilot
from .stand_ins import controller_for_training

_TABLES = ("q_table", "n_table")
_FLIGHTS_TO_FIND_CLOCKS = 3


class RecordedPilot(Pilot):
    def __init__(self, code: Code, setup: Setup, task: str, exploring: bool) -> None:
        self._clocks = _clocks(code, task)
        super().__init__(code, setup, task, exploring)
        controllers = Controllers(lambda: controller_for_training(code, Rocket(), task), self.controller)
        self._recorder = Recorder([self.controller.q_table], controllers.rules)
        self._note_choice: Callable[[Any], None] = self._recorder.chose
        self._test_choices: list[bytearray] = []
        self._memory: MemoryWatch | None = None
        self._refusal = ""
        self._overhear()

    def launch(self, start: Start) -> None:
        """Every flight must find the controller as the first did, but for its tables and clocks."""
        super().launch(start)
        try:
            self._memory = self._memory or _watch(self.controller, but=self._clocks)
            self._memory.require_unchanged()
        except Refused as refused:
            self._refusal = self._refusal or str(refused)

    def test_flight(self, start: Start) -> tuple[bytes, float]:
        self._test_choices.append(bytearray())
        self._note_choice = self._test_choices[-1].append
        try:
            return super().test_flight(start)
        finally:
            self._note_choice = self._recorder.chose

    def recording(self) -> Iterator[Piece]:
        yield Piece(refusal=self._refusal)
        yield from self._recorder.pieces()

    def test_choices(self) -> list[bytes]:
        """The actions that were chosen in each test flight."""
        return [bytes(choices) for choices in self._test_choices]

    def _overhear(self) -> None:
        controller = self.controller
        select_action = controller.select_action
        update = controller.update
        will_update = self._recorder.will_update
        q = controller.q_table

        def recorded_choice(state: Any) -> Any:
            action = select_action(state)
            self._note_choice(action)
            return action

        def recorded_update(state: Any, action: int, reward: Any, new_state: Any) -> Any:
            will_update(q, state, action, reward, new_state)
            return update(state, action, reward, new_state)

        controller.select_action = recorded_choice
        controller.update = recorded_update


def _watch(controller: Any, but: set[str]) -> MemoryWatch:
    def attributes() -> dict[str, Any]:
        return {name: value for name, value in vars(controller).items() if name not in (*_TABLES, *but)}

    return MemoryWatch([controller, *(getattr(controller, name, None) for name in _TABLES)], attributes)


def _clocks(code: Code, task: str) -> set[str]:
    """The attributes that count ticks or flights. They go alike in every run, so one run shows all that they do."""
    first, second = (_numbers_at_each_launch(code, task, seed) for seed in (1, 2))
    return {
        name
        for name, values in first.items()
        if values == second.get(name) and len(set(values)) > _FLIGHTS_TO_FIND_CLOCKS - 1
    }


def _numbers_at_each_launch(code: Code, task: str, seed: int) -> dict[str, list[float]]:
    rocket = Rocket()
    controller = controller_for_training(code, rocket, task)
    numbers: dict[str, list[float]] = {}
    for start in flights.random_starts(task, Random(seed), _FLIGHTS_TO_FIND_CLOCKS + 1):
        flights.launch(rocket, controller, start)
        for name, value in vars(controller).items():
            if isinstance(value, int | float):
                numbers.setdefault(name, []).append(value)
        rocket.fly(controller.tick, flights.TRAINING_TICKS)
    return numbers
