"""Checks a loop that learns from a replay buffer with a target network, as DQN does."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from graders.author.deep.loops import Problem, check_loop, ending_of
from graders.author.learners.world import World
from graders.checks.properties import numbers
from graders.engine.student import Student
from graders.sandbox.guest.deep.loops import Record, Step, Update
from reports.model import Finding

_ENOUGH_UPDATES = 100
_COLUMNS = ("observation", "action", "reward", "next observation", "terminated flag")
# For each column, the name of a mistake that has no form of its own.
_ANY_OTHER = ("loop.observation-changed", "loop.wrong-action", "loop.reward-changed", "loop.observation-changed", "")
Row = tuple[tuple[float, ...], ...]  # a transition, with a tuple for each column


def check_replay_loop(
    student: Student, world: World, *, train: str = "train", network: str, update: str = "update"
) -> Iterator[Finding]:
    """`train(env, network, budget)` must call `update(network, target, ...)` with batches of transitions."""
    return check_loop(student, world, (train, network, update), _ENOUGH_UPDATES, _problems)


def _problems(record: Record) -> Iterator[Problem]:
    yield from _batch_problems(record)
    yield from _target_problems(record.updates, len(record.steps))


def _row(step: Step) -> Row:
    return tuple(step.observation), (step.action,), (step.reward,), tuple(step.next_observation), (step.terminated,)


def _batch_problems(record: Record) -> Iterator[Problem]:
    steps = record.steps
    batches = [update.columns for update in record.updates if update.columns]
    if any(len(batch) != len(_COLUMNS) or len({*map(len, batch)}) != 1 for batch in batches):
        yield "", f"A batch must have {len(_COLUMNS)} tensors, each with a row for each transition."
        return
    rows = dict.fromkeys(tuple(map(tuple, row)) for batch in batches for row in zip(*batch, strict=True))
    sources = _sources(list(rows), steps)
    if len(sources) < len(rows):
        yield "loop.observation-changed", "Batches have transitions of which no part came from the env as it is."
        return

    for column, title in enumerate(_COLUMNS):
        # After termination, the next observation counts for nothing.
        pairs = [(row[column], at) for row, at in sources.items() if column != 3 or not steps[at].terminated]
        if wrong := [(value, at) for value, at in pairs if value != _row(steps[at])[column]]:
            value, at = wrong[0]
            forms = _wrong_forms(steps, column)
            fitting = (mistake for mistake, form in forms if all(one == form(at) for one, at in pairs))
            what = (
                f"In step {at + 1}, {ending_of(steps[at])}the {title} was {_text(_row(steps[at])[column])}. "
                f"In a batch, that transition has {_text(value)}."
            )
            yield next(fitting, _ANY_OTHER[column]), what

    learnt = [steps[at] for at in sources.values()]
    if sum(step.terminated for step in steps[: max(sources.values(), default=0)]) >= 3 and len(learnt) > 30:
        if not any(step.terminated for step in learnt):
            yield "loop.last-step-dropped", f"Of {len(learnt)} transitions in batches, none is one that terminated."
    elif sources and max(sources.values()) < len(steps) // 20:
        yield (
            "loop.buffer-not-filled",
            f"In {len(steps):,} steps, no batch had a step after number {max(sources.values()) + 1}.",
        )


def _sources(rows: list[Row], steps: list[Step]) -> dict[Row, int]:
    """The number of the step that each row is most like. Its reward counts first, then its next observation."""
    known = {column: {_row(step)[column]: at for at, step in enumerate(steps)} for column in (2, 3, 0)}
    sources = {}
    for row in rows:
        votes = Counter(steps_by[row[column]] for column, steps_by in known.items() if row[column] in steps_by)
        if votes:
            sources[row] = votes.most_common(1)[0][0]
    return sources


def _wrong_forms(steps: list[Step], column: int) -> list[tuple[str, Callable[[int], Any]]]:
    """For a column: each mistake, and what it would put there for the step of a given number."""
    first = {step.episode: at for at, step in reversed(list(enumerate(steps)))}

    def observation(at: int) -> Any:
        return tuple(steps[at].observation)

    def following(at: int) -> Any:
        return tuple(steps[at].next_observation)

    forms: dict[int, list[tuple[str, Callable[[int], Any]]]] = {
        0: [
            ("loop.observation-shifted", following),
            ("loop.observation-stale", lambda at: observation(first[steps[at].episode])),
            ("loop.observation-stale", lambda at: observation(0)),
            ("loop.reset-result-unused", lambda at: following(at - 1) if at else observation(0)),
        ],
        3: [
            ("loop.observation-shifted", observation),
            ("loop.next-observation-from-reset", lambda at: observation(at + 1) if steps[at + 1 :] else following(at)),
        ],
        4: [
            ("loop.truncation-as-termination", lambda at: (steps[at].terminated or steps[at].truncated,)),
            ("loop.flags-swapped", lambda at: (steps[at].truncated,)),
            ("loop.termination-ignored", lambda at: (False,)),
            ("loop.flag-inverted", lambda at: (not steps[at].terminated,)),
            ("loop.flag-inverted", lambda at: (not (steps[at].terminated or steps[at].truncated),)),
        ],
    }
    return forms.get(column, [])


def _target_problems(updates: list[Update], steps: int) -> Iterator[Problem]:
    later = updates[1:]
    if all(update.shares_weights for update in updates):
        yield "target.is-the-network", "The target network has the very weights of the network, not a copy of them."
    elif later and not any(update.second_step or update.second_drift for update in updates):
        if any(update.network_drift and update.gap == 0 for update in later):
            yield "target.copied-backwards", "The target network never changes. The network is set back to it instead."
        else:
            yield (
                "target.never-refreshed",
                f"In {steps:,} steps and {len(updates):,} updates, the target network never changed.",
            )
    elif _follows_at_once(later):
        yield "target.no-lag", "At nearly every update, the target network has already caught up with the network."


def _follows_at_once(updates: list[Update]) -> bool:
    caught_up = [update.gap is not None and update.gap < 0.1 * update.network_step for update in updates]
    return len(caught_up) >= 10 and sum(caught_up) > 0.8 * len(caught_up)


def _text(values: tuple[float, ...]) -> str:
    text = numbers(round(float(value), 3) for value in values[:8])
    return text[1:-1] if len(values) == 1 else text
