"""The `train` command as a lab sees it: its options, and the steps that a lab may add to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

from typer import Argument, Option

from graders.config.settings import Learning
from graders.engine import scoring
from graders.engine.curves import learning_chart
from graders.engine.experiment import Experiment, Plan, Run
from graders.engine.student import Student
from graders.interactive.training_output import Output
from reports.figures import Chart, TableFigure

E = TypeVar("E", bound=Experiment[Any])
NewRun = Callable[[Student, Plan], E]

BUDGET_HELP = "The length of a run. The default is the graded budget."
Runs = Annotated[int, Option(min=1, help="Training runs for each version.")]


@dataclass
class Train(Generic[E]):
    """Train for the whole budget, and write the learning curves."""

    # Each field is an option. A lab's train.py may name a subclass with more.
    paths: Annotated[list[Path] | None, Argument(help="Your folder, or several versions to compare.")] = None
    runs: Runs = 4
    budget: Annotated[int | None, Option("--steps", min=500, help=BUDGET_HELP)] = None
    seed: Annotated[int, Option(help="Change it for other runs.")] = 0
    out: Annotated[Path | None, Option(help="The folder for charts and data. The default is training.")] = None

    def check(self) -> str | None:
        """The id of the learning check to train for. None stands for the lab's first."""
        return None

    def folder(self) -> Path:
        return self.out or Path("training")

    def versions(self, name: str, student: Student) -> dict[str, NewRun[E]]:
        """What to compare of the code called `name`: for each version, how to make a run."""
        return {name: student.lab.code_of(student.check.id)}

    def look_closely(self, run: E, output: Output) -> None:
        """Called for each version's first run, while its learner is still there."""
        output.show(*run.inspect(struggling=run.student.learning.share(run.result().value) < 1))

    def report(self, versions: dict[str, list[E]], output: Output) -> None:
        """Called at the end, with every run."""
        learning = _learning_of(versions)
        title = f"{learning.measure.capitalize()} ({learning.unit})"
        summary = TableFigure(title, ["version", "each run", "share of the learning points"], [])
        for version, runs in versions.items():
            self.write_curves(runs, output.of(version))
            summary.rows.append([version, *self.summary(runs)])
        if all(run.trains for runs in versions.values() for run in runs):
            output.show(self.chart(versions))
        output.show(summary)

    def write_curves(self, runs: Sequence[E], output: Output) -> None:
        learning = runs[0].student.learning
        rows = [[number, int(spent), value] for number, run in enumerate(runs) for spent, value in run.result().curve]
        output.write_csv("curves.csv", ["run", learning.budget_unit, learning.measure], rows)

    def chart(self, versions: dict[str, list[E]]) -> Chart:
        results = {version: [run.result() for run in runs] for version, runs in versions.items()}
        return learning_chart(_learning_of(versions), results)

    def summary(self, runs: Sequence[E]) -> list[str]:
        return summary_cells(runs[0].student.learning, [run.result() for run in runs])


@dataclass
class TrainAnyCheck(Train[Any]):
    """Train for the whole budget, and write the learning curves."""

    # For a lab without a train.py. It may have several learning checks, and count its budgets in episodes.
    budget: Annotated[int | None, Option("--budget", "--steps", min=1, help=BUDGET_HELP)] = None
    only: Annotated[str | None, Option(metavar="ID", help="The learning check. The default is the first.")] = None

    def check(self) -> str | None:
        return self.only


def summary_cells(learning: Learning, results: Sequence[Run]) -> list[str]:
    """Each run's value, and the share of the points that they would earn."""
    share = scoring.interquartile_mean([learning.share(run.value) for run in results])
    return [", ".join(f"{run.value:.3g}" for run in results), f"about {share:.0%}"]


def _learning_of(versions: dict[str, list[E]]) -> Learning:
    return next(iter(versions.values()))[0].student.learning
