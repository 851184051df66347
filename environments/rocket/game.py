"""The rocket in a window: fly by hand, or watch a controller learn."""

import time
from collections.abc import Callable
from random import Random
from typing import Any

from environments.game import Bars, Curve, Game, Gauge, Pace, Reading
from environments.rocket import flights
from environments.rocket.observer import Observer, RewardLog
from environments.rocket.physics import LEFT, MIDDLE, RIGHT, Rocket, Start, pattern_name
from environments.rocket.scene import HEIGHT, WIDTH, picture
from environments.scene import Scene, Text

_NORMAL_PACE = 400
_ENGINE_KEYS = {"w": MIDDLE, "a": RIGHT, "d": LEFT}
_MOST_BARS = 8


class RocketGame(Game):
    """`task` is "tutorial", "angle" or "hover". `save` stores the table, and says where."""

    help = (
        ("W", "middle engine"),
        ("A", "right engine (turns left)"),
        ("D", "left engine (turns right)"),
        ("S", "all engines off"),
        ("P", "controller off"),
        ("O", "controller on"),
        ("E", "exploration on / off"),
        ("F", "force the next action"),
        ("R", "pause"),
        ("V", "faster"),
        ("B", "slower"),
        ("M", "graphics off: train fast"),
        ("T", "training flights on / off"),
        ("X", "back to the start"),
        ("K", "save the table"),
        ("1 2", "your own toggles"),
    )

    def __init__(self, controller_class: Any, task: str, save: Callable[[Any], str]) -> None:
        self.title = f"Rocket: {task}"
        self.task = task
        self._save = save
        self.rocket = Rocket()
        self.pace = Pace(_NORMAL_PACE)
        self._random = Random()
        self.learns = self.in_flights = task != "tutorial"
        self.controller = controller_class(self.rocket, task) if self.learns else controller_class(self.rocket)
        self.controlled = True
        self.forced: int | None = None
        self.action: int | None = None
        self.message = ""
        self._flown = 0
        self._curve: list[float] = []
        if self.learns:
            self._observer = Observer(controller_class, task)
            self._rewards = RewardLog(self.controller)
            self._perform = self.controller.perform_action
            self.controller.perform_action = self._note_action

    def _note_action(self, action: int) -> None:
        self.action = action
        self._perform(action)

    def advance(self, seconds: float) -> None:
        until = time.monotonic() + 0.08
        self._fly(self.pace.steps(seconds))
        while self.hurried and time.monotonic() < until:
            self._fly(flights.TRAINING_TICKS)

    def _fly(self, ticks: int) -> None:
        if not self.controlled:
            self.rocket.fly(int, ticks)
            return
        while ticks:
            stretch = min(ticks, flights.TRAINING_TICKS - self._flown)
            self.rocket.fly(self.controller.tick, stretch)
            ticks = ticks - stretch
            self._flown = (self._flown + stretch) % flights.TRAINING_TICKS
            if self.learns and not self._flown:
                self._curve.append(self._rewards.take_mean())
                if self.in_flights:
                    flights.launch(self.rocket, self.controller, *flights.random_starts(self.task, self._random))

    def press(self, key: str) -> None:
        self.message = ""
        match key:
            case "w" | "a" | "d":
                self.rocket.pattern ^= _ENGINE_KEYS[key]
            case "s":
                self.rocket.pattern = 0
            case "p":
                self.controlled = False
                self.forced = None
                self.action = None
                self.rocket.pattern = 0
            case "o":
                # The student may have flown into trouble to watch the recovery, which a new start would cut short.
                self.in_flights = self.in_flights and self.controlled
                self.controlled = True
                self.forced = None
                flights.forget_last_decision(self.controller)
            case "r":
                self.paused = not self.paused
            case "v" | "b":
                self.pace.per_second = min(max(self.pace.per_second * (2 if key == "v" else 0.5), 12.5), 51_200)
            case "m":
                self.hurried = not self.hurried
            case "x":
                flights.launch(self.rocket, self.controller, Start())
            case "1" | "2":
                getattr(self.controller, f"toggle_custom{key}", int)()
            case _ if self.learns:
                self._press_for_learner(key)

    def _press_for_learner(self, key: str) -> None:
        match key:
            case "e":
                self.controller.explore = not self._explores
            case "t":
                self.in_flights = not self.in_flights
            case "f":
                self.controlled = False
                self.forced = 0 if self.forced is None else (self.forced + 1) % self.controller.NUM_ACTIONS
                self._note_action(self.forced)
            case "k":
                self.message = self._save(self.controller)

    @property
    def _explores(self) -> bool:
        return getattr(self.controller, "explore", True)

    def scene(self) -> Scene:
        if self.hurried:
            words = [Text((WIDTH / 2, HEIGHT / 2), "Graphics are off. Press M to watch again.", 20, "#9aa7bb")]
            return Scene(WIDTH, HEIGHT, "#0d1629", [], list(words))
        scene = picture(self.rocket)
        scene.shapes.append(Text((WIDTH / 2, HEIGHT - 20), self.message, 15, "#e8edf5"))
        return scene

    def gauges(self) -> list[Gauge]:
        rocket = self.rocket
        readings = self.rocket.readings()
        gauges: list[Gauge] = [
            Reading("tick", f"{rocket.time:,}"),
            Reading("x, y", f"{rocket.x.value:.0f}, {rocket.y.value:.0f}"),
            *(Reading(name, f"{value:+.3f}") for name, value in zip(("angle", "vx", "vy"), readings, strict=True)),
            Reading("engines", pattern_name(rocket.pattern)),
        ]
        if not self.learns:
            return gauges
        state = self._observer.state(readings)
        table = self.controller.q_table
        actions = range(min(self.controller.NUM_ACTIONS, _MOST_BARS))
        return [
            *gauges,
            Reading("state", str(state)),
            Reading("action", "–" if self.action is None else str(self.action)),
            Reading("reward", f"{self._observer.reward(readings):.4g}"),
            Reading("table entries", f"{len(table):,}"),
            Bars(
                "Q-values of this state",
                [(f"action {a}", table.get((state, a))) for a in actions],
                self.action,
            ),
            Curve("mean reward per flight", self._curve),
        ]

    def status(self) -> str:
        parts = [
            "Controller on"
            if self.controlled
            else "By hand"
            if self.forced is None
            else f"Forcing action {self.forced}"
        ]
        if self.learns and self.controlled:
            parts += [
                "exploring" if self._explores else "greedy",
                "training flights" if self.in_flights else "one long flight",
            ]
        return " · ".join([*parts, "full speed" if self.hurried else f"{self.pace.per_second:g} ticks/s"])
