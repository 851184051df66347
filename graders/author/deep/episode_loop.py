"""Checks a loop that learns once from the returns of each episode with a baseline, as REINFORCE does."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

import numpy as np

from graders.author.deep.loops import Problem, check_loop, ending_of
from graders.author.learners.world import World
from graders.checks.properties import number
from graders.engine.student import Student
from graders.sandbox.guest.deep.loops import Record, Step
from reports.model import Finding

_ENOUGH_UPDATES = 4
# What the state after an episode is worth, from its last step and the baseline's values before and after that step.
LastValue = Callable[[Step, float, float], float]
_WRONG_LAST_VALUES: list[tuple[str, LastValue]] = [
    ("loop.truncation-as-termination", lambda step, before, after: 0),
    ("loop.termination-ignored", lambda step, before, after: after),
    ("loop.flags-swapped", lambda step, before, after: after if step.terminated else 0),
    ("loop.value-of-wrong-state", lambda step, before, after: 0 if step.terminated else before),
]


def check_episode_loop(
    student: Student, world: World, *, train: str = "train", network: str, update: str = "update", gamma: str = "GAMMA"
) -> Iterator[Finding]:
    """`train(env, policy, budget)` must call `update(policy, baseline, ...)` with observations, actions and returns."""
    problems = partial(_problems, student.constant(gamma, float))
    return check_loop(student, world, (train, network, update), _ENOUGH_UPDATES, problems)


def _problems(gamma: float, record: Record) -> Iterator[Problem]:
    updates = record.updates
    if len(updates) > 2 and all(update.is_new_second for update in updates):
        yield "loop.baseline-made-anew", f"Each of {len(updates)} updates got a new baseline."
    elif not any(update.second_step for update in updates):
        yield "loop.optimizer-parameters", f"{len(updates)} updates changed no weight of the baseline."
    if problem := _batch_problem(gamma, record):
        yield problem


def _batch_problem(gamma: float, record: Record) -> Problem | None:
    steps = record.steps
    batches = [update.columns for update in record.updates if update.columns]
    if any(len(batch) != 3 or len({*map(len, batch)}) != 1 for batch in batches):
        return "", "A batch must have 3 tensors, each with a row for each step."
    observations = [[tuple(row) for row in batch[0]] for batch in batches]
    step_of = {tuple(step.observation): at for at, step in enumerate(steps)}
    if any(row not in step_of for rows in observations for row in rows):
        return _strange_observations([row for rows in observations for row in rows], steps)

    sources = [[step_of[row] for row in rows] for rows in observations]
    learnt = [at for some in sources for at in some]
    if any(len(some) > 1 and len({*some}) == 1 for some in sources):
        return "loop.observation-stale", "Every row of a batch has the same observation."
    if len(learnt) > len({*learnt}):
        again = next(at for at in learnt if learnt.count(at) > 1)
        return "loop.episodes-reused", f"Step {again + 1} was learnt from {learnt.count(again)} times."
    ends = {at for at, step in enumerate(steps) if step.terminated}
    if not ends & {*learnt}:
        return "loop.last-step-dropped", "No batch has a step that terminated."
    actions = [row for batch in batches for row in batch[1]]
    for at, action in zip(learnt, actions, strict=True):
        if action != [steps[at].action]:
            return "loop.wrong-action", f"In step {at + 1}, the action was {steps[at].action}. The batch has another."
    returns = [np.array([row[0] if len(row) == 1 else np.nan for row in batch[2]]) for batch in batches]
    return _returns_problem(gamma, record, sources, returns)


def _strange_observations(rows: list[tuple[float, ...]], steps: list[Step]) -> Problem:
    following = {tuple(step.next_observation) for step in steps}
    last = {tuple(step.next_observation) for step in steps if step.terminated or step.truncated}
    if rows[0] in following and all(row in following for row in rows):
        return (
            "loop.observation-shifted",
            "Each row of a batch has the observation after its action, not the one before.",
        )
    if all(row in following or row == tuple(steps[0].observation) for row in rows) and last & {*rows}:
        return "loop.reset-result-unused", "A batch begins with the last observation of the episode before."
    return "loop.observation-changed", "A batch has observations in which no action was taken."


def _returns_problem(gamma: float, record: Record, sources: list[list[int]], given: list[np.ndarray]) -> Problem | None:
    steps = record.steps
    end_values = {at: values for update in record.updates for at, values in update.end_values.items()}

    def returns(last_value: LastValue, discount: float = gamma) -> list[np.ndarray]:
        found = np.full(len(steps), np.nan)
        for _, episode in groupby(range(len(steps)), key=lambda at: steps[at].episode):
            numbers = list(episode)
            following = last_value(steps[numbers[-1]], *end_values.get(numbers[-1], (np.nan, np.nan)))
            for at in reversed(numbers):
                following = steps[at].reward + discount * following
                found[at] = following
        return [found[some] for some in sources]

    def right(step: Step, before: float, after: float) -> float:
        return 0 if step.terminated else after

    def is_given(form: list[np.ndarray]) -> bool:
        return bool(_matches(np.concatenate(given), np.concatenate(form)).all())

    wanted = returns(right)
    if is_given(wanted):
        return None
    forms = [(mistake, returns(last_value)) for mistake, last_value in _WRONG_LAST_VALUES]
    forms.append(("loop.rewards-for-returns", returns(lambda *_: 0, discount=0)))
    forms.append(("returns.reversed", [some[::-1] for some in wanted]))
    for ddof in (0, 1):
        forms.append(("returns.normalised", [(some - some.mean()) / some.std(ddof=ddof) for some in wanted]))
    forms.append(("returns.normalised", [some - some.mean() for some in wanted]))
    mistake = next((mistake for mistake, form in forms if is_given(form)), "")

    # The last wrong return of an episode is the easiest to follow.
    for some, yours, rights in zip(sources, given, wanted, strict=True):
        if wrong := np.flatnonzero(~_matches(yours, rights)).tolist():
            step = steps[some[wrong[-1]]]
            return mistake, (
                f"In step {some[wrong[-1]] + 1}, {ending_of(step)}the reward was {number(step.reward)} and the return "
                f"is {number(rights[wrong[-1]])}. The batch has {number(yours[wrong[-1]])}."
            )
    return None


def _matches(given: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """An episode that the loop left unfinished has no right returns: they are NaN, and anything matches."""
    matches: np.ndarray = np.isclose(given, wanted, rtol=1e-4, atol=1e-4) | np.isnan(wanted)
    return matches
