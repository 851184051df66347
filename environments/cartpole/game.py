"""The cart-pole in a window: watch an agent learn, or balance by hand."""

import time
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from environments.cartpole.physics import ACTIONS, CARTPOLE, SECONDS_PER_STEP, VARIABLES
from environments.cartpole.scene import picture
from environments.episodes import as_action, learn
from environments.game import Bars, Curve, Game, Gauge, Pace, Reading
from environments.scene import Scene, Text

_REAL_TIME = 1 / SECONDS_PER_STEP
_HAND_PACE = _REAL_TIME / 6  # nobody can balance it in real time
_FOREVER = 10**12


class CartPoleGame(Game):
    title = "CartPole"
    help = (
        ("T", "train fast / watch"),
        ("G", "greedy / learning"),
        ("H", "balance by hand"),
        ("← →", "push (by hand)"),
        ("+ −", "faster, slower"),
        ("Space", "pause"),
        ("N", "one step"),
        ("X", "forget the table"),
    )

    def __init__(self, agent: Any) -> None:
        self.agent = agent
        self.random = Random()
        self.mode = "learning"
        self.pace = Pace(_REAL_TIME)
        self.pushing: int | None = None
        self._forget()

    def _forget(self) -> None:
        self.q = self.agent.new_table()
        self.lengths: list[int] = []
        self._begin()

    def _begin(self) -> None:
        self.observation = CARTPOLE.start(self.random)
        self.last_length = getattr(self, "steps", 0)
        self.steps = 0
        self.action: int | None = None
        self._tapped: int | None = None  # kept for the next step, since a tap can fall between two
        self._script: Iterator[tuple[Any, int]] | None = None

    def _learn_one_episode(self) -> list[tuple[Any, int]]:
        """Learn an episode with the grader's own loop, and return it for showing."""
        shown: list[tuple[Any, int]] = []

        def step(observation: Any, action: int) -> tuple[Any, float, bool]:
            outcome = CARTPOLE.step(observation, action)
            shown.append((outcome[0], action))
            return outcome

        world = replace(CARTPOLE, step=step)
        learning = learn(
            world,
            self.agent,
            self.q,
            starts=self.random,
            budget=_FOREVER,
            log=bytearray(),
            first_episode=len(self.lengths),
        )
        self.lengths.append(next(learning))
        return shown

    def _step(self) -> None:
        if self.mode == "learning":
            self._script = self._script or iter(self._learn_one_episode())
            if (moment := next(self._script, None)) is None:
                return self._begin()
            self.observation, self.action = moment
            self.steps += 1
            return None
        if self.mode == "greedy":
            choice = self.agent.select(self.q, self.agent.discretize(self.observation))
            self.action = as_action(choice, CARTPOLE.actions, "select")
        elif self._is_waiting:
            return None
        else:
            # The cart is always pushed; with no key held, alternate pushes cancel out.
            push = self.pushing if self._tapped is None else self._tapped
            self._tapped = None
            self.action = self.steps % 2 if push is None else push
        self.observation, _, terminated = CARTPOLE.step(self.observation, self.action)
        self.steps += 1
        return self._begin() if terminated or self.steps == CARTPOLE.max_steps else None

    @property
    def _is_waiting(self) -> bool:
        return self.mode == "by hand" and self.steps == 0 and self.pushing is None and self._tapped is None

    def advance(self, seconds: float) -> None:
        if self.hurried:
            until = time.monotonic() + 0.08
            while time.monotonic() < until:
                self.observation, self.action = self._learn_one_episode()[-1]
            return
        for _ in range(self.pace.steps(seconds)):
            self._step()

    def _switch(self, mode: str, *, hurried: bool = False) -> None:
        self.mode = mode
        self.hurried = hurried
        self.pace = Pace(_HAND_PACE if mode == "by hand" else _REAL_TIME)
        self._begin()

    def press(self, key: str) -> None:
        match key:
            case "t":
                self._switch("learning", hurried=not self.hurried)
            case "g" | "h":
                mode = "greedy" if key == "g" else "by hand"
                self._switch("learning" if self.mode == mode else mode)
            case "left" | "right":
                self.pushing = self._tapped = ACTIONS.index(key)
            case "+" | "=" | "[+]":
                self.pace.per_second = min(self.pace.per_second * 2, 64 * _REAL_TIME)
            case "-" | "[-]":
                self.pace.per_second = max(self.pace.per_second / 2, 1)
            case "space":
                self.paused = not self.paused
            case "n":
                self.paused = True
                self._step()
            case "x":
                self._forget()

    def release(self, key: str) -> None:
        if self.pushing is not None and key == ACTIONS[self.pushing]:
            self.pushing = None

    def scene(self) -> Scene:
        scene = picture(self.observation, self.action)
        if self._is_waiting:
            scene.shapes.append(
                Text((scene.width / 2, 40), "Press ← or → to start. Tap or hold to push.", 20, "#1d2633")
            )
        return scene

    def gauges(self) -> list[Gauge]:
        state = self.agent.discretize(self.observation)
        episode = len(self.lengths)
        values = [self._value(state, action) for action in range(CARTPOLE.actions)]
        left, right = (value or 0.0 for value in values)
        best = None if left == right else int(right > left)
        return [
            Reading("step", f"{self.steps} (last time {self.last_length})"),
            *(Reading(name, f"{value:+.3f}") for name, value in zip(VARIABLES, self.observation, strict=True)),
            Reading("state", str(state)),
            Reading("α", f"{self.agent.learning_rate(episode):.3f}"),
            Reading("ε", f"{self.agent.exploration_rate(episode):.3f}"),
            Bars("Q-values of this state", list(zip(ACTIONS, values, strict=True)), best),
            Curve("episode length", self.lengths),
        ]

    def _value(self, state: Any, action: int) -> float | None:
        try:
            return float(self.q[state][action])
        except KeyError:
            return None

    def status(self) -> str:
        mode = "training fast" if self.hurried else self.mode
        return f"{mode.capitalize()} · {len(self.lengths)} episodes learnt"
