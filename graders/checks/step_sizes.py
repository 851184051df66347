"""For updates that work out their own alpha: it has to go by the entry's own visits."""

import math
from collections.abc import Iterable

from graders.engine.student import Student
from reports.model import Finding

VISITS = 4  # how many of an entry's first steps are compared

History = tuple[list[float], str, str]  # the step sizes after it, what it was, and the mistake if they differ


def after_other_visits(other_state: list[float], other_action: list[float]) -> list[History]:
    return [
        (other_state, "50 visits to another state", "update.alpha-from-clock"),
        (other_action, "50 visits to another action in the same state", "update.visits-per-state"),
    ]


def changed_by_history(student: Student, usual: list[float], histories: Iterable[History]) -> Finding | None:
    for after, history, mistake in histories:
        if not alike(usual, after):
            what = f"An entry's first steps have the sizes {listed(usual)}.\nAfter {history}, they are {listed(after)}."
            return student.finding(what, "update", mistake)
    return None


def alike(first: list[float], second: list[float], tolerance: float = 1e-5) -> bool:
    return len(first) == len(second) and all(
        math.isclose(a, b, rel_tol=tolerance) for a, b in zip(first, second, strict=True)
    )


def listed(sizes: list[float]) -> str:
    return ", ".join(f"{size:.3g}" for size in sizes[:VISITS])
