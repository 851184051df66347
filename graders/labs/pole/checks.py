"""The checks of the pole lab."""

import itertools
import math
from collections.abc import Iterator

from msgspec.structs import replace

from environments.pole.physics import FAILURE_REWARD, POLE
from graders.checks import states
from graders.checks.attempts import require_attempt
from graders.checks.exploration import GREEDY_CHANCE, check_explore
from graders.checks.selection import check_select
from graders.checks.state_sweep import Point, Survey
from graders.checks.step_sizes import VISITS, after_other_visits, alike, changed_by_history, listed
from graders.checks.terminal import Endings, check_terminal
from graders.checks.update import check_update, declared_constants
from graders.engine.student import Evidence, Skip, Student
from graders.labs.pole import loops
from graders.labs.pole.experiment import Surviving
from graders.labs.pole.inspection import ANGLE, VARIABLES
from graders.sandbox.host.faults import Fault
from reports.model import Finding, Note

# The step that fails goes past a limit, and its observation is numbered too.
_AFTER_A_FAILURE = tuple(
    (side * x, side * velocity, side * angle, side * spin)
    for side in (1, -1)
    for x, velocity, angle, spin in ((0, 0, 1.6, 0), (0, -8, 1.68, 7), (15.1, 0, 0, 0), (15.4, 20, 0, 0))
)
_SPIN = ANGLE + 1
_GRID = list(itertools.product(*([v.limit * share for share in (-1, -0.2, -0.01, 0.01, 0.2, 1)] for v in VARIABLES)))
_FIRST_HALF = [1 / (1 + visit) for visit in range(1, VISITS + 1)]
_FIRST_WHOLE = [1 / visit for visit in range(1, VISITS + 1)]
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
    return dict(zip(student.session.each("own_numbers", _GRID, returns=int), _GRID, strict=True))


def state(student: Student) -> Iterator[Evidence]:
    """state_number gives each combination of bins its own number"""
    survey = Survey(student, "state_number", VARIABLES)
    found = list(states.defined(survey, _AFTER_A_FAILURE))
    yield from found
    if found:
        return
    if useless := list(states.informative(survey, stubs=("0",))):
        yield from useless
        return
    numbers = _numbers(student)
    if min(numbers) < 0:
        what = f"With {survey.readings(numbers[min(numbers)])}, the state is {min(numbers)}."
        yield student.finding(what, "state_number", "state.negative", cost=states.SLIP)
    in_degrees = list(states.in_radians(survey, ANGLE, least_degrees=1.6))  # 90°, converted once too often
    for finding in in_degrees:
        yield replace(finding, trace=student.submission.definition("DESIGNS", student.check.files) or finding.trace)
    yield from states.well_binned(survey)
    if not in_degrees:
        yield from _unseen(survey)


def _unseen(survey: Survey) -> Iterator[Finding]:
    """The task asks for bins of the angle and of the angular velocity. Only the position may be left out."""
    for axis in (ANGLE, _SPIN):
        if not survey.sees(axis):
            points = survey.sweeps[axis][0].points
            what = f"The {VARIABLES[axis].name} makes no difference. {states.sharing(survey, points[10], points[-11])}"
            yield survey.student.finding(what, "state_number", "state.variable-unseen", cost=states.SLIP)
            return


def count(student: Student) -> Iterator[Evidence]:
    """state_count leaves room for every state"""
    declared = student.session.call("declared_count", returns=int)
    if not declared:
        require_attempt(student, "state_count", "state_count returns 0.")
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
        readings = Survey(student, "state_number", VARIABLES).readings(numbers[max(numbers)])
        what = f"state_count gives {declared}, but with {readings}, the state is {max(numbers)}."
        yield student.finding(what, "state_count", "count.too-small")
    elif declared > max(numbers) + 1:
        yield Note("count.spare-rows", f"state_count gives {declared}, and the highest state met is {max(numbers)}.")


def update(student: Student) -> Iterator[Evidence]:
    """update follows the rule, with alpha from the visit counts"""
    if flaw := _VISITS_FLAWS.get(student.session.call("visits_flaw", returns=str)):
        yield student.finding(flaw[1], "new_tables", flaw[0])
        return
    usual, *others = student.session.call("step_sizes", VISITS, returns=tuple[list[float], list[float], list[float]])
    if len(usual) != VISITS:
        student.session.reject()
    if all(map(math.isfinite, usual)) and (found := changed_by_history(student, usual, after_other_visits(*others))):
        yield found
        return
    starts_at_one = alike(usual, _FIRST_WHOLE, _HALF_PRECISION)
    is_right = starts_at_one or alike(usual, _FIRST_HALF, _HALF_PRECISION)
    # Each case is an entry's fourth visit. Other sizes may come from the schedule, or from a wrong formula.
    expected = (_FIRST_WHOLE if starts_at_one else _FIRST_HALF)[-1]
    evidence = list(check_update(student, POLE.actions, declared_constants(student), alpha=expected))
    is_wrong = any(isinstance(item, Finding) and item.cost for item in evidence)
    is_named = any(isinstance(item, Finding) and item.cost and item.mistake for item in evidence)
    if not is_right and (not is_named or _only_alpha_is_wrong(student, usual)):
        what = (
            f"Repeated visits to one entry have the step sizes {listed(usual)}. They should be {listed(_FIRST_HALF)}."
        )
        yield student.finding(
            what, "update", "update.visits-not-counted" if len(set(usual)) == 1 else "update.step-size"
        )
        return
    yield from evidence
    if starts_at_one and not is_wrong:
        yield Note("update.first-alpha", "Your first alpha is 1, which is accepted. With this visit counted, it is ½.")


def _only_alpha_is_wrong(student: Student, sizes: list[float]) -> bool:
    if not 0 < sizes[-1] < math.inf:
        return False
    return not list(check_update(student, POLE.actions, declared_constants(student), alpha=round(sizes[-1], 6)))


def terminal(student: Student) -> Iterator[Evidence]:
    """update learns from the failing step"""
    # The world's own penalty makes up for a future term.
    return check_terminal(student, POLE.actions, Endings(lambda: _FUTURE_KEPT, own_penalty=True))


def select(student: Student) -> Iterator[Evidence]:
    """select returns a best action"""
    return check_select(student, POLE.actions)


def explore(student: Student) -> Iterator[Evidence]:
    """choose_action is greedy with probability p"""
    return check_explore(student, POLE.actions, dial=GREEDY_CHANCE)


def game(student: Student) -> Iterator[Evidence]:
    """train_game learns from every step of one game"""
    return loops.check_game(student)


def evaluation(student: Student) -> Iterator[Evidence]:
    """evaluate measures greedy play and changes nothing"""
    return loops.check_evaluation(student)


def schedule(student: Student) -> Iterator[Evidence]:
    """experiment alternates training and evaluation"""
    return loops.check_schedule(student)


learning = Surviving
