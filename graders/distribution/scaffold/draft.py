"""The files of a new lab, for one environment."""

import ast
import keyword
import runpy
import warnings
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from gymnasium.spaces import Box
from jinja2 import Environment, PackageLoader, StrictUndefined

from graders.author import Task
from graders.author.gymnasium_world import Source
from graders.errors import UserError
from graders.storage import write_whole
from reports.calibration import Step

_LONGER = 5
_MOST_CELLS, _MOST_BINS = 4200, 12
_BINS_FOR_RANDOM_PLAY = 6  # any more go beyond its range, where good play may lead

# The handout is itself a template, so these have other brackets.
_TEMPLATES = Environment(
    "<%",
    "%>",
    "<<",
    ">>",
    loader=PackageLoader("graders.distribution.scaffold"),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


@dataclass
class Draft:
    name: str
    env: str  # an id, or FILE.py:NAME
    options: list[str]  # each KEY=VALUE
    rule: str

    def __post_init__(self) -> None:
        file, _, self._maker = self.env.rpartition(":")
        if self.env.endswith(".py"):
            raise UserError(f"Name the class or function too, as in --env {self.env}:MyEnv.")
        self._file = Path(file) if file.endswith(".py") else None
        self._options = dict(map(_option, self.options))
        with warnings.catch_warnings(action="ignore"):  # Gymnasium warns of what its errors then say
            self.world = Task(self._source(), rule=self.rule, **self._options).world
            if self.world.spec and not file:  # with its version, which must not change under a course
                self.env = self.world.spec.id
                self.world = Task(self.env, rule=self.rule, **self._options).world

    def with_longer_episodes(self) -> "Draft | None":
        """None if the author has chosen their length."""
        if {"max_steps", "max_episode_steps"} & self._options.keys():
            return None
        return replace(self, options=[*self.options, f"max_steps={_LONGER * self.world.max_steps}"])

    def _source(self) -> Source:
        if not self._file:
            return self.env
        if not self._file.is_file():
            raise UserError(f"{self._file} does not exist.")
        try:
            maker: Source | None = runpy.run_path(str(self._file)).get(self._maker)
        except ImportError as error:
            raise UserError(f"{self._file} goes into the lab by itself, and cannot be imported so: {error}") from None
        if not callable(maker):
            raise UserError(f"{self._file} has no class or function called {self._maker}.")
        return maker

    def write(
        self, folder: Path, budget: int, thresholds: list[Step], remark: str = "", *, learns: bool = True
    ) -> None:
        """`remark` says where the thresholds come from. Unless the reference `learns`, only the rules are graded."""
        source = self._maker if self._file else f'"{self.env}"'
        arguments = [source, *(f"{key}={value!r}" for key, value in self._options.items()), f'rule="{self.rule}"']
        facts = {
            "name": self.name,
            "world": self.world,
            "sarsa": self.rule == "sarsa",
            "rule": "SARSA" if self.rule == "sarsa" else "Q-learning",
            "maker": self._maker if self._file else "",
            "arguments": ", ".join(arguments),
            "options": ", ".join(f"`{option}`" for option in self.options if not option.startswith("max_steps=")),
            "ranges": self._ranges(),
            "spans": self._spans(),
            "bins": self._bins(),
            "budget": budget,
            "thresholds": thresholds,
            "remark": remark,
            "learns": learns,
        }
        for template in _TEMPLATES.list_templates(["jinja"]):
            text = _TEMPLATES.get_template(template).render(facts)
            write_whole(folder / template.removesuffix(".jinja"), text, private=False)
        if self._file:
            write_whole(folder / "environment.py", self._file.read_bytes(), private=False)

    def _ranges(self, stretch: float = 1, within: object = None) -> list[tuple[float, float] | None]:
        """For each continuous reading, where random play spends its time. Empty if there is none."""
        if not any(self.world.continuous):
            return []
        low, high = np.percentile(self.world.random_play, (1, 99), axis=0)
        beyond = (stretch - 1) * (high - low) / 2
        bounds = (within.low.ravel(), within.high.ravel()) if isinstance(within, Box) else (None, None)
        ends = zip(*np.clip([low - beyond, high + beyond], *bounds), strict=True)
        return [_rounded(*pair) if flag else None for flag, pair in zip(self.world.continuous, ends, strict=True)]

    def _spans(self) -> list[tuple[float, float] | None]:
        """What the reference's bins cover. Good play leads beyond the range of random play."""
        if self._bins() >= _BINS_FOR_RANDOM_PLAY:
            return self._ranges(self._bins() / _BINS_FOR_RANDOM_PLAY)
        return self._ranges(2, within=self.world.space)

    def _bins(self) -> int:
        """An even number, so that 0 is an edge of a range around it."""
        readings = max(1, sum(self.world.continuous))
        return min(_MOST_BINS, max(2, int(_MOST_CELLS ** (1 / readings)) // 2 * 2))


def _rounded(low: float, high: float) -> tuple[float, float]:
    if low < 0 < high and 0.5 < -low / high < 2:
        low, high = (low - high) / 2, (high - low) / 2
    if low == high:
        low, high = low - 1, high + 1
    digits = 1 - int(np.floor(np.log10(high - low)))
    return round(float(low), digits), round(float(high), digits)


def _option(text: str) -> tuple[str, Any]:
    key, equals, written = text.partition("=")
    try:
        value = ast.literal_eval(repr(yaml.safe_load(written)))  # it has to stand in checks.py
    except (yaml.YAMLError, ValueError):
        equals = ""
    if not equals or not key.isidentifier() or keyword.iskeyword(key) or key in ("environment", "rule"):
        raise UserError(f"--option takes KEY=VALUE for the environment, such as is_slippery=false, not '{text}'.")
    return key, value
