"""The shape of a lab's `lab.yaml`, and of a course's changes to it."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from graders.sandbox.wire import Limits

BUDGET_FACTOR = 20  # by which a course may lengthen or shorten a training run
TOTAL = 100  # points, of all the checks that count

Positive = Annotated[float, Meta(gt=0)]
RunCount = Annotated[int, Meta(ge=4, multiple_of=4)]  # so that the middle half is whole


class Threshold(Struct, forbid_unknown_fields=True):
    value: float
    share: Annotated[float, Meta(ge=0, le=1)]
    name: str = ""


class Runs(Struct, forbid_unknown_fields=True):
    public: RunCount = 4  # for `check`
    pilot: RunCount = 8
    most: RunCount = 128
    settle: RunCount = 512
    standard_error: Positive = 0.9  # in points; runs are added until it is this small
    caution: Positive = 1.0  # more is slower to trust a streak, for a lab whose runs tend to earn all or nothing


class Learning(Struct, forbid_unknown_fields=True):
    measure: str
    unit: str
    budget: Annotated[int, Meta(gt=0)]
    budget_unit: str
    thresholds: Annotated[list[Threshold], Meta(min_length=2)]  # from no points to all
    runs: Runs
    best: float | None = None  # that any run can reach, where that is known
    # Where a twin stands in for the code, runs are cheap. Then `check` makes as many as grading does.
    twin_runs: Runs = field(default_factory=lambda: Runs(pilot=32, most=4096, settle=16384, standard_error=0.48))
    trial_runs: Annotated[int, Meta(ge=2)] = 8  # of each change that advice tries. The best ones get 12 times as many
    least_budget: Annotated[int, Meta(gt=0)] | None = None  # that a course may set. By default, a twentieth of `budget`
    estimate_budget: Annotated[int, Meta(gt=0)] | None = None  # for a hosted grader's first, provisional result

    def __post_init__(self) -> None:
        for one, following in pairwise(self.thresholds):
            is_better = following.value > one.value if self.higher_is_better else following.value < one.value
            if not is_better or following.share <= one.share:
                raise ValueError("thresholds must go steadily from the worst value to the best, with rising shares")
        if (self.thresholds[0].share, self.thresholds[-1].share) != (0, 1):
            raise ValueError("thresholds must start at share 0 and end at share 1")

    @property
    def higher_is_better(self) -> bool:
        return self.thresholds[-1].value > self.thresholds[0].value

    @property
    def full_marks(self) -> float:
        return self.thresholds[-1].value

    @property
    def no_marks(self) -> float:
        return self.thresholds[0].value

    @property
    def shortest(self) -> int:
        """The least budget that a course may set. A lab measures at fixed shares of it, which must leave room."""
        return self.least_budget or max(1, self.budget // BUDGET_FACTOR)

    def reaches(self, value: float, goal: float) -> bool:
        return value >= goal if self.higher_is_better else value <= goal

    def share(self, value: float) -> float:
        """The share of the points that one run earns, along straight lines between the thresholds."""
        import numpy as np  # here, since every command reads settings, and few need NumPy

        ascending = sorted((threshold.value, threshold.share) for threshold in self.thresholds)
        values, shares = zip(*ascending, strict=True)
        return float(np.interp(value, values, shares))


class CheckSettings(Struct, forbid_unknown_fields=True):
    id: str
    points: Positive
    summary: str  # for the handout's rubric
    files: list[str] = []  # those that it needs; all of the lab's, if none is named
    needs: list[str] = []  # checks whose tasks must have been started
    textbook: list[str] = []  # functions that the textbook's replace if this check fails
    learning: Learning | None = None
    staff_only: bool = False  # the kit leaves it out, and students never see its cases
    dropped: bool = False  # by a course: it earns nothing and is not shown


class RubricItem(Struct, forbid_unknown_fields=True):
    id: str
    points: float  # that an answer gets for it; below 0 for a deduction
    text: str


class Question(Struct, forbid_unknown_fields=True):
    id: str
    points: Positive
    text: str
    rubric: list[RubricItem] = []
    comments: list[str] = []  # for markers to reuse
    answer: str = ""  # a model answer, in place of the one in answers.yaml

    def __post_init__(self) -> None:
        if len({item.id for item in self.rubric}) < len(self.rubric):
            raise ValueError(f"two items in the rubric of {self.id} have the same id")

    def worth(self, points: float) -> "Question":
        """This question for other points, with its rubric in proportion."""
        if points == self.points:
            return self
        rubric = [replace(item, points=round(item.points * points / self.points, 2)) for item in self.rubric]
        return replace(self, points=points, rubric=rubric)


class Settings(Struct, forbid_unknown_fields=True):
    title: str
    credit: str
    files: Annotated[list[str], Meta(min_length=1)]  # a file comes after those that it imports
    listed: Annotated[list[CheckSettings], Meta(min_length=1)] = field(name="checks")  # also those that are not run
    questions: list[Question] = []
    limits: Limits = Limits()
    libraries: list[str] = []  # that submissions may import, beside the usual ones
    staff_only: list[str] = []  # textbook functions that would give a task away, so that the kit leaves them out
    weights: list[str] = []  # files of trained weights that are handed in beside the code
    public: list[str] = []  # what `kit` would refuse: functions that look like a solver, checks that the starter passes
    is_kit: bool = False  # it is the students' copy, which lacks the reference and the staff-only checks
    advice: bool = True  # try changes to a design that loses learning points, and tell the student of the best

    def __post_init__(self) -> None:
        earlier: set[str] = set()
        for check in self.listed:
            check.files = check.files or self.files
            if check.id in earlier:
                raise ValueError(f"there are two checks called {check.id}")
            if strange := {*check.needs} - earlier or {*check.files} - {*self.files}:
                raise ValueError(f"check {check.id} needs {', '.join(sorted(strange))}, which is not listed before it")
            earlier.add(check.id)
        if (total := round(sum(check.points for check in self.listed if not check.dropped), 6)) != TOTAL:
            raise ValueError(f"the checks' points add up to {total:g}, and scores are out of {TOTAL}")
        if strange := {*self.staff_only} - {name for check in self.listed for name in check.textbook}:
            raise ValueError(f"staff_only has {', '.join(sorted(strange))}, which is in no check's textbook")

    @property
    def checks(self) -> list[CheckSettings]:
        """Those that give points here."""
        return [check for check in self.to_run if not check.dropped]

    @property
    def to_run(self) -> list[CheckSettings]:
        """The checks, and the dropped ones that still decide where the textbook stands in."""
        return [check for check in self.at_hand if not check.dropped or (check.textbook and not check.learning)]

    @property
    def at_hand(self) -> list[CheckSettings]:
        """Those whose code is here."""
        return [check for check in self.listed if not (self.is_kit and check.staff_only)]

    @property
    def withheld(self) -> list[CheckSettings]:
        """Those that give points in grading, and that this kit cannot run."""
        return [check for check in self.listed if check not in self.at_hand and not check.dropped]


class Wording(Struct, omit_defaults=True):
    """A course's text for a question. What it leaves as None stays as the lab has it."""

    text: str | None = None
    answer: str | None = None
    rubric: list[RubricItem] | None = None
    comments: list[str] | None = None


