"""The duel in a window: watch two fencers learn, or take the place of either."""

import time
from random import Random
from typing import Any

from environments.agents import known_values
from environments.display.buttons import INK, Button, drawn, key_at
from environments.duel import physics
from environments.duel.physics import ACTIONS, ONGOING, PLACES, POSES, VIEWS, Fencer, Tick, View
from environments.duel.scene import COLOURS, HEIGHT, WIDTH, picture
from environments.duel.sparring import Sparring
from environments.game import Bars, Curve, Game, Gauge, Reading
from environments.scene import Line, Point, Polygon, Scene, Shape, Text, box

_TICKS_PER_SECOND = 2.0  # a person has one tick in which to answer a wind-up
_TICKS_BETWEEN_BOUTS = 2
_SIDES = ("Blue", "Red")
_ARROWS = {"right": (0, 1), "left": (1, 0), "up": (2, 2), "down": (3, 3)}  # the action of each side
_MODES = {"l": "Learning", "s": "Not learning", "e": "Exploiting"}
_SPEEDS = {"1": "1×", "2": "10×", "3": "unlimited"}
_PEOPLE = ("a", "d")
_ACTION_COLOURS = ("#bfe3d2", "#d9d2f2", "#f6b8a0", "#a9cdf5", "#e3e8ef")
_TABLES_HEIGHT = 196
_CELL = (41, 26)


