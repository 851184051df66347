"""Pictures of one rocket training run, and the reasons for a poor one."""

import math
from collections.abc import Iterator
from functools import cache
from random import Random
from statistics import fmean
from types import SimpleNamespace

import numpy as np

from environments.rocket import flights
from environments.rocket.flights import Performance
from environments.rocket.physics import LEFT, RIGHT, Rocket, Start, pattern_name
from environments.rocket.scene import picture
from environments.scene import Scene
from graders.author import Evidence, Finding, Note
from graders.author.figures import Chart, Replay, Series, TableFigure, replay, threshold_marks
from graders.author.tabular import StateSweep, Story, explain

from .designs import ANGLE, VY, survey_of
from .flight_histograms import final_readings, flight_histograms, performance_of, typical_readings
from .flying import Flying
from .learner import Facts
from .rewards import Rewards

_BAD_STARTS = {
    "angle": [Start(2.6, 1.0, 1.0), Start(-2.0, -1.0, 0.5)],
    "hover": [Start(1.1, 1.0, 2.0), Start(-0.8, -1.0, 1.5)],
}
_TICKS_PER_FRAME, _TICKS_PER_SECOND = 10, 300
_LARGE_TABLE = 3000
_SMALL_TABLE, _FEW_UPDATES = 200, 100  # entries, and updates for each


def inspect(run: Flying, *, struggling: bool) -> Iterator[Evidence]:
    """The controller has just been trained, and watched."""
    student, task = run.student, run.task
    facts = run.learner.facts()
    yield from (_checkpoints(run, measured) for measured in ("angle", "hover"))
    yield _recovery(run)
    survey = survey_of(student, task)
    survey.forgiving = True
    yield _size(survey, facts)
    seen = final_readings(run)
    yield from flight_histograms(run, survey, seen, struggling=struggling)
    yield from _advice(run, facts)
    if struggling:
        epsilons = [flight.epsilon for flight in run.training_flights if math.isfinite(flight.epsilon)]
        story = Story(facts.visits, epsilons, [], facts.gamma, facts.largest_value, facts.largest_reward)
        names = {
            "state": f"get_state_{task}",
            "epsilon": "explore_chance",
            "alpha": "alpha",
            "gamma": "GAMMA_DISCOUNT_FACTOR",
        }
        yield from explain(student, story, **names, horizon=4)
        yield from _reasons(run, survey, seen)
        yield from thinly_spread(facts)


@cache
def angle_only() -> Performance:
    """A scripted controller that always fires one side engine towards upright, as learnt angle controllers do."""
    rocket = Rocket()

    def tick(_: int) -> None:
        rocket.pattern = LEFT if rocket.angle.value < 0 else RIGHT

    starts = flights.random_starts("hover", Random(0), flights.TEST_FLIGHTS)
    flown = [
        flights.replay(start, flights.recorded_flight(rocket, SimpleNamespace(tick=tick), start))[0] for start in starts
    ]
    return Performance(*map(fmean, zip(*flown, strict=True)))


def _checkpoints(run: Flying, measured: str) -> Chart:
    """`measured` is the check whose measure is drawn."""
    learning, column = run.student.lab.check(measured).learning, ("angle", "hover").index(measured)
    assert learning
    ticks = [spent for spent, _ in run.tests]
    series = [
        Series("line", ticks, [performance[column] for performance in run.performances], "your controller"),
        Series("dashed", [ticks[0], ticks[-1]], [angle_only()[column]] * 2, "a scripted angle-only controller", 1),
    ]
    if measured == run.task:
        caption = "This run may be better or worse than those that count."
    else:
        caption = f"Only the {measured} check scores this, on runs of its own."
    title = f"{learning.measure.capitalize()} in one training run"
    return Chart(
        title,
        learning.budget_unit,
        f"{learning.measure} ({learning.unit})",
        series,
        threshold_marks(learning, run.student.lab.check(measured).points),
        caption=caption,
    )


def _recovery(run: Flying) -> Replay:
    starts, learning = _BAD_STARTS[run.task], run.student.learning
    flown = list(zip(starts, map(run.fly, starts), strict=True))
    start, (performance, log) = min(flown, key=lambda flight: run.measured(flight[1][0]))
    moments: list[tuple[Scene, str]] = []

    def film(rocket: Rocket) -> None:
        if rocket.time % _TICKS_PER_FRAME == 0:
            angle, vx, vy = rocket.readings()
            text = (
                f"Tick {rocket.time} · angle {angle:+.2f} · vx {vx:+.2f} · vy {vy:+.2f} · engines: "
                f"{pattern_name(rocket.pattern)}"
            )
            moments.append((picture(rocket), text))

    flights.replay(start, log, film)
    value = run.measured(performance)
    caption = (
        f"The better of two greedy flights after one training run, from a tilt of {start.angle:g} rad while falling. "
        "The green line is its velocity. "
        f"Over the last {flights.MEASURED_TICKS:,} ticks, its {learning.measure} is {value:.2f}."
    )
    title = "Recovery from a bad start" if learning.share(value) == 1 else "A flight from a bad start"
    return replay(title, moments, _TICKS_PER_SECOND / _TICKS_PER_FRAME, caption)


