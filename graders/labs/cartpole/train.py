"""What `bellmark train cartpole` adds to the usual."""

from dataclasses import dataclass
from typing import Annotated

from msgspec.structs import replace
from typer import Option

from graders.author import plain
from graders.author.commands import Output, Train
from graders.author.figures import TableFigure

from .experiment import Balancing


@dataclass
class TrainCartPole(Train[Balancing]):
    """Train for the whole budget, and write curves, histograms and a picture of the policy."""

    dump_table: Annotated[bool, Option("--dump-table", help="Also write the first run's Q-table.")] = False

    def look_closely(self, run: Balancing, output: Output) -> None:
        super().look_closely(run, output)
        if self.dump_table:
            rows = [[plain(state, 200), visits, *values] for state, visits, values in run.learner.table_rows()]
            output.write_csv("q_table.csv", ["state", "visits", "left", "right"], rows)

    def report(self, versions: dict[str, list[Balancing]], output: Output) -> None:
        header = ["version", "late in training", "greedy test", "the higher counts", "share of the points"]
        summary = TableFigure("Average episode length, for each run", header, [])
        for version, runs in versions.items():
            rows = [[number, *row] for number, run in enumerate(runs) for row in enumerate(run.streak.lengths)]
            output.of(version).write_csv("episodes.csv", ["run", "episode", "length"], rows)
            training = ", ".join(f"{run.training_length:.3g}" for run in runs)
            greedy = ", ".join(f"{run.greedy_length:.3g}" for run in runs)
            summary.rows.append([version, training, greedy, *self.summary(runs)])
        caption = "Training episodes, with exploration. The greedy test is not drawn, and can be far higher."
        output.show(replace(self.chart(versions), caption=caption), summary)


train = TrainCartPole
