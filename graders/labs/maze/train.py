"""`bellmark train maze`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from graders.grading.experiment import Run
from graders.grading.work import Evidence, Work
from graders.interactive.training import Training
from graders.labs.maze.experiment import generated_trials, inspection, summed_up
from graders.labs.maze.maps import read_map
from graders.labs.maze.own_map import train_on


def train(
    context: Context,
    paths: Annotated[list[Path] | None, Argument(help="Your folder, or several versions to compare.")] = None,
    map_file: Annotated[Path | None, Option("--map", help="Your own maze: how many episodes does it need?")] = None,
    runs: Annotated[int, Option(min=1, help="Training runs for each version.")] = 8,
    seed: Annotated[int, Option(help="Change it for other runs.")] = 0,
    out: Annotated[Path, Option(help="The folder for the chart and data.")] = Path("training"),
) -> None:
    """Train in generated mazes or your own, and compare the greedy route with the best possible."""
    maze = read_map(map_file) if map_file else None
    training = Training(context.obj, "learning", paths or [Path()], out, seed)
    if maze:
        train_on(maze, training, runs)
        return
    budget = training.learning.budget

    def run(work: Work, closely: bool) -> tuple[Run, list[Evidence]]:
        trials = generated_trials(work.seed)
        for trial in trials:
            trial.train(work, budget)
        result = summed_up(trials, budget)
        return result, list(inspection(work, trials, budget, struggling=result.value < 100)) if closely else []

    training.compare(run, runs)
