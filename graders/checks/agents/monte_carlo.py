"""Monte Carlo estimates of action values. They start at 0, so running averages, sums and lists of returns all agree."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import accumulate

import numpy as np

from graders.checks.agents.trials import Case, Values, table_trials
from graders.checks.agents.update_rule import Mistakes, Parts, UpdateRule
from graders.checks.properties import number
from graders.engine.student import Student
from graders.sandbox.guest.agent_probes import TestedAgent
from graders.sandbox.guest.learners.hooks import Step
from reports.model import Finding

Visits = Callable[[list[Step]], Sequence[int]]  # the steps of an episode whose returns count, latest first
Returns = Callable[[list[float], float], Sequence[float]]  # from each step, given the rewards and gamma
Average = Callable[[float, float, float, np.float64], float]  # of (old value, new return, sum of returns, count)


def _pair(step: Step) -> Hashable:
    return step.observation, step.action


def _state(step: Step) -> Hashable:
    return step.observation  # type: ignore[no-any-return]


def _every(episode: list[Step]) -> list[int]:
    return list(reversed(range(len(episode))))


def _first(episode: list[Step], key: Callable[[Step], Hashable] = _pair) -> list[int]:
    keys = [key(step) for step in episode]
    return [time for time in _every(episode) if key(episode[time]) not in keys[:time]]


def _last(episode: list[Step]) -> list[int]:
    return [len(episode) - 1 - time for time in _first(episode[::-1])]


def _backwards(add: Callable[[float, float, float], float]) -> Returns:
    """Returns built up from the end, by `add(later return, reward, gamma)`."""

    def returns(rewards: list[float], gamma: float) -> list[float]:
        totals = accumulate(reversed(rewards), lambda later, reward: add(later, reward, gamma), initial=0.0)
        return list(totals)[:0:-1]

    return returns


_discounted = _backwards(lambda later, reward, gamma: reward + gamma * later)


def _running(old: float, new: float, total: float, count: np.float64) -> float:
    return float(old + (new - old) / count)


def _from_the_sum(old: float, new: float, total: float, count: np.float64) -> float:
    return float(total / count)


def _rule(
    q: Values,
    case: Case,
    *,
    visits: Visits,
    returns: Returns = _discounted,
    average: Average = _running,
    counted: Visits | None = None,
    count_for: Callable[[Step], Hashable] = _pair,
    forwards: bool = False,
    forgets: bool = False,
    carries: bool = False,
    skips_repeats: bool = False,
) -> None:
    """Works the table out afresh from all the episodes."""
    q[...] = 0
    counts: Counter[Hashable] = Counter()
    sums = np.zeros_like(q)
    carried = 0.0
    for episode in case.episodes:
        if forgets:
            counts.clear()
        used = visits(episode)
        kept = sorted(used) if skips_repeats else range(len(episode))
        rewards = [episode[time].reward for time in kept]
        if carries:
            rewards[-1] += case.settings.gamma * carried
        worth = dict(zip(kept, returns(rewards, case.settings.gamma), strict=True))
        carried = worth.get(0, 0.0)
        for time in sorted(_every(episode), reverse=not forwards):
            step = episode[time]
            entry = step.observation, step.action
            if time in (counted or visits)(episode):
                counts[count_for(step)] += 1
            if time in used:
                sums[entry] += worth[time]
                q[entry] = average(q[entry], worth[time], sums[entry], np.float64(counts[count_for(step)]))


def _with_returns(*several: Returns) -> list[Parts]:
    return [{"returns": returns} for returns in several]


def _with_average(*several: Average) -> list[Parts]:
    return [{"average": average} for average in several]


def _either_average(parts: Parts) -> list[Parts]:
    """With a wrong count, it matters how the average is kept, and in which order the steps are taken."""
    averages = (_running, _from_the_sum)
    return [{**parts, "average": average, "forwards": forwards} for average in averages for forwards in (False, True)]


def _powers_from(first: Callable[[int, int, int], int]) -> Returns:
    """Each reward is discounted by the power `first(time of the visit, time of the reward, length)`."""
    return lambda rewards, gamma: [
        sum(gamma ** first(start, time, len(rewards)) * rewards[time] for time in range(start, len(rewards)))
        for start in range(len(rewards))
    ]


def _mistakes(visits: Visits) -> Mistakes:
    return {
        "visits.every": [{"visits": _every}],
        "visits.first-only": [{"visits": _first}],
        "visits.last": [{"visits": _last}],
        "visits.by-state": [{"visits": lambda episode: _first(episode, _state)}],
        "visits.step-skipped": [
            {"visits": lambda episode: [time for time in visits(episode) if time > 0]},
            {"visits": lambda episode: [time + 1 for time in visits(episode[1:])]},
            {"visits": lambda episode: [time for time in visits(episode) if time < len(episode) - 1]},
            {
                "visits": lambda episode: visits(episode[:-1]),
                "returns": lambda r, gamma: [*_discounted(r[:-1], gamma), 0],
            },
        ],
        "return.undiscounted": _with_returns(lambda rewards, gamma: _discounted(rewards, 1.0)),
        "return.wrong-way": _with_returns(
            lambda rewards, gamma: _discounted(rewards[::-1], gamma)[::-1],
            lambda rewards, gamma: _discounted(rewards[::-1], gamma),
            lambda rewards, gamma: _discounted(rewards, gamma)[::-1],
            lambda rewards, gamma: list(accumulate(reward * gamma**time for time, reward in enumerate(rewards))),
        ),
        "return.wrong-powers": _with_returns(
            _powers_from(lambda start, time, length: time),
            _powers_from(lambda start, time, length: length - 1 - time),
            _powers_from(lambda start, time, length: min(1, time - start)),
            _powers_from(lambda start, time, length: 1),
        ),
        "return.own-reward-discounted": _with_returns(_powers_from(lambda start, time, length: time - start + 1)),
        "return.own-reward-missing": _with_returns(
            lambda rewards, gamma: _discounted([*rewards[1:], 0.0], gamma),
            lambda rewards, gamma: [gamma * later for later in _discounted([*rewards[1:], 0.0], gamma)],
        ),
        "return.reward-only": _with_returns(lambda rewards, gamma: rewards),
        "return.same-for-all": _with_returns(
            lambda rewards, gamma: [_discounted(rewards, gamma)[0]] * len(rewards),
            lambda rewards, gamma: [sum(rewards)] * len(rewards),
        ),
        "return.skips-repeats": [{"skips_repeats": True}],
        "return.carried-over": [{"carries": True}],
        "average.latest-only": [*_with_average(lambda old, new, total, count: new), {"forgets": True}],
        "average.count-off-by-one": _with_average(
            lambda old, new, total, count: _running(old, new, total, count + 1),
            lambda old, new, total, count: _running(old, new, total, count - 1),
            lambda old, new, total, count: _running(old, new, total, max(np.float64(1), count - 1)),
        ),
        "average.wrong-count": [
            *_either_average({"counted": _every}),
            *_either_average({"count_for": _state}),
            *_either_average({"count_for": lambda step: None}),
        ],
        "average.sum": _with_average(lambda old, new, total, count: total),
        "average.old-value-not-subtracted": _with_average(lambda old, new, total, count: old + new / count),
        "average.old-value-underweighted": _with_average(
            lambda old, new, total, count: (old + new) / count,
            lambda old, new, total, count: (old + new) / 2,
            lambda old, new, total, count: (old + new) / min(count, np.float64(2)),
            lambda old, new, total, count: (new - old) / count,
        ),
        "average.constant-step": [
            {"average": lambda old, new, total, count, step=step: old + step * (new - old)}
            for step in (0.1, 0.01, 0.05, 0.2, 0.25, 0.3)
        ],
        "average.wrong-sign": _with_average(lambda old, new, total, count: old - (new - old) / count),
    }


def _step_text(step: Step) -> str:
    ending = ", and the episode ends" if step.done else ""
    return f"s = {step.observation}, a = {step.action}, reward = {number(step.reward)}{ending}"


def check_monte_carlo(
    student: Student, agent: TestedAgent, function: str, *, every_visit: bool = False
) -> Iterator[Finding]:
    """The settings are `states`, `actions` and `gamma`. The rule is first-visit, unless `every_visit` is set."""
    visits: Visits = _every if every_visit else _first
    mistakes = _mistakes(visits)
    rule = UpdateRule(
        partial(_rule, visits=visits),
        table_trials(from_zero=True, gamma=(0.5, 0.9, 0.75, 1.0)),
        mistakes=mistakes,
        symptoms={
            "visits.repeats": lambda case, q: any(len(_first(episode)) < len(episode) for episode in case.episodes),
            "average.across-episodes": lambda case, q: len(case.episodes) > 1,
        },
        costs={mistake: 0.5 for mistake in [*mistakes, "visits.repeats"] if mistake.startswith("visits.")},
        by_episode=True,
        describe=_step_text,
    )
    return rule.check(student, agent, function)
