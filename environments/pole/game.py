"""The pole in a window: a person picks one of the five pushes at each step, or watches an agent."""

import math
import time
from collections.abc import Callable, Iterator
from random import Random

from environments.agents import known_values
from environments.cartpole.physics import SECONDS_PER_STEP
from environments.display.buttons import INK, Button, drawn, key_at
from environments.episodes import as_action
from environments.game import Bars, Curve, Game, Gauge, Pace, Reading
from environments.pole.agent import Agent
from environments.pole.physics import MAX_STEPS, POLE, PUSHES, WALL
from environments.pole.scene import picture
from environments.scene import Point, Scene, Text

_KEYS = ("1", "2", "3", "4", "5")
_ACTION_OF_KEY = {key: action for action, key in enumerate(_KEYS)} | {"left": 1, "down": 2, "right": 3}
_LABELS = ("◀◀  20 N", "◀  10 N", "no push", "10 N  ▶", "20 N  ▶▶")
_SECONDS_BEFORE_REPEATING = 0.3
_REPEATS_PER_SECOND = 12
_TRAINING_GAMES = 500
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _readable(values: list[float | None]) -> tuple[list[float | None], str]:
    """Far from any failure, values are tiny. In one unit that suits the largest, they are easy to compare."""
    largest = max(abs(value or 0) for value in values)
    power = math.floor(math.log10(largest)) if 1e-300 < largest < 0.1 else 0
    scaled = [None if value is None else round(value / 10**power, 3) or 0.0 for value in values]  # never −0
    return scaled, f", in units of 10{str(power).translate(_SUPERSCRIPTS)}" if power else ""


class PoleGame(Game):
    title = "Pole"
    help = (
        ("1–5", "push for one step"),
        ("← ↓ →", "10 N left, none, right"),
        ("hold", "keep pushing"),
        ("R", "new game"),
        ("A", "your agent / by hand"),
        ("Space", "pause"),
    )

    def __init__(self, new_agent: Callable[[], Agent]) -> None:
        self._new_agent = new_agent
        self._random = Random()
        self._agent: Agent | None = None
        self._training: Iterator[int] = iter(())
        self._trained = 0
        self._held: int | None = None
        self._held_for = 0.0
        self._pace = Pace(_REPEATS_PER_SECOND)
        self.lengths: list[int] = []
        self._begin()

    def _begin(self) -> None:
        self.observation = POLE.start(self._random)
        self.steps = 0
        self.ending = ""
        self.action: int | None = None

    def _push(self, action: int) -> None:
        if self.ending:
            return
        self.observation, _, failed = POLE.step(self.observation, action)
        self.action = action
        self.steps = self.steps + 1
        if failed:
            self.ending = "The cart hit the wall" if abs(self.observation[0]) > WALL else "The pole fell"
        elif self.steps == MAX_STEPS:
            self.ending = "Still standing"
        if self.ending:
            self.lengths.append(self.steps)

    def advance(self, seconds: float) -> None:
        if self.hurried:
            self._train_for(0.08)
        elif agent := self._agent:
            for _ in range(self._pace.steps(seconds)):
                if self.ending:
                    self._begin()
                self._push(as_action(agent.select(agent.q, agent.discretize(self.observation)), POLE.actions, "select"))
        elif self._held is not None:
            self._held_for += seconds
            for _ in range(self._pace.steps(seconds) if self._held_for > _SECONDS_BEFORE_REPEATING else 0):
                self._push(self._held)

    def _train_for(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        for self._trained in self._training:  # noqa: B020
            if time.monotonic() > until:
                return
        self.hurried = False

    def _hand_over(self) -> None:
        self._agent = None if self._agent else self._new_agent()
        self._training = self._agent.train(_TRAINING_GAMES, self._random) if self._agent else iter(())
        self._pace = Pace(1 / SECONDS_PER_STEP if self._agent else _REPEATS_PER_SECOND)
        self.hurried = bool(self._agent)
        self.paused = False
        self._trained = 0
        self.lengths = []
        self._begin()

    def press(self, key: str) -> None:
        key = key.strip("[]")  # the number pad
        if key in _ACTION_OF_KEY and not self._agent:
            self._held = _ACTION_OF_KEY[key]
            self._held_for = 0.0
            self.paused = False
            self._push(self._held)
        elif key == "r":
            self._begin()
        elif key == "a":
            self._hand_over()
        elif key == "space":
            self.paused = not self.paused

    def release(self, key: str) -> None:
        if _ACTION_OF_KEY.get(key.strip("[]")) == self._held:
            self._held = None

    def click(self, at: Point, button: int) -> None:
        if button == 1 and (key := key_at(self._buttons(), at)):
            self.press(key)
            self.release(key)

    def _buttons(self) -> list[Button]:
        pushes = [
            Button(key, label, left=152 + 112 * index, top=394, width=106, height=34, lit=self.action == index)
            for index, (key, label) in enumerate(zip(_KEYS, _LABELS, strict=True))
        ]
        return [
            *pushes,
            Button("r", "New game", left=14, top=394, width=106, height=34),
            Button("a", "Your agent", left=740, top=394, width=106, height=34, lit=bool(self._agent)),
        ]

    def scene(self) -> Scene:
        scene = picture(self.observation, self.action)
        hint = "" if self.steps or self._agent else f"Keep the pole up for {MAX_STEPS} steps"
        headline = f"{self.ending} after {self.steps} steps" if self.ending else hint
        scene.shapes += [*drawn(self._buttons()), Text((scene.width / 2, 34), headline, 20, INK)]
        return scene

    def gauges(self) -> list[Gauge]:
        position, velocity, angle, spin = self.observation
        gauges: list[Gauge] = [
            Reading("position", f"{position:+.2f} m"),
            Reading("velocity", f"{velocity:+.2f} m/s"),
            Reading("angle", f"{math.degrees(angle):+.1f}°"),
            Reading("angular velocity", f"{math.degrees(spin):+.1f}°/s"),
            Reading("longest game", f"{max(self.lengths, default=0)} steps"),
        ]
        if agent := self._agent:
            state = agent.discretize(self.observation)
            scaled, unit = _readable(known_values(agent.q, state, POLE.actions))
            values = zip((f"{push:+} N" for push in PUSHES), scaled, strict=True)
            best = as_action(agent.select(agent.q, state), POLE.actions, "select")
            gauges.append(Bars(f"Q-values of state {state}{unit}", list(values), best))
        return [*gauges, Curve("steps in each game", self.lengths)]

    def status(self) -> str:
        if self.hurried:
            return f"Training · game {self._trained} of {_TRAINING_GAMES}"
        return f"{self.ending or ('Your agent' if self._agent else 'By hand')} · step {self.steps}"
