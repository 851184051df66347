"""The checks of the CartPole lab."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import product
from random import Random

from environments.cartpole.physics import ANGLE_LIMIT, CARTPOLE, POSITION_LIMIT
from environments.episodes import observations
from graders.checks import states
from graders.checks.exploration import check_explore
from graders.checks.selection import check_select
from graders.checks.state_sweep import Point, Survey
from graders.checks.terminal import Endings, check_terminal
from graders.checks.update import check_update, declared_constants
from graders.engine.student import Evidence, Student
from graders.labs.cartpole.experiment import Balancing
from graders.labs.cartpole.inspection import ANGLE, SPIN, VARIABLES
from graders.sandbox.host.faults import Fault
from reports.model import Finding, Note

# The step that ends an episode goes past a limit, and its observation is binned too.
_AFTER_A_FALL = tuple(
    (side * x, side * velocity, side * angle, side * spin)
    for side in (1, -1)
    for x, velocity, angle, spin in ((0, 0, 0.21, 0), (0, -1, 0.27, 3), (2.41, 0, 0, 0), (2.48, 4, 0, 0))
)
_PENALTY_FOR_MASK = Note(
    "terminal.penalty-for-mask",
    "Your update still adds the next state's value when the episode has ended, and a penalty makes up for it. "
    "That is accepted. Leaving the term out when terminated is exact, and needs no tuning.",
)
_ZERO_FOR_MASK = Note(
    "terminal.zero-for-mask",
    "Your update still adds the next state's value when the episode has ended. That is accepted, since your bins give "
    "every ending a state that no step starts from, whose values stay 0. With other bins it would be a mistake.",
)


@cache
def _random_play(steps: int) -> list[Point]:
    log = bytes(Random(0).choices(range(CARTPOLE.actions), k=steps + CARTPOLE.max_steps))
    return [observation for episode in observations(CARTPOLE, Random(1), log) for observation in episode[:-1]][:steps]


def state(student: Student) -> Iterator[Evidence]:
    """discretize turns observations into useful states"""
    survey = Survey(student, "discretize", VARIABLES)
    found = list(states.defined(survey, _AFTER_A_FALL))
    yield from found
    if any(finding.cost == 1 for finding in found):
        return
    if useless := list(states.informative(survey, stubs=("()", "None"))) or list(
        states.recurring(survey, _random_play, 20_000)
    ):
        yield from useless
        return
    in_degrees = list(states.in_radians(survey, ANGLE))
    yield from in_degrees
    yield from states.well_binned(survey)
    if not in_degrees and not survey.sees(ANGLE):
        yield from _angle_unseen(survey)
    elif not in_degrees and not survey.sees(SPIN) and _has_idle_slot(survey):
        left, right = (0.0, 0.0, 0.01, -1.0), (0.0, 0.0, 0.01, 1.0)
        what = f"A pole that swings left looks like one that swings right. {states.sharing(survey, left, right)}"
        yield student.finding(what, "discretize", "state.variable-unseen", cost=states.SLIP)


def _has_idle_slot(survey: Survey) -> bool:
    """Whether the state has more parts than the variables that it depends on."""
    slots = len(survey.state_text(survey.base()).strip("(,)").split(","))
    return slots > sum(map(survey.sees, range(len(VARIABLES))))


def _angle_unseen(survey: Survey) -> Iterator[Finding]:
    """Going by the angular velocity alone is a choice. A slot for the angle that never changes is a slip."""
    spin = 0.0 if survey.sees(SPIN) else 1.0
    left, right = (0.0, 0.0, -0.15, -spin), (0.0, 0.0, 0.15, spin)
    if spin or _has_idle_slot(survey):
        what = f"A pole that leans left looks like one that leans right. {states.sharing(survey, left, right)}"
        yield survey.student.finding(what, "discretize", "state.variable-unseen", cost=1 if spin else states.SLIP)


def select(student: Student) -> Iterator[Evidence]:
    """select returns a best action"""
    return check_select(student, CARTPOLE.actions)


def explore(student: Student) -> Iterator[Evidence]:
    """choose_action explores with probability epsilon"""
    return check_explore(student, CARTPOLE.actions)


def update(student: Student) -> Iterator[Evidence]:
    """update follows the Q-learning rule"""
    return check_update(student, CARTPOLE.actions, declared_constants(student))


def terminal(student: Student) -> Iterator[Evidence]:
    """update treats a fall as the end"""

    def future_kept() -> Note | None:
        with suppress(Fault):
            if _is_punished(student):
                return _PENALTY_FOR_MASK
            if _ends_in_empty_states(student):
                return _ZERO_FOR_MASK
        return None

    return check_terminal(student, CARTPOLE.actions, Endings(future_kept, own_penalty=True))


def _is_punished(student: Student) -> bool:
    """Whether shape_reward pays clearly less for a fall than for standing at its brink."""
    brink = [
        ((0.0, 0.0, side * (ANGLE_LIMIT + past), side), past > 0) for side in (1.0, -1.0) for past in (-0.001, 0.001)
    ]
    rewards = student.session.each("rewards", brink, returns=float)
    return all(fallen < standing - 0.05 * abs(standing) for standing, fallen in (rewards[:2], rewards[2:]))


def _ends_in_empty_states(student: Student) -> bool:
    """Whether an ending leads only to states that no step starts from, and whose values therefore stay 0."""
    if "state" in student.substitutions.avoid or not student.session.call("starts_at_zero", returns=bool):
        return False

    def states_at(positions: list[float], angles: list[float]) -> set[int]:
        speeds = (-3.0, -1.0, -0.1, 0.1, 1.0, 3.0)
        return set(Survey(student, "discretize", VARIABLES).states(list(product(positions, speeds, angles, speeds))))

    def within(limit: float, margin: float) -> list[float]:
        return [side * value for side in (1, -1) for value in (margin, limit / 2, limit - margin)]

    positions, angles = within(POSITION_LIMIT, 0.005), within(ANGLE_LIMIT, 0.001)
    fallen = states_at(positions, [side * (ANGLE_LIMIT + 0.001) for side in (1, -1)])
    off_the_track = states_at([side * (POSITION_LIMIT + 0.005) for side in (1, -1)], angles)
    return states_at(positions, angles).isdisjoint(fallen | off_the_track)


learning = Balancing
