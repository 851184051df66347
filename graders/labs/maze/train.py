"""What `bellmark train maze` adds to the usual: on a student's own map, how long learning takes."""

import math
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Annotated

from msgspec import structs
from typer import Option

from graders.author import Plan, Run, Student
from graders.author.commands import NewRun, Output, Runs, Train
from graders.author.figures import TableFigure

from .experiment import Navigating
from .maps import read_map
from .trials import Trial, trial

_MOST_COUNTED = 250_000  # the record of more episodes would not fit into one message


class OnOwnMap(Navigating):
    def __init__(self, own: Trial, student: Student, plan: Plan) -> None:
        budget = own.maze.episodes * own.maze.practice.max_steps
        super().__init__(student, replace(plan, budget=budget, watching=True), [own])
        self.maze = own.maze
        self.episodes_needed: int | None = None  # until the greedy route was first the best

    def checkpoints(self) -> list[int]:
        """A tenth apart, so that small mazes and large ones are measured equally well."""
        found = set(super().checkpoints())
        steps = max(self.maze.practice.max_steps, len(self.maze.situations) // 10)
        while steps < self.plan.budget:
            found.add(steps)
            steps += steps // 10
        return sorted(found)

    def test(self, *, final: bool) -> float:
        share = super().test(final=final)
        if share == 100:
            self.episodes_needed = self._episodes_so_far()
        return share

    def result(self) -> Run:
        return Run(self.tests[-1][1], self.tests)

    def _episodes_so_far(self) -> int:
        """Exact, except after so many steps that it has to be worked out from the longest that an episode lasts."""
        fewest = self.spent // self.maze.practice.max_steps
        if 2 * fewest > _MOST_COUNTED:
            return fewest
        return len(self.learner.watched().episodes)


@dataclass
class TrainMaze(Train[Navigating]):
    """Train in generated mazes or your own, and compare the greedy route with the best possible."""

    runs: Runs = 8
    map_file: Annotated[Path | None, Option("--map", help="Your own maze: how many episodes does it need?")] = None

    def versions(self, name: str, student: Student) -> dict[str, NewRun[Navigating]]:
        if self.map_file:
            return {name: partial(OnOwnMap, trial("your map", read_map(self.map_file)))}
        return {name: Navigating}

    def report(self, versions: dict[str, list[Navigating]], output: Output) -> None:
        if not self.map_file:
            super().report(versions, output)
            return
        caption = "Until the route is first the best. A dash means never."
        summary = TableFigure("Episodes needed", ["version", "episodes in each run", "median"], [], caption)
        for version, runs in versions.items():
            self.write_curves(runs, output.of(version))
            maze = runs[0].trials[0].maze
            needed = [run.episodes_needed for run in runs if isinstance(run, OnOwnMap)]
            rows = [[number, len(maze.hearts), maze.states, count] for number, count in enumerate(needed)]
            output.of(version).write_csv("episodes-needed.csv", ["run", "hearts", "states", "episodes"], rows)
            middle = median(math.inf if count is None else count for count in needed)
            each = ", ".join("–" if count is None else str(count) for count in needed)
            summary.rows.append([version, each, f"{middle:.0f}" if middle < math.inf else "–"])
        output.show(structs.replace(self.chart(versions), x_label="training steps", marks=[]), summary)


train = TrainMaze