def _size(survey: StateSweep, facts: Facts) -> TableFigure:
    bins = [max(len(set(sweep.states)) for sweep in sweeps) for sweeps in survey.sweeps]
    states, met = max(math.prod(bins), len(facts.visits)), len(facts.visits)
    rows = [
        ["Bins of angle × vx × vy", " × ".join(map(str, bins))],
        ["States × actions", f"{states:,} × {facts.actions} = {states * facts.actions:,}"],
        ["States visited", f"{met:,} ({met / states:.0%})"],
        ["Entries in the table", f"{facts.entries:,}"],
        ["Decisions in training", f"{sum(facts.visits):,}"],
    ]
    return TableFigure("The table in one training run", ["what", "how many"], rows)


def _advice(run: Flying, facts: Facts) -> Iterator[Note]:
    if facts.entries > _LARGE_TABLE:
        yield Note(
            "learning.large-table",
            f"The table grew to {facts.entries:,} entries. Beyond a few thousand, most get too few visits.",
        )
    if 0 <= facts.gamma < 1 and run.training_flights:
        usual = fmean(flight.reward for flight in run.training_flights[-10:]) / (1 - facts.gamma)
        if abs(facts.mean_value - usual) > 0.9 * max(abs(usual), abs(facts.mean_value)):
            text = (
                f"Q-values should settle near {1 / (1 - facts.gamma):.0f} × the mean reward, "
                f"about {usual:.3g}. Yours average {facts.mean_value:.3g}."
            )
            yield Note("learning.values-unsettled", text)
    if is_still_improving([value for _, value in run.tests]):
        yield Note(
            "learning.still-improving",
            "One training run was still improving when its budget ended.",
        )


def thinly_spread(facts: Facts) -> Iterator[Note]:
    decisions = sum(facts.visits)
    if _SMALL_TABLE < facts.entries <= _LARGE_TABLE and decisions < _FEW_UPDATES * facts.entries:
        yield Note(
            "learning.few-updates",
            f"One training run made {decisions:,} decisions for {facts.entries:,} entries: about "
            f"{decisions / facts.entries:.0f} updates each. A smaller table learns sooner, so try fewer bins, "
            "or leave a reading out.",
        )


def is_still_improving(values: list[float]) -> bool:
    """The last checkpoints are clearly the best, and have not levelled off."""
    if len(values) < flights.CHECKPOINTS:
        return False
    last = values[-3:]
    earlier = min(fmean(values[start : start + 3]) for start in range(len(values) - 4))
    return fmean(last) < 0.7 * earlier and last[-1] < 0.8 * last[0]


def _reasons(run: Flying, survey: StateSweep, seen: np.ndarray) -> Iterator[Finding | Note]:
    student, task, learning = run.student, run.task, run.student.learning
    for axis in (ANGLE, VY) if task == "hover" else (ANGLE,):
        name, edges = survey.variables[axis].name, survey.edges(axis)
        nearest = min(map(abs, edges), default=math.inf)
        if edges and (nearest > (0.15 if axis == ANGLE else learning.full_marks) or len(edges) == 1):
            what = (
                f"The state cannot tell {name} = 0 from ±{nearest:.2g}."
                if nearest > 0.01
                else f"The state has only the sign of {name}."
            )
            yield student.finding(
                f"{what} Try an edge at 0, and others close to it.",
                survey.function,
                "learning.state-too-coarse",
                cost=0,
            )
            break
    if learning.share(run.measured(performance_of(seen))) == 1:
        return
    reached = typical_readings(seen)
    goal, there = Rewards(survey, task).at([(0.001, 0.001, 0.001), reached], forgiving=True)
    what = (
        f"After one training run, test flights end this far from the goal on average: {survey.readings(reached)}. "
        f"Your reward pays {there:.3g} there, and {goal:.3g} at the goal."
    )
    if there >= goal:
        yield student.finding(what, f"get_reward_{task}", "learning.reward-peak-elsewhere", cost=0)
    elif goal - there < 0.25 * abs(goal):
        yield Note("learning.gentle-reward", f"{what} That is little to gain, so try one that falls more steeply.")
