"""calibrate and rescale, tried on sweeps in several lights."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from hypothesis import strategies as st

from environments.linecar.floors import CENTRED, CONTRAST, FLOOR_READING, LINE_READING, Readings, RealFloor
from environments.linecar.line import Line
from environments.linecar.physics import Drive, Track
from graders.author import Evidence, Fault, Finding, Property, Student, numbers

from . import probes
from .probes import Rescaling

_TOLERANCE = 0.15 * CONTRAST  # for naming a mistake
# Where a calibration may put each level. A car copes far better with too much contrast than with too little.
_ACCEPTED = {FLOOR_READING: (-400, 250), LINE_READING: (680, 1800)}
_NOISY_SWEEPS = 24
_UNLUCKY_SWEEPS = 2
_SWEEP = Drive(Track(Line([600j, 750 + 600j, 1500 + 600j]))).sweep()
_ON_THE_LEFT = (LINE_READING, FLOOR_READING, FLOOR_READING)
_OFF_THE_LINE = (FLOOR_READING, FLOOR_READING, FLOOR_READING)
_ON_THE_MARK = (LINE_READING, LINE_READING, LINE_READING)


class Light(NamedTuple):
    floor: float
    contrast: float

    def on(self, readings: Readings) -> Readings:
        left, middle, right = (self.floor + self.contrast * (value - FLOOR_READING) / CONTRAST for value in readings)
        return left, middle, right

    def sweep(self) -> list[Readings]:
        return list(map(self.on, _SWEEP))

    def noisy_sweep(self, random: Random) -> list[Readings]:
        noise = RealFloor.NOISE * self.contrast
        return [
            (random.gauss(left, noise), random.gauss(middle, noise), random.gauss(right, noise))
            for left, middle, right in self.sweep()
        ]


_BRIGHT = Light(floor=500, contrast=400)
_DIM = Light(floor=100, contrast=250)
_LIGHTS = Property(
    st.builds(Light, st.sampled_from([200.0, 400.0, 100.0, 500.0]), st.sampled_from([400.0, 250.0, 500.0])),
    lambda light: f"a sweep in which the floor reads {light.floor:g} and the line {light.floor + light.contrast:g}",
)


def _near(got: Readings, wanted: Readings, tolerance: float = _TOLERANCE) -> bool:
    return all(abs(one - other) <= tolerance for one, other in zip(got, wanted, strict=True))


def _is_accepted_for(value: float, level: float) -> bool:
    least, most = _ACCEPTED[level]
    return least <= value <= most


def _is_accepted(got: Readings, clean: Readings) -> bool:
    return all(map(_is_accepted_for, got, clean))


_MISTAKES: dict[str, Callable[[Light, Readings], bool]] = {
    "calibration.wrong-range": lambda light, got: _near(got, (0, 1, 0), 0.15),
    "calibration.backwards": lambda light, got: _near(got, light.on(light.on(CENTRED)), 15),
    "calibration.inverted": lambda light, got: _near(got, (LINE_READING, FLOOR_READING, LINE_READING)),
    "calibration.level-only": lambda light, got: abs(got[1] - got[0] - light.contrast) < 1,
    "calibration.contrast-only": lambda light, got: (
        abs(got[0] * (light.floor + light.contrast) - got[1] * light.floor) < 1 or abs(got[1] - got[0] - CONTRAST) < 1
    ),
    "calibration.floor-wrong": lambda light, got: _is_accepted_for(got[1], LINE_READING),
    "calibration.line-wrong": lambda light, got: _is_accepted_for(got[0], FLOOR_READING),
}


def _rescaled(student: Student, lights: list[Light], readings: Readings = CENTRED) -> list[Readings]:
    return student.probe(probes.rescaled, [Rescaling(light.sweep(), light.on(readings)) for light in lights])


def does_not_rescale(student: Student) -> bool:
    return _rescaled(student, _LIGHTS.cases) == [light.on(CENTRED) for light in _LIGHTS.cases]


def calibration(student: Student) -> Iterator[Evidence]:
    """calibrate and rescale undo the room's light"""
    if not _works_on_noisy_sweeps(student):
        student.restart()
        yield from _check_exact_sweeps(student)
        return
    with suppress(Fault):  # it may need the noise, which every real sweep has
        yield from _ends_off(student, _rescaled(student, _LIGHTS.cases))


