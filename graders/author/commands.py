"""For a lab's own commands: train.py, play.py and any other."""

from graders.errors import UserError
from graders.interactive.playing import OwnCode
from graders.interactive.training import BUDGET_HELP, NewRun, Runs, Train, summary_cells
from graders.interactive.training_output import Output
from reports.animation import save_gif

__all__ = ["BUDGET_HELP", "NewRun", "Output", "OwnCode", "Runs", "Train", "UserError", "save_gif", "summary_cells"]
