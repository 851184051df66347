"""What `bellmark train duel` adds to the usual."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from graders.author import Student
from graders.author.commands import BUDGET_HELP, NewRun, Output, Runs, Train
from graders.author.figures import TableFigure

from .experiment import Fencing
from .inspection import SELF_PLAY, TACTICS

_FILES = {TACTICS: "best-actions.csv", SELF_PLAY: "self-play.csv"}
_EARLY_TENTHS = (0, 1, 2, 4, 7)


class WithEarlyTests(Fencing):
    """A curve may be at the top by the first graded test."""

    def checkpoints(self) -> list[int]:
        graded = super().checkpoints()
        return sorted({*graded, *(graded[0] * tenths // 10 for tenths in _EARLY_TENTHS)})


@dataclass
class TrainDuel(Train[Fencing]):
    """Train by self-play, and draw how the score against the panel grows."""

    runs: Runs = 8
    budget: Annotated[int | None, Option("--bouts", min=10, max=100_000, help=BUDGET_HELP)] = None

    def versions(self, name: str, student: Student) -> dict[str, NewRun[Fencing]]:
        return {name: WithEarlyTests}

    def look_closely(self, run: Fencing, output: Output) -> None:
        for item in run.inspect(struggling=run.result().value < run.student.learning.full_marks):
            output.show(item)
            if isinstance(item, TableFigure) and item.title in _FILES:
                output.write_csv(_FILES[item.title], item.header, item.rows)


train = TrainDuel
