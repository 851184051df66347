"""For a lab's own commands: train.py, play.py and any other."""

from graders.errors import UserError, unknown
from graders.interactive.playing import OwnCode
from graders.interactive.tournaments import TrainedClass, train_class
from graders.interactive.training import BUDGET_HELP, NewRun, Runs, Train, summary_cells
from graders.interactive.training_output import Output
from reports.animation import save_gif

__all__ = [
    "BUDGET_HELP",
    "NewRun",
    "Output",
    "OwnCode",
    "Runs",
    "Train",
    "TrainedClass",
    "UserError",
    "save_gif",
    "summary_cells",
    "train_class",
    "unknown",
]
