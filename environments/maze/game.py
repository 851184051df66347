"""The maze editor: draw a maze, and watch the robot learn it."""

import math
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from environments.agents import known_values
from environments.display.buttons import Button, key_at
from environments.episodes import as_action, learn
from environments.error_hints import tracing_select
from environments.game import Bars, Curve, Game, Gauge, Pace, Reading
from environments.maze import editing, files, maps, scene, toolbar
from environments.maze.agent import HEARTS_UNSEEN, agent_in, misses_hearts
from environments.maze.generating import inverted
from environments.maze.physics import ACTIONS, MOVES, Maze, Observation, Position
from environments.maze.solving import best_route, follow
from environments.scene import Line, Point, Scene, box, placed

_AREA = (toolbar.SIDE, toolbar.TOP, toolbar.WIDTH, toolbar.HEIGHT - toolbar.FOOT)
_SECONDS_TO_LEARN = 5  # if the machine keeps up: slow enough to see the values spread
_STEPS_PER_SECOND = 5
_LEFT, _RIGHT, _WHEEL_UP, _WHEEL_DOWN = 1, 3, 4, 5
_HINT = "Click or drag to place an object, and right-click to remove it. Click a number to type a new one."


class MazeGame(Game):
    title = "Maze"
    help = (
        ("1–6", "pick an object"),
        ("L", "learn / stop"),
        ("R", "reset learning"),
        ("E", "exploit"),
        ("V", "values and policy"),
        ("I", "negate the rewards"),
        ("+ − 0", "zoom, fit"),
        ("Arrows", "move the view"),
        ("S", "save"),
        ("O", "load"),
    )

    def __init__(self, functions: Any, maze: Maze, file: Path) -> None:
        self._functions = functions
        self._file = file
        self._random = Random()
        self.maze = maze
        self.tool = "wall"
        self.notice = _HINT
        self._zoom = 1.0
        self._shift = (0.0, 0.0)
        self._shows_values = True
        self._typing: tuple[str, str] | None = None
        self._pointer: Position | None = None
        self._forget()

    def _forget(self) -> None:
        self.episodes = 0
        self._agent = None
        self._best: float | None = None
        self._returns: list[float] = []
        self._needed: int | None = None  # episodes, until the greedy route was first the best
        self._learnt: dict[Position, tuple[float, int]] = {}
        self._switch("Editing")

    def _switch(self, mode: str) -> None:
        self.mode = mode
        self.paused = False
        self.observation = self.maze.beginning
        self._trail = [self.maze.start]
        self._pace = Pace(self.maze.episodes / _SECONDS_TO_LEARN if mode == "Learning" else _STEPS_PER_SECOND)

    @property
    def agent(self) -> Any:
        self._agent = self._agent or tracing_select(agent_in(self.maze, self._functions), len(ACTIONS))
        return self._agent

    def _greedy(self, observation: Observation) -> int:
        return as_action(self.agent.select(self.agent.q, self.agent.discretize(observation)), len(ACTIONS), "select")

    def advance(self, seconds: float) -> None:
        steps = self._pace.steps(seconds)
        if self.mode == "Learning":
            self._learn(min(steps, self.maze.episodes - self.episodes))
        for _ in range(steps):
            if self.mode == "Exploiting":
                self.observation, _, terminated = self.maze.step(self.observation, self._greedy(self.observation))
                self._trail = [*self._trail[-200:], self.observation[0]]
                if terminated:
                    self.mode = "At the exit" if self.observation[0] in self.maze.exits else "On a hazard"

    def _learn(self, episodes: int) -> None:
        agent = self.agent
        until = time.monotonic() + 0.08
        learning = learn(
            self.maze.practice,
            agent,
            agent.q,
            starts=self._random,
            budget=10**12,
            log=bytearray(),
            first_episode=self.episodes,
        )
        while episodes > 0 and time.monotonic() < until:
            next(learning)
            self.episodes = self.episodes + 1
            episodes = episodes - 1
        self._best = best_route(self.maze).value if self._best is None else self._best
        self._returns.append(follow(self.maze, self._greedy).value)
        if self._needed is None and self._is_best:
            self._needed = self.episodes
        if self.episodes >= self.maze.episodes:
            self.mode, self.notice = self._verdict()

    def _verdict(self) -> tuple[str, str]:
        if self._is_best:
            return "Learnt", "Exploit shows the route."
        advice = "This is not the best route. Exploit shows it. To learn on, raise the most episodes."
        return "Out of episodes", HEARTS_UNSEEN if misses_hearts(self.maze, self.agent) else advice

    @property
    def _is_best(self) -> bool:
        return self._best is not None and bool(self._returns) and self._returns[-1] >= self._best - 1e-6

    def _change(self, maze: Maze) -> None:
        """What was learnt belongs to one maze, so any change but the episodes resets it."""
        is_another = replace(maze, episodes=self.maze.episodes) != self.maze
        self.maze = maze
        self.notice = _HINT
        if is_another:
            self._forget()

    def press(self, key: str) -> None:
        try:
            self._command(key.strip("[]")) if self._typing is None else self._type(key.strip("[]"), *self._typing)
        except (maps.MapError, OSError) as error:
            self.notice = f"Refused: {error}"

    def _type(self, key: str, name: str, text: str) -> None:
        if key == "backspace":
            self._typing = name, text[:-1]
        elif key in ("return", "enter"):
            self._typing = None
            self._change(editing.with_value(self.maze, name, text) if text else self.maze)
        elif len(key) == 1 and key in "0123456789.-" and len(text) < 7:
            self._typing = name, text + key

    def _command(self, key: str) -> None:
        match key.split():
            case ["1" | "2" | "3" | "4" | "5" | "6"]:
                self.tool = toolbar.OBJECTS[int(key) - 1]
            case ["l" | "e"]:
                mode = "Learning" if key == "l" else "Exploiting"
                self._switch("Editing" if self.mode == mode else mode)
            case ["r"]:
                self._forget()
            case ["v"]:
                self._shows_values = not self._shows_values
            case ["i"]:
                self._change(inverted(self.maze))
            case ["+" | "=" | "-"]:
                self._zoom_by(0.8 if key == "-" else 1.25)
            case ["0"]:
                self._zoom = 1.0
                self._shift = (0.0, 0.0)
            case ["up" | "right" | "down" | "left"]:
                down, right = MOVES[ACTIONS.index(key)]
                self._shift = self._shift[0] - 60 * right, self._shift[1] - 60 * down
            case ["s"]:
                self._file.write_text(maps.written(self.maze), encoding="utf-8")
                self.notice = f"Saved {self._file}"
            case ["o"]:
                self._change(files.load(self._file))
                self.notice = f"Loaded {self._file}"
            case ["type", name]:
                self._typing = (name, "")
                self.notice = "Type a number, and press Enter."
            case ["less" | "more" as way, name]:
                change = (500 if name == "episodes" else 1) * (1 if way == "more" else -1)
                self._change(editing.with_value(self.maze, name, f"{editing.value_of(self.maze, name) + change:.7g}"))

    def _zoom_by(self, factor: float) -> None:
        if 0.3 < self._zoom * factor < 8:
            self._zoom = self._zoom * factor
            self._shift = (self._shift[0] * factor, self._shift[1] * factor)

    def click(self, at: Point, button: int) -> None:
        if self._typing:
            self.press("return")
        if button in (_WHEEL_UP, _WHEEL_DOWN):
            self.press("+" if button == _WHEEL_UP else "-")
        elif button == _LEFT and (key := key_at(self._buttons(), at)):
            self.press(key)
        else:
            self.drag(at, button)

    def drag(self, at: Point, button: int) -> None:
        left, top, right, bottom = _AREA
        self._pointer = self._view().position(at) if left < at[0] < right and top < at[1] < bottom else None
        if self._pointer and button in (_LEFT, _RIGHT):
            try:
                self._change(editing.with_object(self.maze, self.tool if button == _LEFT else "floor", self._pointer))
            except maps.MapError as error:
                self.notice = f"Refused: {error}"

    def _view(self) -> scene.View:
        left, top, right, bottom = _AREA
        centre = (left + right) / 2 + self._shift[0], (top + bottom) / 2 + self._shift[1]
        return scene.View.fitting(self.maze, centre, right - left - 24, bottom - top - 24, self._zoom)

    def _buttons(self) -> list[Button]:
        on = {"l": self.mode == "Learning", "e": self.mode == "Exploiting", "v": self._shows_values}
        lit = {str(toolbar.OBJECTS.index(self.tool) + 1), *(key for key, is_on in on.items() if is_on)}
        return toolbar.buttons(self.maze, lit, self._typing)

    def scene(self) -> Scene:
        maze = self.maze
        view = self._view()
        learnt = self._learnt if self._shows_values else {}
        shapes = scene.pieces(maze, view, self.observation, [] if learnt else self._trail)  # it would cross the numbers
        shapes += scene.policy(view, {cell: best for cell, best in learnt.items() if cell != self.observation[0]})
        if self._pointer and 0 <= self._pointer[0] < maze.height and 0 <= self._pointer[1] < maze.width:
            frame = placed(box(-0.5, -0.5, 0.5, 0.5), view.centre(self._pointer), scale=view.cell)
            shapes.append(Line([*frame, frame[0]], 2, "#f0a020"))
        shapes += toolbar.shapes(self._buttons(), self._file.name, self.notice)
        return Scene(toolbar.WIDTH, toolbar.HEIGHT, scene.BACKGROUND, scene.grid(maze, view, learnt), shapes)

    def _values(self, observation: Observation) -> list[float | None]:
        return known_values(self.agent.q, self.agent.discretize(observation), len(ACTIONS))

    def _look_at_table(self) -> None:
        """The values for the hearts that the robot has left. Student code runs here, where errors are caught."""
        maze = self.maze
        hearts = self.observation[1]
        self._learnt = {}
        taken = (
            maze.walls | maze.hazards | maze.exits | {h for h, left in zip(maze.hearts, hearts, strict=True) if left}
        )
        for position in ((row, column) for row in range(maze.height) for column in range(maze.width)):
            values = [] if position in taken else self._values((position, hearts))
            if any(values) and all(math.isfinite(value or 0) for value in values):
                self._learnt[position] = max(value or 0.0 for value in values), self._greedy((position, hearts))

    def gauges(self) -> list[Gauge]:
        maze = self.maze
        counted = "–"
        values = [None] * len(ACTIONS)
        with suppress(AttributeError, NotImplementedError):
            counted = str(self._functions.state_count(maze))
        if self.episodes:
            self._look_at_table()
        row = self._values(self.observation) if self.episodes and self.observation[0] in self._learnt else values
        best = self._learnt.get(self.observation[0], (0, None))[1]
        return [
            Reading("states", f"{maze.states:,}"),
            Reading("or, counting walls", f"{maze.height * maze.width << len(maze.hearts):,}"),
            Reading("your state_count", counted),
            Reading("hearts left", f"{sum(self.observation[1])} of {len(maze.hearts)}"),
            Reading("best possible return", "–" if self._best is None else f"{self._best:.4g}"),
            Reading("episodes to first reach it", "–" if self._needed is None else f"{self._needed:,}"),
            Bars("Q-values where the robot is", list(zip(ACTIONS, row, strict=True)), best),
            Curve("greedy return", self._returns),
        ]

    def status(self) -> str:
        status = f"{self.mode} · {self.maze.states:,} states · {self.episodes:,} episodes"
        return f"{status} · optimal" if self._is_best else status
