"""For updates that work out their own alpha: it has to go by the entry's own visits."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from graders.engine.student import Student
from reports.model import Finding


@dataclass(frozen=True)
class StepSizes:
    """Those of an entry's first visits. As text, it lists the first few."""

    VISITS: ClassVar[int] = 4  # how many are compared

    sizes: list[float]

    def __str__(self) -> str:
        return ", ".join(f"{size:.3g}" for size in self.sizes[: self.VISITS])

    def are(self, others: list[float], tolerance: float = 1e-5) -> bool:
        if len(others) != len(self.sizes):
            return False
        return all(math.isclose(own, other, rel_tol=tolerance) for own, other in zip(self.sizes, others, strict=True))

    def changed_by_history(
        self,
        student: Student,
        other_state: list[float],
        other_action: list[float],
        more: Iterable[tuple[list[float], str, str]] = (),
    ) -> Finding | None:
        """Compare with the sizes after 50 visits to another state, and to another action.

        Each of `more` has the sizes after some other history, what that was, and the mistake if they differ.
        """
        histories = [
            (other_state, "50 visits to another state", "update.alpha-from-clock"),
            (other_action, "50 visits to another action in the same state", "update.visits-per-state"),
            *more,
        ]
        for after, history, mistake in histories:
            if not self.are(after):
                what = f"An entry's first steps have the sizes {self}.\nAfter {history}, they are {StepSizes(after)}."
                return student.finding(what, "update", mistake)
        return None
