"""From automatic results, manual marks and the course's rules to each party's final grade."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property

from msgspec.structs import replace

from graders.classbook import marks
from graders.classbook.course import course_of
from graders.classbook.groups import Finder, Party, parties
from graders.classbook.ledger import Folder, Graded, HandIn
from graders.classbook.marks import Change, Marks, in_force, read_marks
from graders.classbook.people import merged
from graders.coursefile.policy import Policy
from graders.intake.roster import Person
from reports.model import FORMAT, Answer, ClassResult, Flag, Grade, Member, SubmissionResult
from reports.pages import page_path

NOTHING_HANDED_IN = "a hand-in"


@dataclass
class Attempt:
    hand_in: HandIn
    graded: Graded
    grade: Grade
    flags: list[Flag]


@dataclass
class Record:
    party: Party
    history: list[Change]
    grade: Grade
    attempts: list[Attempt] = field(default_factory=list)  # one for each round
    counted: Attempt | None = None

    @cached_property
    def result(self) -> SubmissionResult | None:
        if self.counted is None:
            return None
        party, result = self.party, self.counted.graded.result
        flags = [*result.flag_evidence, *self.counted.hand_in.origin.flags, *party.flags, *self.counted.flags]
        return replace(
            result,
            id=party.id,
            name=party.name,
            members=list(map(as_member, party.members)),
            round=self.counted.hand_in.round,
            grade=self.grade,
            page=page_path(party.id),
            flags=list(dict.fromkeys(flag.id for flag in flags)),
            flag_evidence=flags,
        )


def as_member(person: Person) -> Member:
    return Member(person.id, person.name, person.email)


def rounded(value: float) -> float:
    """To two decimals, with halves upwards, as a student would work it out."""
    return float(Decimal(f"{value:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


class Classbook:
    """The class as it stands. `people` adds to the roster, for this reading only."""

    def __init__(self, folder: Folder, people: list[Person] | None = None) -> None:
        self.folder, self.ledger = folder, folder.ledger()
        course = course_of(folder, self.ledger)
        if course:
            course.require_lab(self.ledger.lab)
        self.policy = course.policy(self.ledger.checks) if course else Policy()
        self._is_behind_course = self.ledger.changes != (course.changes_digest if course else "")
        self.log = read_marks(folder)
        self.marks = Marks(self.log)
        roster = merged(self.ledger.roster, people or [])
        self.records = [self._record(party) for party in parties(self.ledger.hand_ins, roster)]

    @cached_property
    def _finder(self) -> tuple[Finder, dict[int, Record]]:
        return Finder([record.party for record in self.records]), {id(record.party): record for record in self.records}

    def find(self, text: str) -> Record:
        finder, records = self._finder
        return records[id(finder.find(text))]

    def results(self) -> ClassResult:
        isolations = {record.counted.graded.isolation for record in self.records if record.counted}
        return ClassResult(
            FORMAT,
            self.ledger.lab,
            self.ledger.title,
            ", ".join(sorted(isolations)),
            [record.result for record in self.records if record.result],
            [as_member(record.party.members[0]) for record in self.records if not record.result],
        )

    def _record(self, party: Party) -> Record:
        history = self.marks.history(party.aliases)
        rounds: dict[int, list[HandIn]] = {}
        for hand_in in party.hand_ins:
            rounds.setdefault(hand_in.round, []).append(hand_in)
        attempts = [self._attempt(_together(copies), in_force(history, round)) for round, copies in rounds.items()]
        record = Record(party, history, Grade(0, self.policy.scale, [NOTHING_HANDED_IN]), attempts)
        if attempts:
            rivals = attempts if self.policy.count == "best" else attempts[-1:]
            record.counted = max(reversed(rivals), key=lambda one: (bool(one.grade.passed), one.grade.value))
            waiting = list(dict.fromkeys(what for one in rivals for what in one.grade.waiting))
            waiting += ["a choice between two hand-ins"] * any(flag.id == "two-hand-ins" for flag in party.flags)
            record.grade = replace(record.counted.grade, waiting=waiting)
        entered = in_force(history, record.counted.hand_in.round if record.counted else 0)
        if marks.COMMENT in entered:
            record.grade.comment = entered[marks.COMMENT].value
        if marks.FINAL in entered:
            value = float(entered[marks.FINAL].value)
            waiting = ["a final grade within the new scale"] * (value > self.policy.scale)
            record.grade = replace(record.grade, value=value, set_by_staff=True, waiting=waiting)
            record.grade.passed = self._passes(record.grade)
        if record.counted:
            record.counted.flags += _stale_entries(record.counted.hand_in, entered, history)
        return record

    def _attempt(self, hand_in: HandIn, entered: dict[str, Change]) -> Attempt:
        graded, policy = self.folder.graded(hand_in.result), self.policy
        attempt = Attempt(hand_in, graded, grade := Grade(0, policy.scale, []), [])
        for check in graded.result.checks:
            points = check.points
            if override := entered.get(marks.override_of(check.id)):
                points = grade.overrides[check.id] = min(float(override.value), check.max_points)
            elif check.status == "error":
                grade.waiting.append(f"a result for {check.id}")
            grade.automatic = round(grade.automatic + points, 6)
            if check.id in policy.required_checks and points < check.max_points:
                grade.unmet.append(check.id)
        grade.waiting += ["a `grade` with the changed course file"] * self._is_behind_course
        if hand_in.grader != self.ledger.grader:
            attempt.flags.append(Flag("outdated", "The lab, the grader or the seed has changed since it was graded."))

        for question in self.ledger.questions if policy.written_share != 0 else []:
            mark, comment = entered.get(question.id), entered.get(marks.comment_on(question.id))
            # A mark above a maximum that has since been lowered has to be given again.
            given = float(mark.value) if mark and float(mark.value) <= question.points else None
            grade.written.append(
                Answer(question.id, question.text, given, question.points, comment.value if comment else "")
            )
            grade.waiting += [f"a mark for {question.id}"] * (given is None)
        earned, share = grade.automatic / graded.result.max_score, 0.0
        if most := sum(answer.max_points for answer in grade.written):
            share = policy.written_share / 100 if policy.written_share else most / (most + graded.result.max_score)
            earned = (1 - share) * earned + share * sum(answer.points or 0 for answer in grade.written) / most
        self._judge_lateness(attempt, entered)
        grade.written_share = rounded(100 * share)
        grade.before_penalty, grade.pass_mark = rounded(policy.scale * earned), policy.pass_mark
        grade.value = rounded(policy.scale * earned * (1 - grade.penalty / 100))
        grade.passed = self._passes(grade)
        return attempt

    def _passes(self, grade: Grade) -> bool | None:
        if self.policy.pass_mark is None and not self.policy.required_checks:
            return None
        return grade.value >= (self.policy.pass_mark or 0) and not grade.unmet

    def _judge_lateness(self, attempt: Attempt, entered: dict[str, Change]) -> None:
        policy, origin, grade = self.policy, attempt.hand_in.origin, attempt.grade
        submitted = (
            datetime.fromisoformat(entered[marks.SUBMITTED].value) if marks.SUBMITTED in entered else origin.submitted
        )
        deadlines = policy.due[attempt.hand_in.round - 1 : attempt.hand_in.round]
        extension = [datetime.fromisoformat(entered[marks.DUE].value)] if marks.DUE in entered else []
        days = policy.days_late(submitted, deadlines + extension) if submitted and deadlines else None
        if days:
            grade.days_late, grade.penalty = days, policy.penalty(days)
            attempt.flags.append(
                Flag("late", f"Handed in {submitted:%Y-%m-%d %H:%M}, on day {days} after the deadline.")
            )
        elif days is None and (submitted or origin.late is not False):
            lacking = "the time of hand-in" if not submitted else "`timezone` in the course file"
            lacking = lacking if deadlines else f"`due` for round {attempt.hand_in.round} in the course file"
            if policy.late_per_day:
                grade.waiting.append(lacking)
                attempt.flags.append(Flag("lateness-unknown", f"The late policy needs {lacking}."))
            elif origin.late:
                attempt.flags.append(Flag("late", "The platform calls it late. No late policy is set."))


def _together(copies: list[HandIn]) -> HandIn:
    """Members of a group who each handed in the same code. The first to do so sets the time."""
    first = min(copies, key=lambda one: (bool(one.origin.late), str(one.origin.submitted)))
    others = {f"{one.id}: {path}": name for one in copies if one is not first for path, name in one.documents.items()}
    return replace(first, documents=first.documents | others) if others else first


def _stale_entries(hand_in: HandIn, entered: dict[str, Change], history: list[Change]) -> list[Flag]:
    flags = []
    if stale := [item for item, change in entered.items() if change.seen and change.seen != hand_in.content]:
        evidence = (
            f"The work has changed since {', '.join(stale)} was entered. It still counts: enter it again to confirm."
        )
        flags.append(Flag("changed-since-marking", evidence))
    for round in {change.round for change in history} - {0, hand_in.round}:
        if idle := [item for item, one in in_force(history, round).items() if one.round and item != marks.SUBMITTED]:
            flags.append(
                Flag("override-of-other-round", f"{', '.join(idle)} is for round {round}, which does not count.")
            )
    return flags