class DuelGame(Game):
    title = "Duel"
    help = (
        ("L", "learn"),
        ("S", "stop learning"),
        ("E", "exploit"),
        ("1 2 3", "1×, 10×, unlimited"),
        ("A D", "fence as blue, red"),
        ("← →", "move"),
        ("↑", "attack"),
        ("↓", "parry"),
        ("X", "forget the tables"),
        ("Space", "pause"),
    )

    def __init__(self, functions: Any) -> None:
        self._functions = functions
        self._random = Random()
        self.mode = "l"
        self.speed = "1"
        self.person: int | None = None
        self._held: list[str] = []
        self._tapped: str | None = None
        self._forget()

    def _forget(self) -> None:
        self.sparring = Sparring(self._functions)
        self._policies: list[dict[View, int]] = [{}, {}]
        self._lengths: list[float] = []
        self.wins = [0, 0]
        self._begin()

    def _begin(self) -> None:
        bout = physics.start(self._random)
        self._ticks: list[Tick] = []
        self._shown: Tick = (bout, None, None, bout, ONGOING)
        self._fencing = physics.fence(self._fencer(0), self._fencer(1), bout)
        self._clock = 0.0
        self._rest = 0
        self._tapped = None

    def _fencer(self, side: int) -> Fencer:
        def act(seen: View) -> int:
            if side != self.person:
                return self.sparring.fencer(side, exploring=self.mode != "e")(seen)
            key = self._tapped or next(reversed(self._held), None)
            self._tapped = None
            return physics.WAIT if key is None else _ARROWS[key][side]

        return act

    def _tick(self) -> None:
        if self._rest:
            self._rest -= 1
            return None if self._rest else self._begin()
        self._shown = next(self._fencing)
        self._ticks.append(self._shown)
        if self._shown[-1] != ONGOING or len(self._ticks) == physics.MAX_TICKS:
            self._rest = _TICKS_BETWEEN_BOUTS
            if score := physics.score(self._shown[-1]):
                winner = 0 if score > 0 else 1
                self.wins[winner] += 1
            average = self._lengths[-1] if self._lengths else len(self._ticks)
            self._lengths.append(average + (len(self._ticks) - average) * max(0.01, 1 / (len(self._lengths) + 1)))
            if self.mode == "l":
                self.sparring.learn_from(self._ticks)
        return None

    def advance(self, seconds: float) -> None:
        if self.hurried:
            until = time.monotonic() + 0.08
            while time.monotonic() < until:
                self._tick()
            return
        ticks, self._clock = divmod(self._clock + seconds * _TICKS_PER_SECOND * (10 if self.speed == "2" else 1), 1)
        for _ in range(int(ticks)):
            self._tick()

    def press(self, key: str) -> None:
        if key in _ARROWS:
            self._held.append(key)
            self._tapped = key  # a tap between two ticks must not be lost
        elif key in _MODES:
            self.mode = key
            self.wins = [0, 0]
        elif key in _SPEEDS:
            self.speed = key
            self.person = self.person if key == "1" else None
        elif key in _PEOPLE:
            self.person = None if self.person == _PEOPLE.index(key) else _PEOPLE.index(key)
            self.speed = "1"
            self.wins = [0, 0]
            self._begin()
        elif key == "x":
            self._forget()
        elif key == "space":
            self.paused = not self.paused
        self.hurried = self.speed == "3"

    def release(self, key: str) -> None:
        self._held = [held for held in self._held if held != key]

    def click(self, at: Point, button: int) -> None:
        if button == 1 and (key := key_at(self._buttons(), at)):
            self.press(key)

    def _buttons(self) -> list[Button]:
        lit = {self.mode, self.speed, "" if self.person is None else _PEOPLE[self.person]}
        row = [
            ("a", "Fence as blue", 12, 116),
            ("l", "Learn", 164, 72),
            ("s", "Stop learning", 240, 112),
            ("e", "Exploit", 356, 78),
            ("1", "1×", 494, 48),
            ("2", "10×", 546, 52),
            ("3", "Unlimited", 602, 94),
            ("d", "Fence as red", 732, 116),
        ]
        return [Button(key, label, left, 12, width, lit=key in lit) for key, label, left, width in row]

    def scene(self) -> Scene:
        before, _, _, bout, outcome = self._shown
        is_moving = self.speed == "1" and self._rest != 1
        scene = picture(bout, outcome, before, min(1.0, 5 * self._clock) if is_moving else 1.0)
        scene.height += _TABLES_HEIGHT
        scene.shapes += [
            *drawn(self._buttons()),
            Text((WIDTH / 2, 76), ":", 28, INK),
            *(
                Text((WIDTH / 2 + (2 * side - 1) * (16 + 9 * len(str(wins))), 78), str(wins), 28, COLOURS[side])
                for side, wins in enumerate(self.wins)
            ),
            *(shape for side in (0, 1) for shape in self._table(side, physics.view(bout, side))),
        ]
        return scene

    def _table(self, side: int, now: View) -> list[Shape]:
        """The best action for each distance and opponent's pose."""
        width, height = _CELL
        left = 90 + side * 428
        top = HEIGHT + 54
        title = f"{_SIDES[side]}’s best action, by distance and {_SIDES[1 - side].lower()}’s pose"
        shapes: list[Shape] = [Text((left + 3.2 * width, top - 36), title, 13, COLOURS[side])]
        shapes += [Text((left - 42, top + (pose + 0.5) * height), name, 12, INK) for pose, name in enumerate(POSES)]
        for distance in range(1, PLACES):
            shapes.append(Text((left + (distance - 0.5) * width, top - 11), str(distance), 12, INK))
        for distance, pose in VIEWS:
            x = left + (distance - 1) * width
            y = top + pose * height
            action = self._policies[side].get((distance, pose))
            cell = box(x + 1, y + 1, x + width - 1, y + height - 1)
            shapes.append(Polygon(cell, "#ffffff" if action is None else _ACTION_COLOURS[action]))
            if action is not None:
                shapes.append(Text((x + width / 2, y + height / 2), ACTIONS[action].replace("forward", "fwd"), 11, INK))
            if (distance, pose) == now:
                shapes.append(Line([*cell, cell[0]], 2, COLOURS[side]))
        return shapes

    def _values(self, side: int, seen: View) -> list[float | None]:
        return known_values(self.sparring.tables[side], self._functions.encode(*seen), len(ACTIONS))

    def gauges(self) -> list[Gauge]:
        bout = self._shown[3]
        gauges = list[Gauge]()
        for side, name in enumerate(_SIDES):
            greedy = self.sparring.fencer(side, exploring=False)
            seen = physics.view(bout, side)
            self._policies[side] = {view: greedy(view) for view in VIEWS if any(self._values(side, view))}
            values = list(zip(ACTIONS, self._values(side, seen), strict=True))
            gauges.append(Bars(f"{name} sees: {POSES[seen[1]]} at {seen[0]}", values, self._policies[side].get(seen)))
        epsilon = 0.0 if self.mode == "e" else self._functions.exploration_rate(self.sparring.bouts)
        return [Reading("ε", f"{epsilon:.2f}"), *gauges, Curve("ticks in a bout, on average", self._lengths)]

    def status(self) -> str:
        you = "" if self.person is None else f" · you are {_SIDES[self.person].lower()}"
        score = f"{self.wins[0]}:{self.wins[1]}"
        return f"{_MODES[self.mode]} · {_SPEEDS[self.speed]} · {self.sparring.bouts} bouts learnt{you} · {score}"
