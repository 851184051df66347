"""`bellmark train duel`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from graders.grading.experiment import Run
from graders.grading.work import Evidence, Work
from graders.interactive.training import Training, write_csv
from graders.labs.duel import experiment
from graders.labs.duel.inspection import SELF_PLAY, TACTICS, inspection
from reports.figures import Table

_FILES = {TACTICS: "best-actions.csv", SELF_PLAY: "self-play.csv"}


def train(
    context: Context,
    paths: Annotated[list[Path] | None, Argument(help="Your folder, or several versions to compare.")] = None,
    runs: Annotated[int, Option(min=1, help="Training runs for each version.")] = 8,
    bouts: Annotated[int | None, Option(min=10, max=100_000, help="Bouts in a run. The default is as graded.")] = None,
    seed: Annotated[int, Option(help="Change it for other runs.")] = 0,
    out: Annotated[Path, Option(help="The folder for the chart and data.")] = Path("training"),
) -> None:
    """Train by self-play, and draw how the score against the panel grows."""
    training = Training(context.obj, "learning", paths or [Path()], out, seed)

    def run(work: Work, closely: bool) -> tuple[Run, list[Evidence]]:
        result = Run(0.0, [])
        policy = experiment.train(work, result, bouts or training.learning.budget, watching=closely, early=True)
        struggling = result.value < training.learning.full_marks
        evidence = list(inspection(work, policy, struggling=struggling)) if closely else []
        version = next(name for name, job in training.jobs.items() if job.submission is work.submission)
        for table in (item for item in evidence if isinstance(item, Table) and item.title in _FILES):
            write_csv(training.file(_FILES[table.title], version), table.header, table.rows)
        return result, evidence

    training.compare(run, runs)
