"""What a CartPole training run is worth, from the lengths of its episodes."""

from typing import Any

import numpy as np

from environments.episodes import Streak

SOLVED = 195.0  # steps, on average over 100 episodes in a row. That is no luck
_LATE = 0.8  # of the steps
_CURVE_POINTS = 80


def solved_at(full_marks: float) -> float:
    """A lower mark for full points does not make a lucky streak count."""
    return max(SOLVED, full_marks)


def training_measure(lengths: Any, solved: float = SOLVED, *, cut_short: bool = False) -> tuple[range, float]:
    """The episodes that count, and their average: training's last fifth, or 100 in a row that solved the task.

    A run that was `cut_short` is measured over at least 100 episodes, of which those not played count as 0.
    """
    count = len(lengths)
    if not count:
        return range(0), 0.0
    ends = np.cumsum(lengths)
    first = int(np.searchsorted(ends, _LATE * ends[-1], side="right"))
    if cut_short:
        first = min(first, count - Streak.EPISODES)
    late = range(max(first, 0), count)
    late_average = float(np.sum(lengths[late.start :]) / (count - first))

    streaks = _recent_steps(ends) / Streak.EPISODES
    last = int(streaks.argmax())
    if streaks[last] >= max(solved, late_average):
        return range(max(last + 1 - Streak.EPISODES, 0), last + 1), float(streaks[last])
    return late, late_average


def measured_by(training_average: float, value: float) -> str:
    """Where a run's value comes from. It is the better of two averages."""
    if value > training_average:
        return "a greedy test after training, without the exploration that the curve includes"
    return "the last episodes of training"


def curve(lengths: Any) -> list[tuple[float, float]]:
    """The average of the last 100 episodes, against the steps so far."""
    count = len(lengths)
    if not count:
        return []
    ends = np.cumsum(lengths)
    averages = _recent_steps(ends) / np.minimum(np.arange(1, count + 1), Streak.EPISODES)
    shown = [*range(0, count, count // _CURVE_POINTS + 1), count - 1]
    return [(float(ends[index]), float(averages[index])) for index in shown]


def _recent_steps(ends: Any) -> Any:
    """After each episode, the steps of the last 100."""
    return ends - np.concatenate([np.zeros(Streak.EPISODES), ends])[: len(ends)]
