"""Pictures of one CartPole training run, and the reasons for a poor one."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, pairwise
from random import Random
from statistics import fmean

import numpy as np

from environments.cartpole.physics import ACTIONS, ANGLE_LIMIT, CARTPOLE, POSITION_LIMIT, SECONDS_PER_STEP
from environments.cartpole.scene import picture
from environments.episodes import observations
from graders.author import Episode, Evidence, Finding, Student, plain
from graders.author.figures import Cells, Chart, Replay, replay, thinned
from graders.author.probes import Watched
from graders.author.tabular import Point, StateSweep, Story, Variable, explain

from .learner import Balancer
from .probes import CartPoleProbes

VARIABLES = (
    Variable("position", "m", POSITION_LIMIT, (1.0, 2.0), sign_matters=False),
    Variable("velocity", "m/s", 4.5, (0.5, 1.0, 2.0, 3.0, 4.0), sign_matters=False),
    Variable("angle", "rad", ANGLE_LIMIT, (0.1, 0.2, 0.209)),
    Variable("angular velocity", "rad/s", 3.5, (0.5, 1.0, 2.0, 3.0)),
)
ANGLE, SPIN = 2, 3
_MOST_CUTS = 40  # of the student's own, in the picture of the policy


def state_sweep(student: Student, *, forgiving: bool = False) -> StateSweep:
    return StateSweep(student, student.shared(CartPoleProbes), "discretize", VARIABLES, forgiving=forgiving)


def inspect(
    student: Student, learner: Balancer, training_log: bytes, greedy: Episode, *, struggling: bool
) -> Iterator[Evidence]:
    """The learner has just been trained, and watched."""
    played = list(observations(CARTPOLE, Random(student.seed), training_log))
    watched = learner.watched()
    lengths = [len(episode) - 1 for episode in played]
    if not played or len(watched.episodes) < len(played):
        return
    sweep = state_sweep(student, forgiving=True)
    seen = np.array([observation for episode in played[:: len(training_log) // 30_000 + 1] for observation in episode])
    edges = [sweep.edges(axis) for axis in range(len(VARIABLES))]
    if struggling:
        ends = list(accumulate(lengths))
        evenly = [bisect_left(ends, ends[-1] * percent / 100) for percent in range(100)]
        story = Story.of(watched, evenly)
        reasons: list[Evidence] = [*_reasons(student, sweep, story, played)]
        yield from reasons or _still_improving(student, watched, played)
    yield _replay(learner, greedy)
    yield _policy(learner, edges)
    numbers = list(map(float, range(1, len(played) + 1)))
    known = thinned("line", numbers, [start[0] for start in watched.episodes[: len(played)]])
    yield Chart(
        "Known states",
        "episode",
        "states met so far",
        [known],
        caption="It should level off. If it keeps rising, the bins are too fine.",
    )
    long = [
        thinned(
            "line",
            numbers,
            list(accumulate(float(length > steps) for length in lengths)),
            f"beyond {steps} steps",
            colour,
        )
        for colour, steps in enumerate((50, 100))
    ]
    yield Chart(
        "Long episodes",
        "episode",
        "episodes so far",
        long,
        caption="The steeper, the more often the pole stays up.",
    )
    for axis in range(len(VARIABLES)):
        yield sweep.histogram(axis, seen[:, axis], during="training", unit="steps")


def _policy(learner: Balancer, edges: list[list[float]]) -> Chart:
    def cuts(axis: int, reach: float) -> list[float]:
        own = [edge for edge in edges[axis][:_MOST_CUTS] if abs(edge) < reach]
        return sorted({*np.linspace(-reach, reach, 25).round(4).tolist(), *own})

    angles, spins = cuts(ANGLE, ANGLE_LIMIT), cuts(SPIN, 2.0)
    grid = [(0.001, 0.001, fmean(angle), fmean(spin)) for spin in pairwise(spins) for angle in pairwise(angles)]
    actions = [verdict.action if verdict.action in (0, 1) else None for verdict in learner.verdicts(grid)]
    rows = [actions[start : start + len(angles) - 1] for start in range(0, len(actions), len(angles) - 1)]
    cells = Cells(angles, spins, rows, [f"push {action}" for action in ACTIONS])
    caption = "The best action, with the cart at rest in the middle. Blank cells are states that training never met."
    return Chart("The policy", "angle (rad)", "angular velocity (rad/s)", cells=cells, caption=caption)


def _replay(learner: Balancer, episode: Episode) -> Replay:
    moments = []
    verdicts = learner.verdicts(episode.observations)
    for step, (observation, verdict) in enumerate(zip(episode.observations, verdicts, strict=False)):
        action = episode.actions[step] if step < len(episode.actions) else None
        if action is not None:
            doing = f"pushes {ACTIONS[action]}"
        elif step == CARTPOLE.max_steps:
            doing = "time is up"
        else:
            doing = "the episode ends"
        left, right = ("–" if value is None else f"{value:.4g}" for value in verdict.values)
        text = (
            f"Step {step} · angle {observation[ANGLE]:+.3f} · state {plain(verdict.state, 60)} · "
            f"Q: left {left}, right {right} · {doing}"
        )
        moments.append((picture(observation, action), text))
    caption = "A fresh episode, always taking the best action."
    return replay("Your agent after one training run", moments, 1 / SECONDS_PER_STEP, caption)


def _reasons(student: Student, sweep: StateSweep, story: Story, played: list[list[Point]]) -> Iterator[Finding]:
    yield from explain(student, story, state="discretize", horizon=8)
    if sweep.sees(ANGLE) and not sweep.sees(SPIN):
        what = f"{sweep.blind_to(SPIN)} So a pole that swings back looks like one that falls."
        yield student.finding(what, "discretize", "learning.state-too-coarse", cost=0)
    yield from _reward_reasons(student, [episode for episode in played if len(episode) <= CARTPOLE.max_steps][-200:])


def _still_improving(student: Student, watched: Watched, played: list[list[Point]]) -> Iterator[Finding]:
    """Said only where nothing more particular explains the result."""
    ends = list(accumulate(len(episode) - 1 for episode in played))
    middle = bisect_left(ends, ends[-1] // 2)
    halfway, last = (fmean(len(episode) - 1 for episode in played[: end + 1][-100:]) for end in (middle, len(played)))
    if last > 1.25 * halfway:
        what = (
            f"One run averaged {halfway:.0f} steps halfway through and {last:.0f} at the end, "
            f"by when it had met {len(watched.visits):,} states."
        )
        yield student.finding(what, "discretize", "learning.too-slow", cost=0)


def _reward_reasons(student: Student, falls: list[list[Point]]) -> Iterator[Finding]:
    if not falls:
        return

    def mean_reward(points: list[Point], terminated: bool) -> float:
        return fmean(student.shared(CartPoleProbes).rewards([(point, terminated) for point in points]))

    upright, tilted = (mean_reward([episode[step] for episode in falls], False) for step in (1, -2))
    fallen = mean_reward([episode[-1] for episode in falls], True)
    if (not fallen < 0 < upright and fallen > 10 * max(upright, tilted)) or upright == tilted == fallen == 0:
        what = (
            f"In your own episodes, a step upright pays {upright:.3g}, "
            f"and the fall {fallen:.3g}. Staying up earns nothing over falling."
        )
    elif tilted > upright + 0.1 * abs(upright):
        what = f"In your own episodes, a step upright pays {upright:.3g}, but the step before a fall pays {tilted:.3g}."
    else:
        return
    yield student.finding(what, "shape_reward", "learning.reward-peak-elsewhere", cost=0)
