"""What `bellmark train pole` adds to the usual: it compares the student's designs, in the original's long runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import Annotated

from typer import Option

from environments.pole.physics import EVALUATION_GAMES
from graders.author import Fault, Plan, Student, plain
from graders.author import train as train_run
from graders.author.commands import NewRun, Output, Runs, Train, unknown
from graders.author.figures import Chart, Series, TableFigure
from graders.author.probes import Progress
from graders.author.twin import Agent, Model, Refused

from .experiment import Surviving
from .learner import design_names
from .twin import SurvivingTwin, design_of, greedy_length, play_until

_GAMES_WORTH_A_TWIN = 2000  # in all the runs of a design. Making sure of a twin takes a real run
_GAMES_PER_REPORT = 1000


class WithDesign(Surviving):
    games_in_a_test = EVALUATION_GAMES

    def __init__(self, student: Student, plan: Plan, *, design: int, every: int) -> None:
        super().__init__(student, plan)
        self.design = design
        self._every = every

    def checkpoints(self) -> list[int]:
        return [*range(self._every, self.plan.budget, self._every), self.plan.budget]


class OnTheTwin(WithDesign):
    """The same run, of the design's compiled twin."""

    def __init__(self, student: Student, plan: Plan, *, design: int, every: int, model: Model) -> None:
        super().__init__(student, plan, design=design, every=every)
        self._agent = Agent(model, plan.test_seed)

    def train(self, until: int) -> Iterator[Progress]:
        while self._agent.episodes < until:
            play_until(self._agent, min(until, self._agent.episodes + _GAMES_PER_REPORT))
            yield Progress(self._agent.episodes)

    def test(self, *, final: bool) -> float:
        return greedy_length(self._agent, self.games_in_a_test)


def _twin_of(student: Student, design: int, games: int) -> Model | None:
    """For runs of this many games, if it reproduces a real run of the graded length. No grade depends on these."""
    twin = SurvivingTwin(student.learning)
    graded_games = student.learning.budget
    real = WithDesign(student, Plan(graded_games, student.seed, recording=True), design=design, every=graded_games)
    try:
        short, long = (design_of(student, design, count) for count in (graded_games, games))
        student.restart()
        train_run(real)
        twin.confirm(real, Model(twin.world, short, real.meanings))
        return Model(twin.world, long, real.meanings) if len(long.epsilons) == games else None
    except (Refused, Fault):  # the code itself is trained then, which shows any fault of its own
        return None
    finally:
        student.restart()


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
        return {prefix + design: self._new_run(student, designs.index(design)) for design in self.design or designs}

    def _new_run(self, student: Student, design: int) -> NewRun[Surviving]:
        is_long = self.runs * self.budget >= _GAMES_WORTH_A_TWIN
        if is_long and (model := _twin_of(student, design, self.budget)):
            return partial(OnTheTwin, design=design, every=self.every, model=model)
        return partial(WithDesign, design=design, every=self.every)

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
        if compiled := [name for name, runs in versions.items() if isinstance(runs[0], OnTheTwin)]:
            summary.caption = f"Trained in compiled code, which first reproduced a run of yours: {', '.join(compiled)}."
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
