"""For a lab's probes.py, *_probes.py and learner.py, which run in the sandbox. Nothing here knows a right answer."""

from graders.sandbox.guest.code import Code, need, once
from graders.sandbox.guest.remote import PerItem
from graders.sandbox.guest.seeding import let_time_pass, seed_everything
from graders.sandbox.guest.tabular.locating import Functions, Location, locate, quietly
from graders.sandbox.guest.tabular.module_probes import ModuleProbes
from graders.sandbox.guest.tabular.subject import Subject
from graders.sandbox.guest.tabular.table_learner import Training, Watched, greedy_choice
from graders.sandbox.guest.tabular.table_probes import TableProbes
from graders.sandbox.guest.tabular.tables import QTable, hashable, shown, values_in
from graders.sandbox.guest.training import Learner, Progress, Setup, without_experience

__all__ = [
    "Code",
    "Functions",
    "Learner",
    "Location",
    "ModuleProbes",
    "PerItem",
    "Progress",
    "QTable",
    "Setup",
    "Subject",
    "TableProbes",
    "Training",
    "Watched",
    "greedy_choice",
    "hashable",
    "let_time_pass",
    "locate",
    "need",
    "once",
    "quietly",
    "seed_everything",
    "shown",
    "values_in",
    "without_experience",
]