class Changes(Struct, omit_defaults=True):
    """What a course has changed, by the id of the check or question."""

    points: dict[str, float] = {}
    budgets: dict[str, int] = {}
    thresholds: dict[str, list[Threshold]] = {}
    questions: dict[str, float] = {}
    advice: bool | None = None
    dropped_checks: list[str] = []
    dropped_questions: list[str] = []
    wordings: dict[str, Wording] = {}  # a question that the lab lacks is added

    def for_students(self) -> "Changes":
        """Without model answers, rubrics and markers' comments."""
        return replace(self, wordings={id: Wording(one.text) for id, one in self.wordings.items() if one.text})

    def applied_to(self, settings: Settings) -> Settings:
        checks = []
        longer = 1.0  # the most that any budget has been multiplied by
        for check in settings.listed:
            if learning := check.learning:
                budget = self.budgets.get(check.id, learning.budget)
                longer = max(longer, budget / learning.budget)
                thresholds = self.thresholds.get(check.id, learning.thresholds)
                learning = replace(learning, budget=budget, thresholds=thresholds)
            points = self.points.get(check.id, check.points)
            dropped = check.dropped or check.id in self.dropped_checks
            checks.append(replace(check, points=points, learning=learning, dropped=dropped))
        questions = self._applied_to_questions(settings.questions)
        # The CPU limit only catches hangs, so it must stay as far above honest use as it was.
        limits = replace(settings.limits, run_cpu_seconds=settings.limits.run_cpu_seconds * longer)
        advice = settings.advice if self.advice is None else self.advice
        return replace(settings, listed=checks, questions=questions, limits=limits, advice=advice)

    def _applied_to_questions(self, own: list[Question]) -> list[Question]:
        questions = {one.id: one.worth(self.questions.get(one.id, one.points)) for one in own}
        for id, wording in self.wordings.items():
            given = {name: value for name, value in asdict(wording).items() if value is not None}
            # A class's stored changes may name a question that the lab has lost since.
            if id in questions or (wording.text and id in self.questions):
                questions[id] = replace(questions.get(id) or Question(id, self.questions[id], ""), **given)
        return [question for id, question in questions.items() if id not in self.dropped_questions]
