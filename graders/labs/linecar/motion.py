"""The motion model: a line through measurements that the student has not seen."""

from collections.abc import Iterator
from statistics import fmean, linear_regression

from hypothesis import strategies as st

from graders.author import Evidence, Formula, Property, Student, number, numbers

from . import probes
from .probes import Fit, Measurements


def _measured(durations: tuple[int, ...], slope: float, intercept: float, scatter: list[float]) -> Measurements:
    pairs = zip(durations, scatter, strict=False)
    return Measurements(durations, tuple(slope * duration + intercept + miss for duration, miss in pairs))


_CASES = Property(
    st.builds(
        _measured,
        st.sampled_from([(100, 200, 300), (50, 100, 200, 400), (40, 80, 120, 160, 200, 280, 360, 440, 600)]),
        st.sampled_from([0.5, 0.25, 0.2, 1]),
        st.sampled_from([0, 10, -10, 20]),
        st.lists(st.sampled_from([0, 6, -6, 3, -3]), min_size=9, max_size=9),
    ),
    lambda case: f"durations = {numbers(case.durations)} and measured = {numbers(case.measured)}",
)


def _least_squares(case: Measurements) -> Fit:
    return Fit(*linear_regression(case.durations, case.measured))


def _agree(case: Measurements, fit: Fit, other: Fit) -> bool:
    """There is room for a slope that is rounded to three decimals."""
    return all(
        abs((fit.slope - other.slope) * duration + fit.intercept - other.intercept) <= 0.1 + 0.0005 * duration
        for duration in (0, max(case.durations))
    )


def _swapped(fit: Fit) -> Fit:
    return Fit(fit.intercept, fit.slope)


def _through_ends(case: Measurements) -> Fit:
    durations, measured = case
    slope = (measured[-1] - measured[0]) / (durations[-1] - durations[0])
    return Fit(slope, measured[0] - slope * durations[0])


def _for_scaled_durations(case: Measurements) -> Fit:
    """As from NumPy's Polynomial.fit, which maps the durations onto −1 to 1."""
    slope, intercept = _least_squares(case)
    half = (max(case.durations) - min(case.durations)) / 2
    return Fit(slope * half, intercept + slope * (min(case.durations) + half))


def _has_slope(case: Measurements, fit: Fit, slope: float) -> bool:
    return _agree(case, fit, fit._replace(slope=slope))


def _has_mixed_divisors(case: Measurements, fit: Fit) -> bool:
    ratio = len(case.durations) / (len(case.durations) - 1)
    return any(_has_slope(case, fit, _least_squares(case).slope * factor) for factor in (ratio, 1 / ratio))


def _is_rounded(case: Measurements, fit: Fit) -> bool:
    error = abs(fit.slope - _least_squares(case).slope)
    return any(fit.slope == round(fit.slope, digits) and error < 10**-digits for digits in range(4))


def _passes_the_means(case: Measurements, fit: Fit) -> bool:
    return abs(fit.slope * fmean(case.durations) + fit.intercept - fmean(case.measured)) <= 0.1


def _wording(case: Measurements, fit: Fit) -> str:
    slope, intercept, own_slope, own_intercept = (number(round(value, 9)) for value in (*_least_squares(case), *fit))
    return (
        f"With {_CASES.describe(case)}, the slope is {slope} and the intercept {intercept}. "
        f"Yours are {own_slope} and {own_intercept}."
    )


_LEAST_SQUARES = Formula(
    _CASES,
    _least_squares,
    mistakes={
        "motion.swapped": lambda case: _swapped(_least_squares(case)),
        "motion.two-points": _through_ends,
        "motion.axes-swapped": lambda case: Fit(*linear_regression(case.measured, case.durations)),
        "motion.scaled-durations": [_for_scaled_durations, lambda case: _swapped(_for_scaled_durations(case))],
    },
    # The first that explains every case is named, so the more general ones come last.
    symptoms={
        "motion.no-intercept": lambda case, fit: fit.intercept == 0,
        "motion.mixed-divisors": _has_mixed_divisors,
        "motion.not-centred": lambda case, fit: _has_slope(case, fit, linear_regression(*case, proportional=True)[0]),
        "motion.intercept-wrong": lambda case, fit: _has_slope(case, fit, _least_squares(case).slope),
        "motion.rounded": _is_rounded,
        "motion.slope-wrong": _passes_the_means,
    },
    agree=_agree,
    wording=_wording,
)


def motion(student: Student) -> Iterator[Evidence]:
    """fit_line finds the least-squares line"""

    def ask(cases: list[Measurements]) -> list[Fit]:
        return student.probe(probes.fits, cases)

    seen = _CASES.observe(ask)
    if set(seen) == {Fit(0, 0)}:
        yield student.without_effect("fit_line", "fit_line returns (0, 0), whatever was measured.", "motion.constant")
        return
    if len(set(seen)) == 1:
        what = f"fit_line returns {numbers(seen[0])}, whatever was measured."
        yield student.finding(what, "fit_line", "motion.constant")
        return
    for case, first, second in zip(_CASES.cases, seen, ask(_CASES.cases), strict=True):
        if not _agree(case, first, second):
            what = f"With {_CASES.describe(case)}, it gave {numbers(first)} once, and {numbers(second)} later."
            yield student.finding(what, "fit_line", "calls.depend-on-earlier")
            return
    yield from _LEAST_SQUARES.check(student, "fit_line", ask, seen)
