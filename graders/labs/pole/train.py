"""`bellmark train pole`."""

from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer
from typer import Argument, Context, Option

from environments.pole.physics import EVALUATION_GAMES
from graders.errors import unknown
from graders.grading.experiment import Run
from graders.grading.work import Work
from graders.interactive.terminal import console
from graders.interactive.training import Progress, Training, write_csv
from graders.labs.pole.experiment import evaluations
from graders.text.untrusted import plain
from reports.figures import Chart, Series, Table

_INTERRUPTED = 130


def train(
    context: Context,
    path: Annotated[Path, Argument(help="Your folder.")] = Path(),
    design: Annotated[list[str] | None, Option(help="Train just this one of your DESIGNS. Can be repeated.")] = None,
    runs: Annotated[int, Option(min=1, help="Training runs for each design.")] = 3,
    games: Annotated[int, Option(min=1, help="Training games in a run.")] = 100_000,
    every: Annotated[int, Option(min=1, help="Training games between evaluations.")] = 1000,
    seed: Annotated[int, Option(help="Change it for other runs.")] = 0,
    out: Annotated[Path, Option(help="The folder for the chart and data.")] = Path("training"),
) -> None:
    """Train each of your designs several times, and draw them in one chart. Ctrl-C keeps the results so far."""
    training = Training(context.obj, "learning", [path], out, seed)
    names = training.ask(
        lambda work: [plain(name, 60) for name in work.session.call("design_names", returns=list[str])]
    )
    if strange := [name for name in design or () if name not in names]:
        raise unknown("design", strange[0], names)
    # Every design gets its first run before any gets its second, so an interrupted experiment can still compare them.
    plan = [(name, Run(0.0, [])) for _ in range(runs) for name in dict.fromkeys(design or names)]

    def run(work: Work, version: str, index: int, progress: Progress) -> None:
        name, result = plan[index]
        for point in evaluations(work, games, every, EVALUATION_GAMES, design=names.index(name), progress=progress):
            result.curve.append(point)

    try:
        training.run(run, len(plan), games)
    except KeyboardInterrupt:
        console.print("Interrupted. The evaluations so far are kept.")
        raise typer.Exit(_INTERRUPTED) from None
    finally:
        _write(training, [(name, result) for name, result in plan if result.curve])


def _write(training: Training, results: list[tuple[str, Run]]) -> None:
    if not results:
        return
    groups = {name: [run for other, run in results if other == name] for name, _ in results}
    rows = [[name, n, *point] for name, runs in groups.items() for n, run in enumerate(runs) for point in run.curve]
    write_csv(training.file("evaluations.csv"), ["design", "run", "games", "steps"], rows)
    summary = Table("Steps survived in greedy games", ["design", "games in each run", "last", "mean", "best"], [])
    for name, runs in groups.items():
        curves = [[steps for _, steps in run.curve] for run in runs]
        figures = [fmean(map(of, curves)) for of in (lambda curve: curve[-1], fmean, max)]
        played = ", ".join(f"{run.curve[-1][0]:,.0f}" for run in runs)
        summary.rows.append([name, played, *(f"{figure:.0f}" for figure in figures)])
    training.show([_chart(groups), summary])
    training.finish()


def _chart(groups: dict[str, list[Run]]) -> Chart:
    """Each evaluation is averaged over the runs that reached it, so an interrupted run is not drawn on."""
    series = []
    for colour, (name, runs) in enumerate(groups.items()):
        games = [played for played, _ in max((run.curve for run in runs), key=len)]
        steps = [[run.curve[index][1] for run in runs if index < len(run.curve)] for index in range(len(games))]
        series += [
            Series("band", games, list(map(min, steps)), colour=colour, top=list(map(max, steps))),
            Series("line" if games[1:] else "dots", games, list(map(fmean, steps)), name, colour),
        ]
    return Chart("Learning curve", "training games", "greedy steps: mean and range of the runs", series)
