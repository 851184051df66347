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
from graders.twin.design import Arithmetic, Ending, Greedy, Grid, Reading, Refusal, Refused, Reward, Rule, Start, Ties
from graders.twin.guest.formulas import find_reward
from graders.twin.guest.grids import find_grid, number_states, random_point
from graders.twin.guest.memory import MemoryWatch
from graders.twin.guest.recording import Piece, Recorder
from graders.twin.guest.rules import (
    Rules,
    find_choices,
    find_greedy,
    find_rule,
    find_start,
    is_single_precision,
    tabulate,
)

__all__ = [
    "Arithmetic",
    "Code",
    "Ending",
    "Functions",
    "Greedy",
    "Grid",
    "Learner",
    "Location",
    "MemoryWatch",
    "ModuleProbes",
    "PerItem",
    "Piece",
    "Progress",
    "QTable",
    "Reading",
    "Recorder",
    "Refusal",
    "Refused",
    "Reward",
    "Rule",
    "Rules",
    "Setup",
    "Start",
    "Subject",
    "TableProbes",
    "Ties",
    "Training",
    "Watched",
    "find_choices",
    "find_greedy",
    "find_grid",
    "find_reward",
    "find_rule",
    "find_start",
    "greedy_choice",
    "hashable",
    "is_single_precision",
    "let_time_pass",
    "locate",
    "need",
    "number_states",
    "once",
    "quietly",
    "random_point",
    "seed_everything",
    "shown",
    "tabulate",
    "values_in",
    "without_experience",
]
