"""`bellmark train cartpole`."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec.structs import replace
from typer import Argument, Context, Option

from environments.episodes import Streak
from graders.grading.curves import learning_chart
from graders.grading.experiment import Run
from graders.grading.verified import Verified
from graders.grading.work import Evidence, Work
from graders.interactive.training import Training, write_csv
from graders.labs.cartpole import experiment, inspection
from graders.text.untrusted import plain
from reports.figures import Table


class _Trained(NamedTuple):
    run: Run
    streak: Streak  # of training
    greedy: float
    evidence: list[Evidence]


def train(
    context: Context,
    paths: Annotated[
        list[Path] | None, Argument(help="Your folder, or several versions of the file to compare.")
    ] = None,
    runs: Annotated[int, Option(min=1, help="Training runs for each version.")] = 4,
    steps: Annotated[int | None, Option(min=500, help="Steps in a run. The default is the graded budget.")] = None,
    seed: Annotated[int, Option(help="Change it for other runs.")] = 0,
    out: Annotated[Path, Option(help="The folder for charts and data.")] = Path("training"),
    dump_table: Annotated[bool, Option("--dump-table", help="Also write the first run's Q-table.")] = False,
) -> None:
    """Train for the whole budget, and write curves, histograms and a picture of the policy."""
    training = Training(context.obj, "learning", paths or [Path()], out, seed)
    budget = steps or training.learning.budget

    def run(work: Work, version: str, index: int, progress: Callable[[int], object]) -> _Trained:
        verified, evidence = Verified(), []
        if index == 0:
            work.session.run("watch")
        experiment.train(work, verified, budget, math.inf, progress=progress)
        greedy = experiment.exploit(work, Streak.EPISODES)
        value = max(verified.streak.best, greedy.streak.best)
        if index == 0:
            first_episode = greedy.log[: greedy.streak.lengths[0]]
            evidence = list(
                inspection.inspect(work, verified.log, first_episode, struggling=value < work.learning.full_marks)
            )
        if index == 0 and dump_table:
            rows = work.session.stream("table_rows", yields=tuple[str, int, list[float | None]])
            table = [[plain(state, 200), visits, *values] for state, visits, values in rows]
            write_csv(training.file("q_table.csv", version), ["state", "visits", "left", "right"], table)
        return _Trained(Run(value, verified.curve()), verified.streak, greedy.streak.best, evidence)

    results = training.run(run, runs, budget)
    header = ["version", "training", "greedy test", "the higher counts", "share of the points"]
    summary = Table("Best average over 100 episodes, for each run", header, [])
    curves = {version: [one.run for one in trained] for version, trained in results.items()}
    for version, trained in results.items():
        rows = [[index, *row] for index, one in enumerate(trained) for row in enumerate(one.streak.lengths)]
        write_csv(training.file("episodes.csv", version), ["run", "episode", "length"], rows)
        training.show(trained[0].evidence, version)
        both = zip(*((f"{one.streak.best:.3g}", f"{one.greedy:.3g}") for one in trained), strict=True)
        summary.rows.append([version, *map(", ".join, both), *training.summary_row(version, curves[version])[1:]])
    caption = "Training episodes, with exploration. The greedy test is not drawn, and can be far higher."
    training.show([replace(learning_chart(training.learning, curves), caption=caption), summary])
    training.finish()
