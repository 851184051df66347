"""`bellmark train linecar`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from graders.grading.curves import learning_chart
from graders.grading.work import Evidence, Work
from graders.interactive.terminal import console
from graders.interactive.training import Training, write_csv
from graders.labs.linecar.inspection import inspect
from graders.labs.linecar.schooling import FLOORS, TEST_TRACKS, Schooling
from reports.figures import Chart, Replay, Table


def train(
    context: Context,
    paths: Annotated[
        list[Path] | None, Argument(help="Your folder, or several versions of the file to compare.")
    ] = None,
    runs: Annotated[int, Option(min=1, help="Training runs for each version.")] = 4,
    steps: Annotated[
        int | None, Option(min=500, help="The most steps in a run. The default is the graded budget.")
    ] = None,
    seed: Annotated[int, Option(help="Change it for other runs.")] = 0,
    out: Annotated[Path, Option(help="The folder for charts, GIFs and data.")] = Path("training"),
) -> None:
    """Train, test on both floors, and write the reward plot and a GIF of a drive on each floor."""
    from reports.animation import save_gif

    lab = context.obj
    training = Training(lab, "clean", paths or [Path()], out, seed)
    budget, learnings = steps or training.learning.budget, {c.id: c.learning for c in lab.settings.checks if c.learning}

    def run(
        work: Work, version: str, index: int, progress: Callable[[int], object]
    ) -> tuple[Schooling, dict[str, list[Evidence]]]:
        schooling, evidence = Schooling(work), {}
        schooling.begin()
        schooling.train(budget, progress)
        for floor in FLOORS if index == 0 else ():
            struggling = schooling.runs[floor].value < learnings[floor].full_marks
            evidence[floor] = list(inspect(schooling, floor, budget, struggling=struggling))
        return schooling, evidence

    results = training.run(run, runs, budget)
    for version, outcomes in results.items():
        rows = [
            [index, episode, *row]
            for index, record in enumerate(schooling.record for schooling, _ in outcomes)
            for episode, row in enumerate(
                zip(record.steps, record.rewards, record.completed, record.epsilons, strict=True)
            )
        ]
        header = ["run", "episode", "steps", "reward", "completed", "epsilon"]
        write_csv(training.file("episodes.csv", version), header, rows)
        for floor, evidence in outcomes[0][1].items():
            training.show(evidence, version)
            for replay in (item for item in evidence if isinstance(item, Replay)):
                save_gif(replay, file := training.file(f"{floor}-floor.gif", version))
                console.print(f"The replay is {file}. {replay.caption}", soft_wrap=True)

    curves = {
        f"{version}, {floor}": [schooling.runs[floor] for schooling, _ in outcomes]
        for version, outcomes in results.items()
        for floor in FLOORS
    }
    chart = learning_chart(training.learning, curves)
    chart.y_label, chart.marks = "tracks completed (per cent)", []
    _pair_the_floors(chart)
    summary = Table(
        f"Per cent of {TEST_TRACKS} new tracks completed", ["version", "each run", "share of the points"], []
    )
    for name, group in curves.items():
        training.learning = learnings[name.rpartition(" ")[2]]
        summary.rows.append(training.summary_row(name, group))
    training.show([chart, summary])
    training.finish()


def _pair_the_floors(chart: Chart) -> None:
    """The curves come numbered by version and then by floor. Give a version one colour, and dash its real floor."""
    for series in chart.series:
        series.colour, floor = divmod(series.colour, len(FLOORS))
        if series.kind == "line" and FLOORS[floor] == "real":
            series.kind = "dashed"
