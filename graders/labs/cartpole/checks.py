"""The checks of the CartPole lab."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import product
from random import Random

from environments.cartpole.physics import ANGLE_LIMIT, CARTPOLE, POSITION_LIMIT
from environments.episodes import observations
from graders.author import Evidence, Fault, Finding, Note, Student
from graders.author.tabular import SLIP, Endings, Point, StateSweep, Tabular

from .experiment import Balancing
from .inspection import ANGLE, SPIN, VARIABLES, state_sweep
from .probes import CartPoleProbes

_TABLE = Tabular(CartPoleProbes, CARTPOLE.actions)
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
    sweep = state_sweep(student)
    found = list(sweep.defined(_AFTER_A_FALL))
    yield from found
    if any(finding.cost == 1 for finding in found):
        return
    useless = list(sweep.informative(stubs=("()", "None"))) or list(sweep.recurring(_random_play, 20_000))
    if useless:
        yield from useless
        return
    in_degrees = list(sweep.in_radians(ANGLE))
    yield from in_degrees
    yield from sweep.well_binned()
    if not in_degrees and not sweep.sees(ANGLE):
        yield from _angle_unseen(sweep)
    elif not in_degrees and not sweep.sees(SPIN) and _has_idle_slot(sweep):
        left, right = (0.0, 0.0, 0.01, -1.0), (0.0, 0.0, 0.01, 1.0)
        what = f"A pole that swings left looks like one that swings right. {sweep.sharing(left, right)}"
        yield student.finding(what, "discretize", "state.variable-unseen", cost=SLIP)


def _has_idle_slot(sweep: StateSweep) -> bool:
    """Whether the state has more parts than the variables that it depends on."""
    slots = len(sweep.state_text(sweep.base()).strip("(,)").split(","))
    return slots > sum(map(sweep.sees, range(len(VARIABLES))))


def _angle_unseen(sweep: StateSweep) -> Iterator[Finding]:
    """Going by the angular velocity alone is a choice. A slot for the angle that never changes is a slip."""
    spin = 0.0 if sweep.sees(SPIN) else 1.0
    left, right = (0.0, 0.0, -0.15, -spin), (0.0, 0.0, 0.15, spin)
    if spin or _has_idle_slot(sweep):
        what = f"A pole that leans left looks like one that leans right. {sweep.sharing(left, right)}"
        yield sweep.student.finding(what, "discretize", "state.variable-unseen", cost=1 if spin else SLIP)


select = _TABLE.select
explore = _TABLE.explore
update = _TABLE.update


def terminal(student: Student) -> Iterator[Evidence]:
    """update treats a fall as the end"""

    def future_kept() -> Note | None:
        with suppress(Fault):
            if _is_punished(student):
                return _PENALTY_FOR_MASK
            if _ends_in_empty_states(student):
                return _ZERO_FOR_MASK
        return None

    return _TABLE.terminal(student, Endings(future_kept, own_penalty=True))


def _is_punished(student: Student) -> bool:
    """Whether shape_reward pays clearly less for a fall than for standing at its brink."""
    brink = [
        ((0.0, 0.0, side * (ANGLE_LIMIT + past), side), past > 0) for side in (1.0, -1.0) for past in (-0.001, 0.001)
    ]
    rewards = student.shared(CartPoleProbes).rewards(brink)
    return all(fallen < standing - 0.05 * abs(standing) for standing, fallen in (rewards[:2], rewards[2:]))


def _ends_in_empty_states(student: Student) -> bool:
    """Whether an ending leads only to states that no step starts from, and whose values therefore stay 0."""
    probes = student.shared(CartPoleProbes)
    if probes.is_avoided("state") or not probes.starts_at_zero():
        return False

    def states_at(positions: list[float], angles: list[float]) -> set[int]:
        speeds = (-3.0, -1.0, -0.1, 0.1, 1.0, 3.0)
        return set(state_sweep(student).states(list(product(positions, speeds, angles, speeds))))

    def within(limit: float, margin: float) -> list[float]:
        return [side * value for side in (1, -1) for value in (margin, limit / 2, limit - margin)]

    positions = within(POSITION_LIMIT, 0.005)
    angles = within(ANGLE_LIMIT, 0.001)
    fallen = states_at(positions, [side * (ANGLE_LIMIT + 0.001) for side in (1, -1)])
    off_the_track = states_at([side * (POSITION_LIMIT + 0.005) for side in (1, -1)], angles)
    return states_at(positions, angles).isdisjoint(fallen | off_the_track)


learning = Balancing
