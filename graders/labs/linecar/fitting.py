"""The motion model: a line through measurements that the student has not seen."""

from collections.abc import Callable, Iterator
from statistics import fmean, linear_regression

from hypothesis import strategies as st

from graders.checks.attempts import without_effect
from graders.checks.properties import Property, number, numbers
from graders.engine.student import Evidence, Student

Case = tuple[tuple[float, ...], tuple[float, ...]]  # durations, and what was measured
Fit = tuple[float, float]


def _measured(durations: tuple[float, ...], slope: float, intercept: float, scatter: list[float]) -> Case:
    return durations, tuple(slope * t + intercept + miss for t, miss in zip(durations, scatter, strict=False))


_CASES: Property[Case] = Property(
    st.builds(
        _measured,
        st.sampled_from([(100, 200, 300), (50, 100, 200, 400), (40, 80, 120, 160, 200, 280, 360, 440, 600)]),
        st.sampled_from([0.5, 0.25, 0.2, 1]),
        st.sampled_from([0, 10, -10, 20]),
        st.lists(st.sampled_from([0, 6, -6, 3, -3]), min_size=9, max_size=9),
    ),
    lambda case: f"durations = {numbers(case[0])} and measured = {numbers(case[1])}",
)


def _agree(case: Case, fit: Fit, other: Fit) -> bool:
    """There is room for a slope that is rounded to three decimals."""
    return all(abs((fit[0] - other[0]) * t + fit[1] - other[1]) <= 0.1 + 0.0005 * t for t in (0, max(case[0])))


def _through_ends(case: Case) -> Fit:
    times, values = case
    slope = (values[-1] - values[0]) / (times[-1] - times[0])
    return slope, values[0] - slope * times[0]


def _has_slope(case: Case, fit: Fit, slope: float) -> bool:
    return _agree(case, (fit[0], 0), (slope, 0))


def _has_mixed_divisors(case: Case, fit: Fit) -> bool:
    count = len(case[0])
    slope = linear_regression(*case).slope
    return any(_has_slope(case, fit, slope * factor) for factor in (count / (count - 1), (count - 1) / count))


def _is_rounded(case: Case, fit: Fit) -> bool:
    slope = linear_regression(*case).slope
    return any(fit[0] == round(fit[0], digits) and abs(fit[0] - slope) < 10**-digits for digits in range(4))


def _is_for_scaled_durations(case: Case, fit: Fit) -> bool:
    """As from NumPy's Polynomial.fit, which maps the durations onto −1 to 1."""
    slope, intercept = linear_regression(*case)
    half = (max(case[0]) - min(case[0])) / 2
    scaled = (slope * half, intercept + slope * (min(case[0]) + half))
    return _agree(case, fit, scaled) or _agree(case, (fit[1], fit[0]), scaled)


# The first that explains every case is named, so the more general ones come last.
_MISTAKES: dict[str, Callable[[Case, Fit], bool]] = {
    "motion.swapped": lambda case, fit: _agree(case, (fit[1], fit[0]), linear_regression(*case)),
    "motion.no-intercept": lambda case, fit: fit[1] == 0,
    "motion.two-points": lambda case, fit: _agree(case, fit, _through_ends(case)),
    "motion.axes-swapped": lambda case, fit: _agree(case, fit, linear_regression(case[1], case[0])),
    "motion.mixed-divisors": _has_mixed_divisors,
    "motion.not-centred": lambda case, fit: _has_slope(case, fit, linear_regression(*case, proportional=True).slope),
    "motion.scaled-durations": _is_for_scaled_durations,
    "motion.intercept-wrong": lambda case, fit: _has_slope(case, fit, linear_regression(*case).slope),
    "motion.rounded": _is_rounded,
    "motion.slope-wrong": lambda case, fit: abs(fit[0] * fmean(case[0]) + fit[1] - fmean(case[1])) <= 0.1,
}


def check_fit(student: Student) -> Iterator[Evidence]:
    def probe(cases: list[Case]) -> list[Fit]:
        return student.session.each("fits", cases, returns=tuple[float, float])

    seen = _CASES.observe(probe)
    if set(seen) == {(0, 0)}:
        yield without_effect(student, "fit_line", "fit_line returns (0, 0), whatever was measured.", "motion.constant")
        return
    if len(set(seen)) == 1:
        yield student.finding(
            f"fit_line returns {numbers(seen[0])}, whatever was measured.", "fit_line", "motion.constant"
        )
        return
    for case, first, second in zip(_CASES.cases, seen, probe(_CASES.cases), strict=True):
        if not _agree(case, first, second):
            what = f"With {_CASES.describe(case)}, it gave {numbers(first)} once, and {numbers(second)} later."
            yield student.finding(what, "fit_line", "calls.depend-on-earlier")
            return
    if failure := _CASES.counterexample(probe, seen, lambda case, fit: _agree(case, fit, linear_regression(*case))):
        case, fit = failure
        slope, intercept, *own = (round(value, 9) for value in (*linear_regression(*case), *fit))
        what = (
            f"With {_CASES.describe(case)}, the slope is {number(slope)} and the intercept {number(intercept)}. "
            f"Yours are {number(own[0])} and {number(own[1])}."
        )
        named = (id for id, explains in _MISTAKES.items() if all(map(explains, _CASES.cases, seen)))
        yield student.finding(what, "fit_line", next(named, ""))
