"""A tabular learner as plain data. Both the sandbox and the judge import this."""

import hashlib
from dataclasses import dataclass
from enum import IntEnum
from math import prod
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct, msgpack
from numpy.typing import NDArray

Floats = NDArray[np.float64]
UNKNOWN_STATE = -1
MOST_EDGES = 400  # along one reading
REGISTERS = 1024  # of a formula


class Refused(Exception):
    """The twin cannot stand in for this code. The message tells staff why, as a clause: "its state has memory"."""


class Refusal(Struct, tag=True):
    """`Refused`, as a probe returns it."""

    reason: str


class Reading(Struct, frozen=True):
    """One number that the agent observes."""

    name: str
    reach: float  # the state is mapped out within ± this. A run that goes beyond it ends the twin's service
    usual: float  # it mostly stays within ± this, which is where advice puts new bins


class Grid(Struct):
    """Bins along each reading. A value that lies on an edge belongs to the bin above.

    Without `edges`, the world is finite, and its first reading is the number of the cell.
    """

    edges: list[list[float]]
    states: list[int] = []  # of each cell, the last reading changing fastest. Empty if each cell is its own state
    reach: list[float] = []  # for each reading

    @property
    def cell_count(self) -> int:
        return prod(len(edges) + 1 for edges in self.edges) if self.edges else len(self.states)

    @property
    def state_count(self) -> int:
        return max(self.states) + 1 if self.states else self.cell_count


class Op(IntEnum):
    RETURN = 0
    JUMP_UNLESS = 1
    CONSTANT = 2
    ADD = 3
    SUBTRACT = 4
    MULTIPLY = 5
    DIVIDE = 6
    ABS = 7
    LESS = 8
    LESS_OR_EQUAL = 9
    EQUAL = 10
    POWER = 11
    MODULO = 12
    FLOOR = 13
    TRUNCATE = 14
    ROUND = 15
    SQRT = 16
    EXP = 17
    LOG = 18
    SIN = 19
    COS = 20
    TAN = 21
    TANH = 22
    ATAN2 = 23
    HYPOT = 24


class Instruction(NamedTuple):
    """register[target] = op(register[left], register[right]). A jump goes forward, to instruction `target`."""

    op: Op
    target: int
    left: int = 0
    right: int = 0
    constant: float = 0.0


class Reward(Struct):
    """With neither a formula nor a table, it is the world's own."""

    formula: list[Instruction] = []  # its first registers hold the readings, the world's reward, and 1 at an ending
    table: list[float] = []  # for each cell of a finite world
    is_from_before: bool = False  # it is paid for the readings at which the action was chosen


class Ties(IntEnum):
    FIRST = 0
    LAST = 1
    RANDOM = 2


class Greedy(Struct, frozen=True):
    """Which of several best actions is taken."""

    ties: Ties = Ties.FIRST
    zero_ties: Ties = Ties.FIRST  # when every value of the state is 0


class Arithmetic(IntEnum):
    """Ways to write one update. They round differently, which decides ties once the values have converged."""

    ERROR = 0  # old + alpha * (reward + future - old)
    BLEND = 1  # (1 - alpha) * old + alpha * (reward + future)
    ERROR_FIRST = 2  # old + alpha * (reward - old + future)

    def updated(self, old: float, alpha: float, reward: float, future: float) -> float:
        """For probes to compare a student's update with."""
        if self == Arithmetic.ERROR:
            return old + alpha * (reward + future - old)
        if self == Arithmetic.BLEND:
            return (1 - alpha) * old + alpha * (reward + future)
        return old + alpha * (reward - old + future)


class Ending(Struct, frozen=True):
    """The target of a step that ends an episode: reward_weight * reward + bonus + future_weight * future."""

    reward_weight: float = 1.0
    bonus: float = 0.0
    future_weight: float = 0.0
    overwrites: bool = False  # the value becomes the target, whatever alpha is


class Start(Struct, frozen=True):
    """Every value starts between these, drawn evenly. Values that depend on the state or action have no twin."""

    low: float = 0.0
    high: float = 0.0
    drawn: tuple[float, ...] = ()  # values of one run's random table. If another run has them too, its seed is fixed


class Rule(Struct, frozen=True):
    """How the agent chooses and learns."""

    gamma: float
    start: Start = Start()
    training: Greedy = Greedy()
    testing: Greedy = Greedy()
    zero_means_new: bool = False  # `zero_ties` are those of a state that is new, so no other may be all zeros
    explores_others_only: bool = False  # a random pick leaves out the greedy action
    ending: Ending = Ending()
    arithmetic: Arithmetic = Arithmetic.ERROR
    single_precision: bool = False
    future_of_tried_only: bool = False  # the best next value is among the actions tried there, or else 0
    visit_offset: float = 0.0  # if above 0, alpha is 1 / (this + the earlier visits), and `alphas` is not read
    hold: int = 1  # an action is kept for up to this many ticks, while the state stays the same


@dataclass(frozen=True, eq=False, repr=False)
class Design:
    grid: Grid
    reward: Reward
    rule: Rule
    commands: list[int]  # what the world is told for each of the agent's actions
    epsilons: Floats  # for each episode. A single value stands for all
    alphas: Floats  # likewise, or for each number of earlier visits to the state and action
    alpha_by_visits: bool = False

    def __repr__(self) -> str:
        """It differs between any two designs, as NumPy's shortened arrays would not. Hosted grading relies on that."""
        parts = [value.tobytes() if isinstance(value, np.ndarray) else value for value in vars(self).values()]
        digest = hashlib.sha256(msgpack.encode(parts)).hexdigest()
        return f"Design({digest})"


def is_by_chance(count: Any, expected: Any, variance: Any) -> Any:
    """Whether a count of independent events is as near its expectation as all but one in a million are."""
    return abs(count - expected) <= 5 * np.sqrt(variance) + np.where(variance > 0, 6, 1e-6)
