"""Each question's rubric: the lab's or the course's, with what markers have changed since."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from graders.config.settings import Question, RubricItem
from graders.gradebook import marks
from graders.gradebook.marks import Change, Edit, Ticks
from reports.model import RubricLine


@dataclass
class Rubric:
    question: Question
    items: dict[str, RubricItem]  # by id
    comments: list[str]
    removed: set[str] = field(default_factory=set)  # the ids of items that markers took away

    @property
    def counts_down(self) -> bool:
        """Whether an answer starts at full marks. Items that are added later, such as a bonus, do not turn it round."""
        given = [self.items[item.id] for item in self.question.rubric if item.id in self.items]
        points = [item.points for item in given if item.points]
        points = points or [item.points for item in self.items.values() if item.points][:1]
        return bool(points) and max(points) < 0

    @property
    def start(self) -> float:
        return self.question.points if self.counts_down else 0

    def as_given(self, id: str) -> RubricItem | None:
        """The item as the lab or the course file has it."""
        return next((item for item in self.question.rubric if item.id == id), None)

    def apply(self, edit: Edit) -> None:
        if edit.item is None:
            self.comments = [comment for comment in self.comments if comment != edit.comment]
            if not edit.is_removal:
                self.comments.append(edit.comment)
        elif edit.given != self.as_given(edit.item.id):
            return  # the file has changed the item since, and the later change wins
        elif edit.is_removal:
            self.items.pop(edit.item.id, None)
            self.removed.add(edit.item.id)
        else:
            self.items[edit.item.id] = edit.item

    def points(self, ticks: Ticks) -> float:
        return round(min(max(self._sum(ticks), 0), self.question.points), 6)

    def adjusted(self, ticks: Ticks, points: float) -> Ticks:
        """The same items, with the adjustment that makes them come to `points`."""
        unadjusted = replace(ticks, adjustment=0)
        if self.points(unadjusted) == points:
            return unadjusted
        return replace(ticks, adjustment=round(points - self._sum(unadjusted), 6))

    def lines(self, ticks: Ticks) -> list[RubricLine]:
        """What the student reads."""
        lines = [RubricLine("Full marks", self.start)] if self.counts_down else []
        lines += [RubricLine(item.text, item.points) for item in self.ticked(ticks)]
        if ticks.adjustment:
            lines.append(RubricLine("The marker's adjustment", ticks.adjustment))
        if excess := round(self.points(ticks) - self._sum(ticks), 6):
            lines.append(RubricLine(f"A mark stays between 0 and {self.question.points:g}", excess))
        return lines

    def ticked(self, ticks: Ticks) -> list[RubricItem]:
        return [item for item in self.items.values() if item.id in ticks.items]

    def misfit(self, ticks: Ticks) -> str:
        """Why these items cannot be added up any more. Empty if they can."""
        if gone := [id for id in ticks.items if id not in self.items and id not in self.removed]:
            return f"has the rubric item {gone[0]}, which is no longer in the lab or the course file"
        if ticks.counts_down != self.counts_down and not self._has_only_removed(ticks):
            return f"was entered when the rubric started at {'full marks' if ticks.counts_down else 0}"
        return ""

    def as_it_counts(self, change: Change) -> Change:
        """A mark with the points that its items have today. With all its items removed, it is no mark."""
        if change.ticks is None or self.misfit(change.ticks):
            return change
        if self._has_only_removed(change.ticks):
            return replace(change, value="", ticks=None)
        return replace(change, value=marks.spelt(self.points(change.ticks)))

    def _has_only_removed(self, ticks: Ticks) -> bool:
        return bool(ticks.items) and self.removed.issuperset(ticks.items)

    def _sum(self, ticks: Ticks) -> float:
        return self.start + sum(item.points for item in self.ticked(ticks)) + ticks.adjustment


def rubrics_of(questions: list[Question], log: Iterable[Change]) -> dict[str, Rubric]:
    """By the question's id."""
    rubrics = {one.id: Rubric(one, {item.id: item for item in one.rubric}, list(one.comments)) for one in questions}
    for change in log:
        if change.edit and change.edit.question in rubrics:
            rubrics[change.edit.question].apply(change.edit)
    return rubrics


def keeps_marks(old: Rubric, new: Rubric) -> bool:
    """Whether every mark reads the same under both."""
    return old.counts_down == new.counts_down and old.items.items() <= new.items.items()
