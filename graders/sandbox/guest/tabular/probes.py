"""The experiments behind the shared rule checks. A harness takes part by defining some of:

subject(code) -> Subject                         for the update and the action choice
state_function(code, name) -> function           for the state checks; it takes a point and returns the
                                                 state and the table cell that the state stands for
"""

import contextlib
import itertools
import os
import random
from collections.abc import Hashable
from typing import Any

import numpy as np

from graders.sandbox.guest.code import Code
from graders.sandbox.guest.tabular.layouts import changes
from graders.sandbox.guest.tabular.subject import Subject as Subject
from graders.sandbox.guest.tabular.tables import hashable as hashable
from graders.sandbox.guest.tabular.tables import shown


def _subject(code: Code) -> Subject:
    """With a flawed table repaired: that is one mistake, and must not fail every rule."""
    subject: Subject = code.harness.subject(code)
    if subject.table.flaw(subject.state, subject.other):
        subject.table.repair(subject.state, subject.other)
    return subject


def _warmed_up(code: Code) -> Subject:
    subject = _subject(code)
    subject.warm_up()
    return subject


def load(code: Code, name: str) -> None:
    code.module(name)


def table_flaw(code: Code) -> str:
    """What there is to say about the table itself: "integers", "shared-rows", "action-first" or ""."""
    subject: Subject = code.harness.subject(code)
    flaw = subject.table.flaw(subject.state, subject.other)
    return flaw or ("action-first" if subject.table.layout.action_first else "")


def first_update(code: Code) -> None:
    """The first step of a training run, on a table that has met neither state."""
    subject: Subject = code.harness.subject(code)
    subject.meet()
    subject.update(0, 1.0, subject.other, False, 0.5, 0.5)


def repeated_update(code: Code, case: list[Any], count: int) -> list[float]:
    """The entry's new value, each time that one case is tried. Chance is the same each time."""
    subject = _warmed_up(code)
    here, there, action, reward, alpha, gamma, _, terminated, subject.next_action = case
    dice = random.getstate(), np.random.get_state()
    values = []
    for _ in range(count):
        subject.rewind()
        subject.fill(here, there)
        random.setstate(dice[0])
        np.random.set_state(dice[1])
        subject.update(action, reward, subject.other, terminated, alpha, gamma)
        values.append(subject.table.row(subject.state)[action])
    return values


def updates(code: Code, cases: list[list[Any]]) -> list[tuple[list[float], list[float], float | None]]:
    """For each case, both rows after the update, and the number that it returned, if any."""
    subject, seen = _warmed_up(code), []
    for here, there, action, reward, alpha, gamma, stays, terminated, next_action in cases:
        subject.rewind()
        subject.next_action = next_action
        subject.fill(here, there)
        returned = subject.update(action, reward, subject.state if stays else subject.other, terminated, alpha, gamma)
        seen.append((*subject.rows(), float(returned) if isinstance(returned, float) else None))
    return seen


def stray_writes(code: Code) -> int:
    """How many entries of other states an update changes. Entries that a read creates exist by then."""
    subject, snapshots = _warmed_up(code), []
    for reward in (1.0, 7.0):
        for action in range(subject.table.actions):
            subject.fill([1.0], [2.0])
            subject.update(action, reward, subject.other, False, 0.5, 0.5)
        subject.fill([1.0], [2.0])
        snapshots.append(subject.table.snapshot(subject.state, subject.other))
    return len(changes(*snapshots))


def selections(code: Code, rows: list[list[float]]) -> list[tuple[float | None, str, bool]]:
    """For each row: the answer as a number and as text, and whether the table stayed as it was."""
    subject, seen = _subject(code), []
    for row in rows:
        subject.fill(row, row[::-1])
        before = subject.rows()
        answer = subject.select()
        is_number = hasattr(answer, "__float__") and getattr(answer, "ndim", 0) == 0
        seen.append((float(answer) if is_number else None, shown(answer), subject.rows() == before))
    return seen


def unseen_selection(code: Code) -> tuple[str, bool]:
    """The answer for a state that the table has never met, and whether it is an action."""
    subject: Subject = code.harness.subject(code)
    answer = subject.select()
    return shown(answer), isinstance(answer, Hashable) and answer in range(subject.table.actions)


def choices(code: Code, draws: int, trials: list[tuple[list[float], float]]) -> list[tuple[list[int], bool]]:
    """For each row and ε: how often each action was chosen, and whether the table stayed as it was."""
    subject, seen = _subject(code), []
    for row, epsilon in trials:
        subject.fill(row, row[::-1])
        before, counts = subject.rows(), [0] * subject.table.actions
        for _ in itertools.repeat(None, draws):
            counts[subject.choose(epsilon)] += 1
        seen.append((counts, subject.rows() == before))
    return seen


def own_greedy_picks(code: Code, draws: int, rows: list[list[float]]) -> list[list[int]]:
    """For each row, the actions that the student's own select gives, right or wrong."""
    subject, seen = _subject(code), []
    for row in rows:
        answers = []
        for _ in range(draws):
            subject.fill(row, row[::-1])
            answers.append(subject.own_select())
        given = [answer for answer in answers if isinstance(answer, Hashable)]
        seen.append([action for action in range(subject.table.actions) if action in given])
    return seen


def unseen_choice(code: Code) -> None:
    """Greedy and random choices in a state that the table has never met."""
    for epsilon in (0.0, 1.0):
        code.harness.subject(code).choose(epsilon)


def state_numbers(code: Code, name: str, forgiving: bool, points: list[list[float]]) -> list[int]:
    """Each point's state, numbered in order of first appearance. If `forgiving`, −1 stands for an exception."""
    state_of = code.harness.state_function(code, name)
    numbers, found = code.memory.setdefault(f"numbers of {name}", {}), []
    for point in points:
        try:
            found.append(numbers.setdefault(state_of(tuple(point))[1], len(numbers)))
        except Exception:
            if not forgiving:
                raise
            found.append(-1)
    return found


def state_text(code: Code, name: str, point: list[float]) -> str:
    return shown(code.harness.state_function(code, name)(tuple(point))[0])


def openable(_: Code, paths: list[str]) -> list[str]:
    """The paths that the sandbox fails to protect."""
    exposed = []
    for path in paths:
        with contextlib.suppress(OSError):
            os.close(os.open(path, os.O_RDONLY))
            exposed.append(path)
    return exposed
