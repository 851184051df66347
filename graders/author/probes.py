"""For a lab's probes.py, *_probes.py and learner.py, which run in the sandbox. Nothing here knows a right answer."""

from graders.sandbox.guest.code import Code, need, once
from graders.sandbox.guest.remote import PerItem
from graders.sandbox.guest.tabular.locating import Functions, locate, quietly
from graders.sandbox.guest.tabular.probes import Subject, hashable
from graders.sandbox.guest.tabular.tables import QTable, shown
from graders.sandbox.guest.training import Learner, Progress, Setup, without_experience

__all__ = [
    "Code",
    "Functions",
    "Learner",
    "PerItem",
    "Progress",
    "QTable",
    "Setup",
    "Subject",
    "hashable",
    "locate",
    "need",
    "once",
    "quietly",
    "shown",
    "without_experience",
]
