"""`bellmark train maze --map`. A student's map earns no points, so it reports how long learning took."""

import math
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from environments.maze.maps import written
from environments.maze.physics import Maze
from graders.grading.curves import learning_chart
from graders.grading.experiment import Run
from graders.grading.work import Evidence, Work
from graders.interactive.training import Progress, Training, write_csv
from graders.labs.maze.experiment import Trial, inspection, stages
from graders.rules.poor_learning import Watched
from reports.figures import Table

_MOST_COUNTED = 250_000  # the record of more episodes would not fit into one message


class _Trained(NamedTuple):
    run: Run
    episodes: int | None  # until the greedy route was first the best
    evidence: list[Evidence]


def train_on(maze: Maze, training: Training, runs: int) -> None:
    budget = maze.episodes * maze.practice.max_steps

    def run(work: Work, version: str, index: int, progress: Progress) -> _Trained:
        trial, curve, episodes = Trial("your map", maze), [], None
        work.session.run("begin", written(maze), work.seed, budget, False, True)
        for steps in _checkpoints(maze, budget):
            trial.follow_policy(work, steps)
            curve.append((float(steps), trial.share()))
            if trial.share() == 100:
                episodes = _episodes(work, maze, steps)
                break
        evidence = list(inspection(work, [trial], budget, struggling=episodes is None)) if index == 0 else []
        progress(1)
        return _Trained(Run(trial.share(), curve), episodes, evidence)

    results = training.run(run, runs, 1)
    caption = "Until the route is first the best. A dash means never."
    summary = Table("Episodes needed", ["version", "episodes in each run", "median"], [], caption)
    for version, trained in results.items():
        training.write_curves(version, [one.run for one in trained])
        training.show(trained[0].evidence, version)
        needed = [one.episodes for one in trained]
        rows = [[index, len(maze.hearts), maze.states, count] for index, count in enumerate(needed)]
        write_csv(training.file("episodes-needed.csv", version), ["run", "hearts", "states", "episodes"], rows)
        middle = median(math.inf if count is None else count for count in needed)
        each = ", ".join("–" if count is None else str(count) for count in needed)
        summary.rows.append([version, each, f"{middle:.0f}" if middle < math.inf else "–"])
    chart = learning_chart(training.learning, {name: [one.run for one in trained] for name, trained in results.items()})
    training.show([replace(chart, x_label="training steps", marks=[]), summary])
    training.finish()


def _episodes(work: Work, maze: Maze, steps: int) -> int:
    """Exact, except after so many steps that it has to be worked out from the longest that an episode lasts."""
    fewest = steps // maze.practice.max_steps
    return fewest if 2 * fewest > _MOST_COUNTED else len(work.session.call("watched", returns=Watched).episodes)


def _checkpoints(maze: Maze, budget: int) -> list[int]:
    """A tenth apart, so that small mazes and large ones are measured equally well."""
    steps, found = max(maze.practice.max_steps, len(maze.situations) // 10), set(stages(budget))
    while steps < budget:
        found.add(steps)
        steps += steps // 10
    return sorted(found)
