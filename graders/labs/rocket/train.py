"""What `bellmark train rocket` adds to the usual."""

from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from statistics import fmean
from typing import Annotated

from typer import Option

from environments.rocket.flights import COUNTED_CHECKPOINTS, TRAINING_TICKS
from graders.author import Student
from graders.author.commands import BUDGET_HELP, NewRun, Output, Train
from graders.author.figures import Chart, Series, TableFigure

from .experiment import Hovering, StayingUpright
from .flying import Flying

_TICKS_PER_POINT = 10_000
_ABOUT_EXPLORATION = (
    "Which version wins can depend on your reward. Look at its sign in convergence.png, and at what select_action "
    "makes of an untried action. Then add or subtract a constant, so that the sign changes, and train again."
)


class Task(StrEnum):
    angle = "angle"
    hover = "hover"


@dataclass
class TrainRocket(Train[Flying]):
    """Train as the grader does, and write the convergence plot, its data, output.m and the first run's last table."""

    budget: Annotated[int | None, Option("--ticks", min=20_000, help=BUDGET_HELP)] = None
    out: Annotated[Path | None, Option(help="The folder for charts and data. The default is training-TASK.")] = None
    task: Annotated[Task, Option(case_sensitive=False)] = Task.hover
    no_exploration: Annotated[
        bool, Option("--no-exploration", help="Also train with exploration off from the start.")
    ] = False

    def check(self) -> str:
        return self.task.value

    def folder(self) -> Path:
        return self.out or Path(f"training-{self.task}")

    def versions(self, name: str, student: Student) -> dict[str, NewRun[Flying]]:
        kind = Hovering if self.task == Task.hover else StayingUpright

        def watched(*, exploring: bool) -> NewRun[Flying]:
            return lambda student, plan: kind(student, replace(plan, watching=True), exploring=exploring)

        versions = {name: watched(exploring=True)}
        if self.no_exploration:
            versions[f"{name} without exploration"] = watched(exploring=False)
        return versions

    def look_closely(self, run: Flying, output: Output) -> None:
        output.file("table.json").write_bytes(b"".join(run.learner.saved_table()))
        super().look_closely(run, output)

    def report(self, versions: dict[str, list[Flying]], output: Output) -> None:
        measure = "drift" if self.task == Task.hover else "tilt"
        convergence = Chart("Convergence", "training ticks", "mean reward per 10,000 ticks", from_zero=False)
        title = f"Mean {measure} over the last {COUNTED_CHECKPOINTS} checkpoints"
        summary = TableFigure(title, ["version", "each run", "share of the points"], [])
        for colour, (version, runs) in enumerate(versions.items()):
            by_tick = list(zip(*map(_mean_rewards, runs), strict=False))
            ticks = [_TICKS_PER_POINT * number for number in range(1, len(by_tick) + 1)]
            means = [fmean(values) for values in by_tick]
            x = [float(tick) for tick in ticks]
            convergence.series += [
                Series("band", x, list(map(min, by_tick)), colour=colour, top=list(map(max, by_tick))),
                Series("line", x, means, version, colour),
            ]
            header = ["tick", "mean", *(f"run {number}" for number in range(len(runs)))]
            rows = [[tick, mean, *values] for tick, mean, values in zip(ticks, means, by_tick, strict=True)]
            output.of(version).write_csv("rewards.csv", header, rows)
            output.of(version).file("output.m").write_text(f"steps = {ticks};\nresult = {means};\n")
            summary.rows.append([version, *self.summary(runs)])
        output.show(convergence, self.chart(versions), summary)
        for version, runs in versions.items():
            last = f"{measure} of {runs[0].tests[-1][1]:.3g}"
            output.show(f"table.json of {version} is the first run's table as training ended, with a {last}.")
        if self.no_exploration:
            output.show(_ABOUT_EXPLORATION)


def _mean_rewards(run: Flying) -> list[float]:
    """One for each 10,000 ticks."""
    rewards = [flight.reward for flight in run.training_flights]
    flights = _TICKS_PER_POINT // TRAINING_TICKS
    return [fmean(rewards[end - flights : end]) for end in range(flights, len(rewards) + 1, flights)]


train = TrainRocket
