"""The checks that labs with a Q-table share, and the reasons why a table learns poorly."""

from graders.checks.tabular.exploration import Dial
from graders.checks.tabular.poor_learning import Story, explain, explain_watched
from graders.checks.tabular.standard import Tabular
from graders.checks.tabular.state_enumeration import StateEnumeration
from graders.checks.tabular.state_map import Point, Variable, moved
from graders.checks.tabular.state_sweep import SLIP, StateSweep
from graders.checks.tabular.step_sizes import StepSizes
from graders.checks.tabular.terminal import Endings
from graders.checks.tabular.update import OwnConstants

__all__ = [
    "SLIP",
    "Dial",
    "Endings",
    "OwnConstants",
    "Point",
    "StateEnumeration",
    "StateSweep",
    "StepSizes",
    "Story",
    "Tabular",
    "Variable",
    "explain",
    "explain_watched",
    "moved",
]