def _works_on_noisy_sweeps(student: Student) -> bool:
    random = Random(0)
    lights = random.choices(_LIGHTS.cases, k=_NOISY_SWEEPS)
    sweeps = [light.noisy_sweep(random) for light in lights]
    for clean in (CENTRED, _ON_THE_LEFT, _ON_THE_LEFT[::-1], _OFF_THE_LINE, _ON_THE_MARK):
        cases = [Rescaling(sweep, light.on(clean)) for sweep, light in zip(sweeps, lights, strict=True)]
        try:
            seen = student.probe(probes.rescaled, cases)
        except Fault as fault:
            if fault.kind != "exception":
                raise
            return False
        if sum(not _is_accepted(got, clean) for got in seen) > _UNLUCKY_SWEEPS:
            return False
    return True


def _check_exact_sweeps(student: Student) -> Iterator[Evidence]:
    """Without noise the numbers are round, and a mistake can be named."""
    seen = _LIGHTS.observe(lambda lights: _rescaled(student, lights))
    if seen == [light.on(CENTRED) for light in _LIGHTS.cases]:
        what = "rescale gives the readings back as they were."
        yield student.without_effect("rescale", what, "calibration.not-applied")
    elif not all(_is_accepted(got, CENTRED) for got in seen):
        student.restart()
        [first, _, again] = _rescaled(student, [_DIM, _BRIGHT, _DIM])
        if _near(first, again):
            student.restart()  # as it was when `seen` was taken
            yield from _wrong_readings(student, CENTRED, _mistake(student, seen))
        else:
            what = (
                f"After {_LIGHTS.describe(_DIM)}, {numbers(_DIM.on(CENTRED))} became {numbers(first)}. "
                f"After another sweep and then that one again, they became {numbers(again)}."
            )
            yield student.finding(what, "calibrate", "calls.depend-on-earlier")
    else:
        yield from _check_other_readings(student, seen)


def _mistake(student: Student, seen: list[Readings]) -> str:
    cases = [Rescaling(light.sweep(), Light(250, 300).on(CENTRED)) for light in (_BRIGHT, _DIM)]
    one, other = student.probe(probes.rescaled, cases)
    named = next((id for id, explains in _MISTAKES.items() if all(map(explains, _LIGHTS.cases, seen))), "")
    return "calibration.sweep-ignored" if one == other and len(set(seen)) > 1 else named


def _check_other_readings(student: Student, seen: list[Readings]) -> Iterator[Finding]:
    """With the line under the middle sensor all is well. It is not always there."""
    for readings in (_ON_THE_LEFT, _ON_THE_LEFT[::-1], _OFF_THE_LINE, _ON_THE_MARK):
        [got] = _rescaled(student, _LIGHTS.cases[:1], readings)
        is_swapped = readings != readings[::-1] and _is_accepted(got, readings[::-1])
        mistake = "calibration.sides-swapped" if is_swapped else "calibration.by-the-readings"
        if found := list(_wrong_readings(student, readings, mistake)):
            yield from found
            return
    yield from _ends_off(student, seen)


def _ends_off(student: Student, seen: list[Readings]) -> Iterator[Finding]:
    """Exactly these numbers in every light come from a slip. The car does not mind, so it costs nothing."""
    for floor, line in ((0, CONTRAST), (0, LINE_READING), (FLOOR_READING, FLOOR_READING + LINE_READING)):
        if all(_near(got, (floor, line, floor), 0.01) for got in seen):
            what = f"In every light, the floor becomes {floor:g} and the line {line:g}, in place of 30 and 900."
            yield student.finding(what, "rescale", "calibration.ends-off", cost=0)


def _wrong_readings(student: Student, readings: Readings, mistake: str) -> Iterator[Finding]:
    """`readings` are those of the clean floor."""

    def probe(lights: list[Light]) -> list[Readings]:
        return _rescaled(student, lights, readings)

    if failure := _LIGHTS.counterexample(probe, _LIGHTS.observe(probe), lambda _, got: _is_accepted(got, readings)):
        light, got = failure
        what = (
            f"After {_LIGHTS.describe(light)}, {numbers(light.on(readings))} should become about {numbers(readings)}. "
            f"Yours became {numbers(got)}."
        )
        yield student.finding(what, "rescale", mistake)
