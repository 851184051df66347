"""Why a design with the right rules learns poorly, from what happened in one of its own runs."""

import math
from collections.abc import Iterable, Iterator

from msgspec import Struct

from graders.engine.student import Student
from graders.sandbox.guest.tabular.table_learner import Watched
from reports.model import Finding

_RARE_VISITS = 20


class Story(Struct):
    """What a learner reports of a run. It explains a score and never earns points, so it need not be verified."""

    visits: list[int]  # to each state
    epsilons: list[float]  # at even intervals over the budget
    alphas: list[float]
    gamma: float
    largest_value: float  # in size, over the table
    largest_reward: float

    @classmethod
    def of(cls, watched: Watched, episodes: Iterable[int]) -> "Story":
        """`episodes` are the indices of those that lie at even intervals over the budget."""
        evenly = [watched.episodes[index] for index in episodes]
        return cls(
            visits=watched.visits,
            epsilons=[epsilon for _, epsilon, _ in evenly],
            alphas=[alpha for _, _, alpha in evenly],
            gamma=watched.gamma,
            largest_value=watched.largest_value,
            largest_reward=watched.largest_reward,
        )


def explain_watched(student: Student, watched: Watched, *, state: str, horizon: int) -> Iterator[Finding]:
    """`explain`, for a run whose episodes had similar lengths."""
    if watched.episodes and min(watched.visits, default=0) > 0:
        story = Story.of(watched, (len(watched.episodes) * percent // 100 for percent in range(100)))
        yield from explain(student, story, state=state, horizon=horizon)


def explain(
    student: Student,
    story: Story,
    *,
    horizon: int,
    state: str,
    epsilon: str = "exploration_rate",
    alpha: str = "learning_rate",
    gamma: str = "GAMMA",
) -> Iterator[Finding]:
    """The keywords name the student's functions. `horizon` is how many steps ahead the task needs an agent to look."""

    def found(what: str, function: str, mistake: str) -> Finding:
        return student.finding(what, function, f"learning.{mistake}", cost=0)

    steps = sum(story.visits)
    rare = [count for count in story.visits if count < _RARE_VISITS]
    # Any design has rare states at its fringes. They matter only if decisions are made in them.
    if sum(rare) > (0.05 if len(rare) > max(300, len(story.visits) / 2) else 0.1) * steps:
        what = (
            f"In one training run, your agent met {len(story.visits):,} states, {len(rare):,} of them fewer than "
            f"{_RARE_VISITS} times. It made {sum(rare) / steps:.0%} of its decisions in those."
        )
        yield found(what, state, "states-rarely-recur")

    if story.epsilons:
        later = story.epsilons[len(story.epsilons) // 30 :]
        late = story.epsilons[-len(story.epsilons) // 4 :]
        if max(later) < 0.02:
            what = f"After the first 3% of training, epsilon is never above {max(later):.2g}."
            yield found(what, epsilon, "exploration-dies")
        elif min(late) > 0.5:
            yield found(f"Epsilon is still {late[-1]:.3g} when training ends.", epsilon, "exploration-stays-high")

    if story.alphas and max(story.alphas[len(story.alphas) // 4 :]) < 0.01:
        what = f"Alpha is below 0.01 for most of training, and ends at {story.alphas[-1]:.2g}."
        yield found(what, alpha, "steps-too-small")
    elif story.alphas and min(story.alphas[-len(story.alphas) // 4 :]) >= 0.7:
        yield found(f"Alpha is still {story.alphas[-1]:.3g} when training ends.", alpha, "steps-too-large")

    possible = story.largest_reward * (min(1 / (1 - story.gamma), steps) if story.gamma < 1 else steps)
    if not math.isfinite(story.largest_value) or story.largest_value > max(100 * possible, 1e6):
        what = f"The table's values reached {story.largest_value:.3g}, with gamma = {story.gamma:g}."
        yield found(what, gamma if story.gamma >= 1 else alpha, "values-diverge")
    elif story.gamma < 1 - 1 / horizon:
        what = (
            f"With gamma = {story.gamma:g}, a reward {horizon} steps away counts "
            f"{max(story.gamma, 0) ** horizon:.2g} times as much as one now."
        )
        yield found(what, gamma, "short-sighted")
