"""The noise that spoils the readings in training. Whether it is enough shows on the real floor."""

from collections.abc import Iterator

from environments.linecar.floors import CENTRED, CONTRAST, FLOOR_READING, LINE_READING, Readings
from graders.author import Evidence, Note, Student, numbers

from . import probes
from .schedule import rehearse

WEAK_NOISE = 0.2 * CONTRAST  # less than the faintest shadow or glare does
_DRAWS = 2000
_ON_THE_LEFT = (LINE_READING, FLOOR_READING, FLOOR_READING)


def _noisy(student: Student, readings: Readings = CENTRED) -> list[Readings]:
    return student.probe(probes.noisy, [readings] * _DRAWS)


def adds_no_noise(student: Student) -> bool:
    return set(_noisy(student)) == {CENTRED}


def largest_shifts(student: Student) -> tuple[float, float]:
    """The most that the noise raises the floor's reading, and the most that it lowers the line's."""
    lefts, middles, rights = zip(*_noisy(student), strict=True)
    return max(0, max(lefts + rights) - FLOOR_READING), max(0, LINE_READING - min(middles))


def _furthest(seen: list[Readings]) -> float:
    return max(abs(got - was) for readings in seen for got, was in zip(readings, CENTRED, strict=True))


def noise(student: Student) -> Iterator[Evidence]:
    """add_noise disturbs the training readings"""
    if student.is_attempted("add_noise") and _furthest(_noisy(student)) < WEAK_NOISE:
        rehearse(student)  # the noise may grow as training goes on
    seen = _noisy(student)
    if set(seen) == {CENTRED}:
        what = "add_noise gives the readings back as they were."
        yield student.without_effect("add_noise", what, "noise.not-applied")
        return
    given = f"Given {numbers(CENTRED)} {_DRAWS:,} times, add_noise"
    hidden = sum(not middle > (left + right) / 2 for left, middle, right in seen) / _DRAWS
    if (largest := max(map(max, seen))) < FLOOR_READING:
        yield student.finding(f"{given} never gave more than {largest:.3g}.", "add_noise", "noise.wrong-range")
    elif len(set(seen)) == 1:
        yield student.finding(f"{given} always gave {numbers(seen[0])}.", "add_noise", "noise.not-random")
    elif _furthest(seen) <= 0.01 * CONTRAST:
        what = f"{given} never moved a reading by more than {_furthest(seen):.2g}."
        yield student.finding(what, "add_noise", "noise.too-small")
    elif hidden > 0.3:
        what = f"{given} left the middle reading no higher than the mean of the outer two {hidden:.0%} of the time."
        yield student.finding(what, "add_noise", "noise.drowns-the-line")
    elif (moved := sum(right > left for left, _, right in _noisy(student, _ON_THE_LEFT)) / _DRAWS) > 0.45:
        what = f"Given {numbers(_ON_THE_LEFT)}, add_noise put the right reading above the left {moved:.0%} of the time."
        yield student.finding(what, "add_noise", "noise.sides-mixed")
    elif (furthest := _furthest(seen)) < WEAK_NOISE:
        text = f"Your noise moved a reading by at most {furthest:.0f}. That passes, but shadows and glare do far more."
        yield Note("noise.weak", text)
