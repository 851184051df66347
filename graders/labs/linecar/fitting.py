"""The motion model: a line through measurements that the student has not seen."""

from collections.abc import Callable, Iterator
from statistics import linear_regression

from hypothesis import strategies as st

from graders.grading.work import Evidence, NotStarted, Work
from graders.rules.properties import Property, number, numbers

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
    return all(abs((fit[0] - other[0]) * t + fit[1] - other[1]) <= 0.1 for t in (0, max(case[0])))


def _through_ends(case: Case) -> Fit:
    times, values = case
    slope = (values[-1] - values[0]) / (times[-1] - times[0])
    return slope, values[0] - slope * times[0]


_MISTAKES: dict[str, Callable[[Case, Fit], bool]] = {
    "motion.swapped": lambda case, fit: _agree(case, (fit[1], fit[0]), linear_regression(*case)),
    "motion.no-intercept": lambda case, fit: fit[1] == 0,
    "motion.two-points": lambda case, fit: _agree(case, fit, _through_ends(case)),
    "motion.axes-swapped": lambda case, fit: _agree(case, fit, linear_regression(case[1], case[0])),
}


def check_fit(work: Work) -> Iterator[Evidence]:
    def probe(cases: list[Case]) -> list[Fit]:
        return work.session.each("fits", cases, returns=tuple[float, float])

    seen = _CASES.observe(probe)
    if set(seen) == {(0, 0)}:
        raise NotStarted("fit_line", "fit_line returns (0, 0), whatever was measured.")
    if failure := _CASES.counterexample(probe, seen, lambda case, fit: _agree(case, fit, linear_regression(*case))):
        case, fit = failure
        slope, intercept, *own = (round(value, 9) for value in (*linear_regression(*case), *fit))
        what = (
            f"With {_CASES.describe(case)}, the slope is {number(slope)} and the intercept {number(intercept)}. "
            f"Yours are {number(own[0])} and {number(own[1])}."
        )
        named = (id for id, explains in _MISTAKES.items() if all(map(explains, _CASES.cases, seen)))
        yield work.finding(what, "fit_line", "motion.constant" if len(set(seen)) == 1 else next(named, ""))
