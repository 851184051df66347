"""The car in a window: drive it by hand, or train an agent and watch it."""

import time
from random import Random
from typing import Any

from environments.episodes import as_number
from environments.game import Bars, Curve, Game, Gauge, Pace, Reading
from environments.linecar.learner import BUDGET, Learner, Pilot
from environments.linecar.physics import ACTIONS, FORWARD, LEFT, RIGHT
from environments.linecar.scene import floor_plan, picture, with_legend
from environments.linecar.tracks import set_down, tracks
from environments.scene import Scene

_KEYS = {"up": FORWARD, "left": LEFT, "right": RIGHT}
_REPEAT_AFTER = 0.25  # seconds; a tap of a key is one step
_REST = 12  # steps' worth of time, to see how a drive ended


class LineCarGame(Game):
    title = "Line car"
    help = (
        ("↑ ← →", "drive by hand"),
        ("T", "train / stop training"),
        ("G", "watch the agent"),
        ("F", "clean / real floor"),
        ("R", "new track"),
        ("Space", "pause"),
        ("N", "one step of the agent"),
        ("+ −", "faster, slower"),
        ("X", "forget the network"),
    )

    def __init__(self, agent: Any, budget: int = BUDGET, *, real: bool = False) -> None:
        self.agent = agent
        self.budget = budget
        self.real = real
        self.random = Random()
        self.mode = "by hand"
        self.pace = Pace(12)
        self._learner: Learner | None = None  # made on first use, so that driving by hand needs no finished task
        self._held: int | None = None
        self._held_for = 0.0
        self._new_track()

    @property
    def learner(self) -> Learner:
        self._learner = self._learner or Learner(self.agent, self.random.getrandbits(32))
        return self._learner

    def _new_track(self) -> None:
        self.track = next(tracks(self.random))
        self._begin()

    def _begin(self) -> None:
        self.drive, sweep = set_down(self.track, self.random.getrandbits(32) if self.real else None)
        self.trail = [self.drive.pose]
        self.reward = 0.0
        self.total = 0.0
        self._rested = 0
        self.action: int | None = None
        self._memory: dict[Any, Any] = {}
        self._pilot = Pilot(self.agent, sweep)
        self.state = self._pilot.see(self.drive.readings)

    def _step(self, action: int) -> None:
        if self.drive.over:
            return
        self.action = action
        move = self.drive.move(action)
        self.trail.append(move.pose)
        self.state = self._pilot.see(move.readings, len(self.state))
        self.reward = as_number(self.agent.reward(move, self._memory), "reward")
        self.total += self.reward

    def _agents_step(self) -> None:
        self._rested += self.drive.over
        if self._rested > _REST or (self.drive.over and self.paused):
            self._new_track()
        else:
            self._step(self.learner.best_actions([self.state])[0])

    def advance(self, seconds: float) -> None:
        if self.mode == "training":
            self._train_until(time.monotonic() + 0.08)
            return
        self._held_for += seconds
        for _ in range(self.pace.steps(seconds)):
            if self.mode == "watching":
                self._agents_step()
            elif self._held is not None and self._held_for > _REPEAT_AFTER:
                self._step(self._held)

    def _train_until(self, deadline: float) -> None:
        for _ in self.learner.train(self.budget):
            if time.monotonic() > deadline:
                return
        self._switch("watching")
        self._begin()

    def _switch(self, mode: str) -> None:
        self.mode = mode
        self.hurried = mode == "training"
        self.paused = False

    def press(self, key: str) -> None:
        match key:
            case "up" | "left" | "right":
                self._switch("by hand")
                self._held = _KEYS[key]
                self._held_for = 0.0
                self._step(_KEYS[key])
            case "t":
                self._switch("watching" if self.mode == "training" else "training")
            case "g":
                self._switch("watching")
            case "f":
                self.real = not self.real
                self._begin()
            case "r":
                self._new_track()
            case "+" | "=" | "[+]":
                self.pace.per_second = min(self.pace.per_second * 2, 400)
            case "-" | "[-]":
                self.pace.per_second = max(self.pace.per_second / 2, 1)
            case "space":
                self.paused = not self.paused
            case "n":
                self._switch("watching")
                self.paused = True
                self._agents_step()
            case "x":
                self._learner = None

    def release(self, key: str) -> None:
        if _KEYS.get(key) == self._held:
            self._held = None

    def scene(self) -> Scene:
        return with_legend(picture(self.drive, self.action, floor_plan(self.drive, self.trail)))

    def gauges(self) -> list[Gauge]:
        rows = [self.state[start : start + 3] for start in range(0, min(len(self.state), 12), 3)]
        gauges: list[Gauge] = [
            Reading("pose", "{:.0f}, {:.0f}, {:.0f}°".format(*self.drive.pose)),
            Reading("reward", f"{self.reward:.4g}"),
            Reading("total", f"{self.total:.4g}"),
            *(Reading("" if n else "state", " ".join(f"{v:7.2f}" for v in row)) for n, row in enumerate(rows)),
        ]
        if learner := self._learner:
            values = learner.online(self.state)
            record = learner.record
            gauges += [
                Reading("training steps", f"{learner.steps:,}"),
                Reading("completed of the last 20", str(sum(record.completed[-20:]))),
                Bars("Q-values of this state", list(zip(ACTIONS, values.tolist(), strict=True)), int(values.argmax())),
                Curve("total reward in training", record.rewards),
            ]
        return gauges

    def status(self) -> str:
        episodes = len(self._learner.record.steps) if self._learner else 0
        floor = "real" if self.real else "clean"
        return f"{self.mode.capitalize()} · {floor} floor · step {self.drive.steps} · {episodes} episodes learnt"
