"""Results, as `results.json` stores them and the pages show them."""

from typing import Literal

from msgspec import Struct

from reports.figures import Figure

FORMAT = 1
Status = Literal["passed", "partial", "failed", "skipped", "error"]


class Place(Struct, frozen=True, omit_defaults=True):
    """A line of the student's code."""

    file: str
    line: int
    function: str
    code: str
    cell: int = 0  # in a notebook, counted from 1. The line is then counted within the cell


class Formula(Struct):
    """The rule and the student's version of it, as runs of text. A run that is True differs from the other."""

    rule: list[tuple[str, bool]]
    yours: list[tuple[str, bool]]


class Finding(Struct, omit_defaults=True):
    """Something wrong: what happened, why it matters, and where."""

    what: str
    mistake: str = ""  # a stable id, given only when it explains everything observed
    name: str = ""
    why: str = ""
    formula: Formula | None = None
    trace: list[Place] = []  # outermost first
    cost: float = 1.0  # as a share of the check's points
    kind: Literal["wrong", "fault", "undefined-name"] = "wrong"  # a fault is any other way of giving no answer
    subject: str = ""  # the name that is undefined


class Note(Struct, frozen=True):
    """Advice. It costs nothing."""

    id: str
    text: str


class Flag(Struct, frozen=True):
    """Something for staff to look at. Students do not see it."""

    id: str
    evidence: str


class Measure(Struct):
    """The interquartile mean over training runs, with its 95% interval, in the lab's unit and in points."""

    value: float
    low: float
    high: float
    runs: int
    points_low: float
    points_high: float
    at_least: bool  # runs stopped once full marks were certain, so the true value may be better
    settled: bool
    trained_on: Literal["code", "twin"] = "code"  # the student's code itself, or the compiled twin of its design
    twin_refused: str = ""  # why, where the lab has a twin and it did not serve


class Advice(Struct):
    """A change to the student's design that was tried, and helped."""

    function: str  # the starter's name for the function or constant
    change: str
    gain: float  # in points


class CheckResult(Struct):
    id: str
    title: str
    status: Status
    points: float
    max_points: float
    message: str  # the summary and the findings, as plain text
    summary: str
    mistakes: list[str]
    findings: list[Finding]
    notes: list[Note]
    measure: Measure | None = None
    substituted: list[str] = []  # functions that the textbook's stood in for
    advice: list[Advice] = []  # best first
    staff_only: bool = False  # its cases are secret
    for_staff: str = ""  # then: what it found, with the cases. No student may see this
    waits_for: list[str] = []  # if it is skipped: the checks that report why


class Member(Struct):
    id: str
    name: str = ""
    email: str = ""


class RubricLine(Struct):
    """One part of a written answer's mark. An answer's lines add up to its points."""

    text: str
    points: float


class Answer(Struct, omit_defaults=True):
    """A written question, with its mark."""

    id: str
    text: str
    points: float | None  # None until it is marked
    max_points: float
    comment: str
    rubric: list[RubricLine] = []


class Grade(Struct):
    """The final grade, and how it comes about."""

    value: float
    scale: float
    waiting: list[str]  # what is still missing; the value is final once this is empty
    automatic: float = 0  # the score, with overrides
    written: list[Answer] = []
    written_share: float = 0  # of the grade, in per cent
    overrides: dict[str, float] = {}  # by check id
    set_by_staff: bool = False
    days_late: int = 0
    penalty: float = 0  # in per cent of what was earned
    passed: bool | None = None  # None where the course has no pass mark or required check
    unmet: list[str] = []  # required checks
    comment: str = ""
    before_penalty: float = 0
    pass_mark: float | None = None


class SubmissionResult(Struct):
    id: str
    score: float
    max_score: float
    flags: list[str]
    flag_evidence: list[Flag]
    provisional: bool
    checks: list[CheckResult]
    notes: list[Note]
    printed: str
    page: str = ""
    name: str = ""
    members: list[Member] = []
    round: int = 1
    grade: Grade | None = None


class ClassResult(Struct):
    format: int
    lab: str
    title: str
    isolation: str
    submissions: list[SubmissionResult]
    absent: list[Member] = []  # on the roster, with nothing handed in


class Trained(Struct):
    """What it takes to repeat the runs of a learning check, and what each of them reached."""

    values: list[float]
    substitutes: list[str]
    avoid: list[str]
    spent: int  # of the budget, by all of the runs together
    numbers: list[int] = []  # of the runs, from which their seeds follow. Empty stands for 0, 1, 2 and so on
    on_twin: bool = False
    unused: list[str] = []  # those of the substitutes that no run called

    @property
    def used(self) -> list[str]:
        return [name for name in self.substitutes if name not in self.unused]


class Feedback(Struct):
    """A result with its figures, by check id. They go on its page, and are too large for `results.json`."""

    result: SubmissionResult
    figures: dict[str, list[Figure]]
    trained: dict[str, Trained] = {}
    not_run: list[str] = []  # the ids of checks that were not asked for, or that a kit lacks
