"""`bellmark train rocket`."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from statistics import fmean
from typing import Annotated

from typer import Argument, Context, Option

from environments.rocket.flights import TRAINING_TICKS
from graders.grading.curves import learning_chart
from graders.grading.experiment import Run
from graders.grading.work import Evidence, Work
from graders.interactive.terminal import console
from graders.interactive.training import Training, write_csv
from graders.labs.rocket.inspection import inspect
from graders.labs.rocket.schooling import Schooling
from reports.figures import Chart, Series, Table

_TICKS_PER_POINT = 10_000
_UNEXPLORING = " without exploration"
_ABOUT_EXPLORATION = (
    "Which version wins can depend on your reward. Look at its sign in convergence.png, and at what select_action "
    "makes of an untried action. Then add or subtract a constant, so that the sign changes, and train again."
)


class Task(StrEnum):
    angle = "angle"
    hover = "hover"


@dataclass
class _Trained:
    run: Run
    rewards: list[float]  # one for each 10,000 ticks
    evidence: list[Evidence]


def train(
    context: Context,
    paths: Annotated[list[Path] | None, Argument(help="Your folder, or several versions of it to compare.")] = None,
    task: Annotated[Task, Option(case_sensitive=False)] = Task.hover,
    no_exploration: Annotated[
        bool, Option("--no-exploration", help="Also train with exploration off from the start.")
    ] = False,
    runs: Annotated[int, Option(min=1, help="Training runs for each version.")] = 4,
    ticks: Annotated[int | None, Option(min=20_000, help="Ticks in a run. The default is the graded budget.")] = None,
    seed: Annotated[int, Option(help="Change it for other runs.")] = 0,
    out: Annotated[Path | None, Option(help="The folder for charts and data. The default is training-TASK.")] = None,
) -> None:
    """Train as the grader does, and write the convergence plot, its data, output.m and the first run's last table."""
    training = Training(context.obj, task.value, paths or [Path()], out or Path(f"training-{task}"), seed)
    budget = ticks or training.learning.budget
    if no_exploration:
        training.jobs |= {version + _UNEXPLORING: job for version, job in training.jobs.items()}

    def run(work: Work, version: str, index: int, progress: Callable[[int], object]) -> _Trained:
        schooling, evidence = Schooling(work, task.value), []
        schooling.begin(exploring=not version.endswith(_UNEXPLORING), watching=True)
        schooling.train(budget, progress=progress)
        if index == 0:
            training.file("table.json", version).write_bytes(
                b"".join(work.session.stream("saved_table", task.value, yields=bytes))
            )
            evidence = list(inspect(schooling, struggling=schooling.value > work.learning.full_marks))
        per_point, rewards = _TICKS_PER_POINT // TRAINING_TICKS, schooling.rewards
        means = [fmean(rewards[end - per_point : end]) for end in range(per_point, len(rewards) + 1, per_point)]
        return _Trained(Run(schooling.value, schooling.curve), means, evidence)

    results = training.run(run, runs, budget)
    convergence = Chart("Convergence", "training ticks", "mean reward per 10,000 ticks", from_zero=False)
    summary = Table(
        f"Best {training.learning.measure} over three checkpoints",
        ["version", "each run", "share of the points"],
        [],
    )
    for colour, (version, trained) in enumerate(results.items()):
        by_step = list(zip(*(one.rewards for one in trained), strict=True))
        steps, means = (
            [_TICKS_PER_POINT * (n + 1) for n in range(len(by_step))],
            [sum(values) / runs for values in by_step],
        )
        convergence.series += [
            Series(
                "band",
                list(map(float, steps)),
                list(map(min, by_step)),
                "",
                colour,
                top=list(map(max, by_step)),
            ),
            Series("line", list(map(float, steps)), means, version, colour),
        ]
        rows = [[step, mean, *values] for step, mean, values in zip(steps, means, by_step, strict=True)]
        write_csv(training.file("rewards.csv", version), ["tick", "mean", *(f"run {n}" for n in range(runs))], rows)
        training.file("output.m", version).write_text(f"steps = {steps};\nresult = {means};\n")
        training.show(trained[0].evidence, version)
        summary.rows.append(training.summary_row(version, [one.run for one in trained]))
    curves = {version: [one.run for one in trained] for version, trained in results.items()}
    training.show([convergence, learning_chart(training.learning, curves), summary])
    for version, [first, *_] in results.items():
        last = f"{training.learning.measure} of {first.run.curve[-1][1]:.3g}"
        text = f"table.json of {version} is the first run's table as training ended, with a {last}."
        console.print(text, soft_wrap=True)
    if no_exploration:
        console.print(_ABOUT_EXPLORATION, soft_wrap=True)
    training.finish()
