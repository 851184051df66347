"""The checks of the pole lab."""

import itertools
import math
from collections.abc import Iterator

from msgspec.structs import replace

from environments.pole.physics import FAILURE_REWARD, POLE
from graders.author import Evidence, Fault, Finding, Note, Skip, Student
from graders.author.tabular import SLIP, Dial, Endings, Point, StateSweep, StepSizes, Tabular

from . import loops
from .experiment import Surviving
from .inspection import ANGLE, SPIN, VARIABLES, state_sweep
from .probes import PoleProbes

_TABLE = Tabular(PoleProbes, POLE.actions)
# The step that fails goes past a limit, and its observation is numbered too.
_AFTER_A_FAILURE = tuple(
    (side * x, side * velocity, side * angle, side * spin)
    for side in (1, -1)
    for x, velocity, angle, spin in ((0, 0, 1.6, 0), (0, -8, 1.68, 7), (15.1, 0, 0, 0), (15.4, 20, 0, 0))
)
_GRID = list(itertools.product(*([v.limit * share for share in (-1, -0.2, -0.01, 0.01, 0.2, 1)] for v in VARIABLES)))
_FIRST_HALF = [1 / (1 + visit) for visit in range(1, StepSizes.VISITS + 1)]
_FIRST_WHOLE = [1 / visit for visit in range(1, StepSizes.VISITS + 1)]
_HALF_PRECISION = 2e-3
_VISITS_FLAWS = {
    "same-table": ("table.one-for-both", "new_tables returns the same table for the values and for the visits."),
    "shared-rows": ("table.shared-rows", "Counting a visit to one state also counts it for another."),
}
_FUTURE_KEPT = Note(
    "terminal.penalty-for-mask",
    "Your update still adds the next state's value when `failed` is True. That is accepted, since the failing step's "
    f"reward of {FAILURE_REWARD:g} outweighs it. Nothing follows a failure, so leaving the term out there is exact.",
)


def _numbers(student: Student) -> dict[int, Point]:
    return dict(zip(student.shared(PoleProbes).own_numbers(_GRID), _GRID, strict=True))


def state(student: Student) -> Iterator[Evidence]:
    """state_number gives each combination of bins its own number"""
    sweep = state_sweep(student)
    found = list(sweep.defined(_AFTER_A_FAILURE))
    yield from found
    if found:
        return
    if useless := list(sweep.informative(stubs=("0",))):
        yield from useless
        return
    numbers = _numbers(student)
    if min(numbers) < 0:
        what = f"With {sweep.readings(numbers[min(numbers)])}, the state is {min(numbers)}."
        yield student.finding(what, "state_number", "state.negative", cost=SLIP)
    in_degrees = list(sweep.in_radians(ANGLE, least_degrees=1.6))  # 90°, converted once too often
    for finding in in_degrees:
        yield replace(finding, trace=student.finding("", "DESIGNS").trace or finding.trace)
    yield from sweep.well_binned()
    if not in_degrees:
        yield from _unseen(sweep)


def _unseen(sweep: StateSweep) -> Iterator[Finding]:
    """The task asks for bins of the angle and of the angular velocity. Only the position may be left out."""
    for axis in (ANGLE, SPIN):
        if not sweep.sees(axis):
            points = sweep.sweeps[axis][0].points
            what = f"The {VARIABLES[axis].name} makes no difference. {sweep.sharing(points[10], points[-11])}"
            yield sweep.student.finding(what, "state_number", "state.variable-unseen", cost=SLIP)
            return


def count(student: Student) -> Iterator[Evidence]:
    """state_count leaves room for every state"""
    declared = student.shared(PoleProbes).declared_count()
    if not declared:
        student.require_attempt("state_count", "state_count returns 0.")
        yield student.finding("state_count returns 0.", "state_count", "count.too-small")
        return
    try:
        numbers = _numbers(student)
    except Fault as fault:
        if fault.kind != "exception":
            raise
        return  # the state check has reported it, and there is nothing to compare with
    if len(numbers) == 1:
        raise Skip("state_number does not tell states apart yet. Get that to work first.")
    if max(numbers) >= declared:
        readings = state_sweep(student).readings(numbers[max(numbers)])
        what = f"state_count gives {declared}, but with {readings}, the state is {max(numbers)}."
        yield student.finding(what, "state_count", "count.too-small")
    elif declared > max(numbers) + 1:
        yield Note("count.spare-rows", f"state_count gives {declared}, and the highest state met is {max(numbers)}.")


def update(student: Student) -> Iterator[Evidence]:
    """update follows the rule, with alpha from the visit counts"""
    probes = student.shared(PoleProbes)
    if flaw := _VISITS_FLAWS.get(probes.visits_flaw()):
        mistake, what = flaw
        yield student.finding(what, "new_tables", mistake)
        return
    sizes, other_state, other_action = probes.step_sizes(StepSizes.VISITS)
    if len(sizes) != StepSizes.VISITS:
        student.reject()
    usual = StepSizes(sizes)
    if all(map(math.isfinite, sizes)) and (found := usual.changed_by_history(student, other_state, other_action)):
        yield found
        return
    starts_at_one = usual.are(_FIRST_WHOLE, _HALF_PRECISION)
    is_right = starts_at_one or usual.are(_FIRST_HALF, _HALF_PRECISION)
    # Each case is an entry's fourth visit. Other sizes may come from the schedule, or from a wrong formula.
    expected = (_FIRST_WHOLE if starts_at_one else _FIRST_HALF)[-1]
    evidence = list(_TABLE.update(student, alpha=expected))
    is_wrong = any(isinstance(item, Finding) and item.cost for item in evidence)
    is_named = any(isinstance(item, Finding) and item.cost and item.mistake for item in evidence)
    if not is_right and (not is_named or _only_alpha_is_wrong(student, sizes)):
        what = f"Repeated visits to one entry have the step sizes {usual}. They should be {StepSizes(_FIRST_HALF)}."
        mistake = "update.visits-not-counted" if len(set(sizes)) == 1 else "update.step-size"
        yield student.finding(what, "update", mistake)
        return
    yield from evidence
    if starts_at_one and not is_wrong:
        yield Note("update.first-alpha", "Your first alpha is 1, which is accepted. With this visit counted, it is ½.")


def _only_alpha_is_wrong(student: Student, sizes: list[float]) -> bool:
    if not 0 < sizes[-1] < math.inf:
        return False
    return not list(_TABLE.update(student, alpha=round(sizes[-1], 6)))


def terminal(student: Student) -> Iterator[Evidence]:
    """update learns from the failing step"""
    # The world's own penalty makes up for a future term.
    return _TABLE.terminal(student, Endings(lambda: _FUTURE_KEPT, own_penalty=True))


def explore(student: Student) -> Iterator[Evidence]:
    """choose_action is greedy with probability p"""
    return _TABLE.explore(student, Dial("p", lambda epsilon: 1 - epsilon, "1 − p"))


select = _TABLE.select
game = loops.check_game
evaluation = loops.check_evaluation
schedule = loops.check_schedule
learning = Surviving
