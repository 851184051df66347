"""The two ways across the reality gap: noise in training, and calibration on the day."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from hypothesis import strategies as st

from environments.linecar.floors import CENTRED, CONTRAST, FLOOR_READING, LINE_READING, Readings
from environments.linecar.line import Line
from environments.linecar.physics import Drive, Track
from graders.grading.work import Evidence, NotStarted, Work
from graders.rules.properties import Property, numbers
from reports.model import Note

_DRAWS = 2000
_TOLERANCE = 0.15 * CONTRAST  # room for percentiles and margins
WEAK_NOISE = 0.2 * CONTRAST  # less than the faintest shadow or glare does
_SWEEP = Drive(Track(Line([600j, 750 + 600j, 1500 + 600j]))).sweep()


class Light(NamedTuple):
    floor: float
    contrast: float

    def on(self, readings: Readings) -> Readings:
        left, middle, right = (self.floor + self.contrast * (value - FLOOR_READING) / CONTRAST for value in readings)
        return left, middle, right

    def sweep(self) -> list[Readings]:
        return list(map(self.on, _SWEEP))


_LIGHTS = Property(
    st.builds(Light, st.sampled_from([200.0, 400.0, 100.0, 500.0]), st.sampled_from([400.0, 250.0, 500.0])),
    lambda light: f"a sweep in which the floor reads {light.floor:g} and the line {light.floor + light.contrast:g}",
)


def _near(got: Readings, wanted: Readings, tolerance: float = _TOLERANCE) -> bool:
    return all(abs(one - other) <= tolerance for one, other in zip(got, wanted, strict=True))


_MISTAKES: dict[str, Callable[[Light, Readings], bool]] = {
    "calibration.wrong-range": lambda light, got: _near(got, (0, 1, 0), 0.15),
    "calibration.inverted": lambda light, got: _near(got, (LINE_READING, FLOOR_READING, LINE_READING)),
    "calibration.level-only": lambda light, got: abs(got[1] - got[0] - light.contrast) < 1,
    "calibration.contrast-only": lambda light, got: (
        abs(got[0] * (light.floor + light.contrast) - got[1] * light.floor) < 1
    ),
}


def _noisy(work: Work) -> list[Readings]:
    return work.session.each("noisy", [CENTRED] * _DRAWS, returns=tuple[float, float, float])


def _rescaled(work: Work, lights: list[Light]) -> list[Readings]:
    cases = [(light.sweep(), light.on(CENTRED)) for light in lights]
    return work.session.each("rescaled", cases, returns=tuple[float, float, float])


def adds_no_noise(work: Work) -> bool:
    return set(_noisy(work)) == {CENTRED}


def largest_shifts(work: Work) -> tuple[float, float]:
    """The most that the noise raises the floor's reading, and the most that it lowers the line's."""
    lefts, middles, rights = zip(*_noisy(work), strict=True)
    return max(0, max(lefts + rights) - FLOOR_READING), max(0, LINE_READING - min(middles))


def _furthest(seen: list[Readings]) -> float:
    return max(abs(got - was) for readings in seen for got, was in zip(readings, CENTRED, strict=True))


def does_not_rescale(work: Work) -> bool:
    return _rescaled(work, _LIGHTS.cases) == [light.on(CENTRED) for light in _LIGHTS.cases]


def check_noise(work: Work) -> Iterator[Evidence]:
    if adds_no_noise(work):
        raise NotStarted("add_noise", "add_noise gives the readings back as they were.")
    seen, given = _noisy(work), f"Given {numbers(CENTRED)} {_DRAWS:,} times, add_noise"
    hidden = sum(not middle > (left + right) / 2 for left, middle, right in seen) / _DRAWS
    if len(set(seen)) == 1:
        yield work.finding(f"{given} always gave {numbers(seen[0])}.", "add_noise", "noise.not-random")
    elif all(_near(readings, CENTRED, 0.01 * CONTRAST) for readings in seen):
        what = f"{given} never moved a reading by more than {_furthest(seen):.2g}."
        yield work.finding(what, "add_noise", "noise.too-small")
    elif hidden > 0.3:
        what = f"{given} left the middle reading no higher than the mean of the outer two {hidden:.0%} of the time."
        yield work.finding(what, "add_noise", "noise.drowns-the-line")
    elif (furthest := _furthest(seen)) < WEAK_NOISE:
        text = f"Your noise moved a reading by at most {furthest:.0f}. That passes, but shadows and glare do far more."
        yield Note("noise.weak", text)


def check_calibration(work: Work) -> Iterator[Evidence]:
    def probe(lights: list[Light]) -> list[Readings]:
        return _rescaled(work, lights)

    seen = _LIGHTS.observe(probe)
    if does_not_rescale(work):
        raise NotStarted("rescale", "rescale gives the readings back as they were.")
    if failure := _LIGHTS.counterexample(probe, seen, lambda _, got: _near(got, CENTRED)):
        light, got = failure
        what = (
            f"After {_LIGHTS.describe(light)}, {numbers(light.on(CENTRED))} should become about {numbers(CENTRED)}. "
            f"Yours became {numbers(got)}."
        )
        named = (id for id, explains in _MISTAKES.items() if all(map(explains, _LIGHTS.cases, seen)))
        yield work.finding(what, "rescale", next(named, ""))
