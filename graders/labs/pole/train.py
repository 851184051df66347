"""What `bellmark train pole` adds to the usual: it compares the student's designs, in the original's long runs."""

from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import Annotated

from typer import Option

from environments.pole.physics import EVALUATION_GAMES
from graders.author import Plan, Student, plain
from graders.author.commands import NewRun, Output, Runs, Train, unknown
from graders.author.figures import Chart, Series, TableFigure

from .experiment import Surviving
from .learner import design_names


class WithDesign(Surviving):
    games_in_a_test = EVALUATION_GAMES

    def __init__(self, student: Student, plan: Plan, *, design: int, every: int) -> None:
        super().__init__(student, plan)
        self.design = design
        self._every = every

    def checkpoints(self) -> list[int]:
        return [*range(self._every, self.plan.budget, self._every), self.plan.budget]


@dataclass
class TrainPole(Train[Surviving]):
    """Train each of your designs several times, and draw them in one chart. Ctrl-C keeps the results so far."""

    runs: Runs = 3
    budget: Annotated[int, Option("--games", min=1, help="Training games in a run.")] = 100_000
    design: Annotated[list[str] | None, Option(help="Train just this one of your DESIGNS. Can be repeated.")] = None
    every: Annotated[int, Option(min=1, help="Training games between evaluations.")] = 1000

    def versions(self, name: str, student: Student) -> dict[str, NewRun[Surviving]]:
        designs = [plain(design, 60) for design in student.probe(design_names)]
        for design in self.design or ():
            if design not in designs:
                raise unknown("design", design, designs)
        prefix = f"{name}: " if len(self.paths or ()) > 1 else ""
        return {
            prefix + design: partial(WithDesign, design=designs.index(design), every=self.every)
            for design in self.design or designs
        }

    def look_closely(self, run: Surviving, output: Output) -> None:
        """This experiment is about the curves alone."""

    def report(self, versions: dict[str, list[Surviving]], output: Output) -> None:
        rows = [
            [name, number, int(games), steps]
            for name, runs in versions.items()
            for number, run in enumerate(runs)
            for games, steps in run.tests
        ]
        output.write_csv("evaluations.csv", ["design", "run", "games", "steps"], rows)
        summary = TableFigure(
            "Steps survived in greedy games", ["design", "games in each run", "last", "mean", "best"], []
        )
        for name, runs in versions.items():
            curves = [[steps for _, steps in run.tests] for run in runs]
            last = fmean(curve[-1] for curve in curves)
            mean = fmean(fmean(curve) for curve in curves)
            best = fmean(max(curve) for curve in curves)
            played = ", ".join(f"{run.tests[-1][0]:,.0f}" for run in runs)
            summary.rows.append([name, played, f"{last:.0f}", f"{mean:.0f}", f"{best:.0f}"])
        output.show(_chart(versions), summary)


def _chart(groups: dict[str, list[Surviving]]) -> Chart:
    """Each evaluation is averaged over the runs that reached it, so an interrupted run is not drawn on."""
    series = []
    for colour, (name, runs) in enumerate(groups.items()):
        games = [played for played, _ in max((run.tests for run in runs), key=len)]
        steps = [[run.tests[index][1] for run in runs if index < len(run.tests)] for index in range(len(games))]
        series += [
            Series("band", games, list(map(min, steps)), colour=colour, top=list(map(max, steps))),
            Series("line" if games[1:] else "dots", games, list(map(fmean, steps)), name, colour),
        ]
    return Chart("Learning curve", "training games", "greedy steps: mean and range of the runs", series)


train = TrainPole
