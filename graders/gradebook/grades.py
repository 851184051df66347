"""From automatic results, manual marks and the course's rules to each party's final grade."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, cached_property

from msgspec.structs import replace

from graders.config.settings import Question
from graders.errors import UserError
from graders.gradebook import marks
from graders.gradebook.belonging import Belongings, Sorter, subject_of
from graders.gradebook.course import course_of
from graders.gradebook.groups import TWO_HAND_INS, UNCONFIRMED, Finder, Party, everyone_in, parties
from graders.gradebook.ledger import Folder, Graded, HandIn
from graders.gradebook.marks import Change, Item, Subject, Ticks, in_force, read_marks
from graders.gradebook.people import label
from graders.gradebook.rosters import Roll
from graders.gradebook.rubrics import keeps_marks, rubrics_of
from graders.gradebook.upgrading import subjects_of
from graders.intake.roster import Person
from graders.text.values import key, quoted
from reports.model import FORMAT, Answer, ClassResult, Flag, Grade, Member, SubmissionResult
from reports.pages import page_path

NOTHING_HANDED_IN = "a hand-in"
HELD = "entries-held"
WORD_ON_MEMBERS = "the staff's word on who made the hand-in"
WORD_ON_ENTRIES = "the staff's word on earlier entries"


@dataclass
class Attempt:
    hand_in: HandIn
    graded: Graded
    grade: Grade
    flags: list[Flag]


@dataclass
class Record:
    party: Party
    belongings: Belongings
    grade: Grade
    attempts: list[Attempt] = field(default_factory=list)  # one for each round
    counted: Attempt | None = None
    entered: dict[str, Change] = field(default_factory=dict)  # by item: what is in force for the round that counts

    @property
    def history(self) -> list[Change]:
        """The entries that were made for these people and this work."""
        return [entry.current for entry in self.belongings.counting]

    def history_before(self, position: int) -> list[Change]:
        return [entry.current for entry in self.belongings.counting if entry.position < position]

    @property
    def shown_entries(self) -> list[Change]:
        return self.belongings.without_steps()

    def ticks_for(self, question: str) -> Ticks | None:
        mark = self.entered.get(question)
        return mark.ticks if mark else None

    def comment_for(self, person: Person) -> str:
        return self.belongings.comments.get(person.id if self.party.members else "", "")

    @cached_property
    def result(self) -> SubmissionResult | None:
        if self.counted is None:
            return None
        party = self.party
        result = self.counted.graded.result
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
    """The class as it stands. For this reading only, `people` adds to the rosters and `log` replaces the stored one."""

    def __init__(self, folder: Folder, people: list[Person] | None = None, *, log: list[Change] | None = None) -> None:
        self.folder = folder
        self.ledger = folder.ledger()
        course = course_of(folder, self.ledger)
        course.require_lab(self.ledger.lab)
        self.policy = course.policy(self.ledger.checks)
        self._is_behind_course = self.ledger.changes != course.changes_digest
        self._has_rounds = any(one.round > 1 for one in self.ledger.hand_ins)
        self.log = read_marks(folder) if log is None else log
        self.has_extra_people = bool(people)
        self._roll = Roll(self.ledger.rosters, people)
        self._graded = cache(folder.graded)
        self.items = list(marks.items(self.ledger, self.policy).values())
        self._work_out_all()

    def _work_out_all(self) -> None:
        found = parties(self.ledger.hand_ins, self._roll, self.log)
        self.everyone = everyone_in(found)
        self.rubrics = rubrics_of(self.ledger.questions, self.log)
        self._sorter = Sorter(found, self.everyone, self.items_in_use, self.rubrics)
        for change, subject in zip(self.log, subjects_of(self.folder, self.log), strict=True):
            self._sorter.add(change, subject)
        self.strays = self._sorter.strays
        self._finder: Finder | None = None  # made when it is first needed
        self._by_id: dict[str, Record] = {}
        self._work_out(found)

    def _work_out(self, some: Iterable[Party]) -> None:
        for party in some:
            # A record adds flags to its party, so it gets a copy.
            own = dataclasses.replace(party, flags=list(party.flags))
            self._by_id[party.id] = self._record(own, self._sorter.belongings(party))
        self.records = list(self._by_id.values())
        # Someone with two hand-ins has the grade that the staff set, if they have set one.
        by_hand_last = sorted(self.records, key=lambda record: record.grade.set_by_staff)
        self._by_member = {member.id: record for record in by_hand_last for member in record.party.members}

    def add(self, changes: list[Change]) -> None:
        """Takes in new entries at the end of the log. Only the grades that they can change are worked out again."""
        self.log = self.log + changes
        old_rubrics = self.rubrics
        if any(change.edit for change in changes):
            self.rubrics = self._sorter.rubrics = rubrics_of(self.ledger.questions, self.log)
        are_marks_kept = all(keeps_marks(old_rubrics[id], rubric) for id, rubric in self.rubrics.items())
        if not are_marks_kept or any(change.item == marks.MEMBERS for change in changes):
            self._work_out_all()
            return
        concerned: dict[str, Party] = {}
        for change in changes:
            assert change.subject
            concerned |= {party.id: party for party in self._sorter.add(change, change.subject)}
        self._work_out(concerned.values())

    @property
    def items_in_use(self) -> list[Item]:
        unused = self.ledger.questions if self.policy.written_share == 0 else []
        names = {name for question in unused for name in (question.id, marks.comment_on(question.id))}
        return [item for item in self.items if item.name not in names]

    def find(self, text: str, kind: str = "") -> Record:
        """Finds a record by an id, email or name. `kind` is the kind of id, if a table's heading tells it."""
        if kind and (anyone := self.everyone.with_id(text)):
            fitting = self.everyone.with_id_of_kind(text, kind)
            if not fitting:
                raise UserError(f"{quoted(text)} is an id of {label(anyone[0])}, but of another kind than its heading.")
            if len(fitting) == 1 and len(anyone) > 1:
                return self.record_of(fitting[0])
        self._finder = self._finder or Finder([record.party for record in self.records])
        return self._by_id[self._finder.find(text).id]

    def person_in_table(self, id: str) -> Person | None:
        """Who has this id in the table whose people the class was read with."""
        return self.everyone.people.get(self._roll.extra_ids.get(key(id), ""))

    def record_of(self, member: Person) -> Record:
        return self._by_member[member.id]

    def subject(self, record: Record, item: Item, round: int, student: str = "") -> Subject:
        """What an entry is for. `student` is the text by which the staff named the party."""
        party = record.party
        named = self.everyone.with_id(student) or self.everyone.called(student)
        to = named[0].id if len(named) == 1 and named[0] in party.members and student != party.id else ""
        return subject_of(party, round, item.most, to)

    def results(self) -> ClassResult:
        isolations = {record.counted.graded.isolation for record in self.records if record.counted}
        return ClassResult(
            format=FORMAT,
            lab=self.ledger.lab,
            title=self.ledger.title,
            isolation=", ".join(sorted(isolations)),
            submissions=[record.result for record in self.records if record.result],
            absent=[as_member(record.party.members[0]) for record in self.records if not record.result],
        )

    def _record(self, party: Party, belongings: Belongings) -> Record:
        record = Record(party, belongings, Grade(0, self.policy.scale, []))
        history = record.history
        for round in sorted({hand_in.round for hand_in in party.hand_ins}):
            copies = [hand_in for hand_in in party.hand_ins if hand_in.round == round]
            record.attempts.append(self._attempt(_merged(copies), in_force(history, round)))
        if record.attempts:
            rivals = record.attempts if self.policy.count == "best" else record.attempts[-1:]
            record.counted = max(reversed(rivals), key=lambda one: (bool(one.grade.passed), one.grade.value))
            waiting = list(dict.fromkeys(what for one in rivals for what in one.grade.waiting))
            record.grade = replace(record.counted.grade, waiting=waiting)
        else:
            record.grade.waiting.append(NOTHING_HANDED_IN)
        if party.has_flag(TWO_HAND_INS):
            record.grade.waiting.append("a choice between two hand-ins")
        if party.has_flag(UNCONFIRMED):
            record.grade.waiting.append(WORD_ON_MEMBERS)

        entered = record.entered = in_force(history, record.counted.hand_in.round if record.counted else 0)
        held = belongings.held
        if marks.FINAL in entered:
            record.grade = replace(record.grade, value=float(entered[marks.FINAL].value), set_by_staff=True, waiting=[])
            record.grade.passed = self._passes(record.grade)
            if record.grade.value > self.policy.scale:
                record.grade.waiting.append("a final grade within the new scale")
        if any(one.entry.change.item == marks.FINAL or not record.grade.set_by_staff for one in held):
            record.grade.waiting.append(WORD_ON_ENTRIES)
        for one in held:
            party.flags.append(
                Flag(HELD, f"{one.entry.change.item} = {one.entry.current.value[:60] or '–'} {one.why}.")
            )
        _add_comment(record)
        if record.counted:
            record.counted.flags += _stale_entries(record.counted.hand_in, entered, history)
        return record

    def _attempt(self, hand_in: HandIn, entered: dict[str, Change]) -> Attempt:
        graded = self._graded(hand_in.result)
        policy = self.policy
        grade = Grade(0, policy.scale, [])
        attempt = Attempt(hand_in, graded, grade, [])
        for check in graded.result.checks:
            points = check.points
            if override := entered.get(marks.override_of(check.id)):
                points = grade.overrides[check.id] = min(float(override.value), check.max_points)
            elif check.status == "error":
                grade.waiting.append(f"a result for {check.id}{self._in_round(hand_in)}")
            grade.automatic = round(grade.automatic + points, 6)
            if check.id in policy.required_checks and points < check.max_points:
                grade.unmet.append(check.id)
        if self._is_behind_course:
            grade.waiting.append("a `grade` with the changed course file")
        if hand_in.grader != self.ledger.grader:
            attempt.flags.append(Flag("outdated", "The lab, the grader or the seed has changed since it was graded."))

        for question in self.ledger.questions if policy.written_share != 0 else []:
            answer = self._answer(question, entered)
            grade.written.append(answer)
            if answer.points is None:
                grade.waiting.append(f"a mark for {question.id}")
        earned = grade.automatic / graded.result.max_score
        share = 0.0
        if most := sum(answer.max_points for answer in grade.written):
            share = policy.written_share / 100 if policy.written_share else most / (most + graded.result.max_score)
            earned = (1 - share) * earned + share * sum(answer.points or 0 for answer in grade.written) / most
        self._judge_lateness(attempt, entered)
        grade.written_share = rounded(100 * share)
        grade.before_penalty = rounded(policy.scale * earned)
        grade.pass_mark = policy.pass_mark
        grade.value = rounded(policy.scale * earned * (1 - grade.penalty / 100))
        grade.passed = self._passes(grade)
        return attempt

    def _answer(self, question: Question, entered: dict[str, Change]) -> Answer:
        mark = entered.get(question.id)
        comment = entered.get(marks.comment_on(question.id))
        answer = Answer(question.id, question.text, None, question.points, comment.value if comment else "")
        # A mark above a maximum that has since been lowered has to be given again.
        if mark and float(mark.value) <= question.points:
            answer.points = float(mark.value)
            answer.rubric = self.rubrics[question.id].lines(mark.ticks) if mark.ticks else []
        return answer

    def _in_round(self, hand_in: HandIn) -> str:
        return f" in round {hand_in.round}" if self._has_rounds else ""

    def _passes(self, grade: Grade) -> bool | None:
        if self.policy.pass_mark is None and not self.policy.required_checks:
            return None
        return grade.value >= (self.policy.pass_mark or 0) and not grade.unmet

    def _judge_lateness(self, attempt: Attempt, entered: dict[str, Change]) -> None:
        policy = self.policy
        hand_in = attempt.hand_in
        submitted = hand_in.origin.submitted
        if marks.SUBMITTED in entered:
            submitted = datetime.fromisoformat(entered[marks.SUBMITTED].value)
        deadlines = self._deadlines(hand_in.round, entered.get(marks.DUE), submitted)
        days = policy.days_late(submitted, deadlines) if submitted and deadlines else None
        if days:
            attempt.grade.days_late = days
            attempt.grade.penalty = policy.penalty(days)
            evidence = f"Handed in {submitted:%Y-%m-%d %H:%M}, on day {days} after the deadline."
            attempt.flags.append(Flag("late", evidence))
        elif days is None and (submitted or hand_in.origin.late is not False):
            if not deadlines:
                lacking = f"`due` for round {hand_in.round} in the course file"
            elif not submitted:
                lacking = f"the time of hand-in{self._in_round(hand_in)}"
            else:
                lacking = "`timezone` in the course file"
            if policy.late_per_day:
                attempt.grade.waiting.append(lacking)
                attempt.flags.append(Flag("lateness-unknown", f"The late policy needs {lacking}."))
            elif hand_in.origin.late:
                attempt.flags.append(Flag("late", "The platform calls it late. No late policy is set."))

    def _deadlines(self, round: int, personal: Change | None, submitted: datetime | None) -> list[datetime]:
        """The round's deadline, and the personal one if it applies. The later of them counts."""
        deadlines = self.policy.due[round - 1 : round]
        if personal is None:
            return deadlines
        own = datetime.fromisoformat(personal.value)
        given_in = max(1, personal.subject.round if personal.subject else 1)
        is_met = submitted is not None and self.policy.days_late(submitted, [own]) == 0
        # An extension of an earlier round is no deadline for this one.
        return [*deadlines, own] if deadlines or given_in >= round or is_met else []


def _add_comment(record: Record) -> None:
    """Puts the comment on the grade if all members have the same one. Otherwise flags the party."""
    party = record.party
    comments = [record.comment_for(member) for member in party.members or [Person("")]]
    if len(set(comments)) == 1:
        record.grade.comment = comments[0]
        return
    readers = ", ".join(label(member) for member in party.members if record.comment_for(member))
    party.flags.append(Flag("own-comment", f"A comment from before the group changed stays with {readers}."))


def _merged(copies: list[HandIn]) -> HandIn:
    """Merges hand-ins of the same code by members of one group. The earliest sets the time."""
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
    for round in sorted({change.round for change in history} - {0, hand_in.round}):
        if idle := [item for item, one in in_force(history, round).items() if one.round and item != marks.SUBMITTED]:
            flags.append(
                Flag("override-of-other-round", f"{', '.join(idle)} is for round {round}, which does not count.")
            )
    return flags
