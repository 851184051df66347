"""Drives a class through what staff do in a week, in any order, and compares it with a small model.

The model shares no code with the class book, and reads only what users can: exports, the site and the log.
For a long run, set BOOK_EXAMPLES and BOOK_SEED.
"""

import json
import os
import re
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from staff import WORKS, Course, Refusal, grade_works, hand_in

NAMES = ["Ash, Ann", "Birch, Bo", "Cedar, Cy", "Elm, Di", "Fir, Ed", "Oak, Flo"]
CANVAS_ID = dict(zip(NAMES, range(1001, 1007), strict=True))
# Ann's student number is Bo's Canvas id.
NUMBER = dict(zip(NAMES, [1002, 7002, 7003, 7004, 7005, 7006], strict=True))
EMAIL = {name: f"{name.split()[1].lower()}@example.edu" for name in NAMES}
GRADEBOOK = "Student,ID,SIS User ID,SIS Login ID,Lab (1)\n    Points Possible,,,,100\n" + "".join(
    f'"{name}",{CANVAS_ID[name]},{NUMBER[name]},{EMAIL[name]},\n' for name in NAMES
)
NO_GROUP = ["", "None", "N/A"]
LARGEST_GROUP = 5

students = st.sampled_from(NAMES)
files = st.sampled_from(["groups", "more"])
groupings = st.one_of(
    st.lists(st.sampled_from(["Team 1-11", "Team 11-1", *NO_GROUP]), min_size=6, max_size=6),
    st.just(["Tutorial"] * 6),
)


@dataclass
class Upload:
    student: str
    round: int
    number: int  # Canvas's, for the attachment
    work: int
    named: list[tuple[str, str]]  # for each partner: whose student number is given, and whose name

    @property
    def id(self):
        return f"{re.sub('[^a-z]', '', self.student.lower())}_{CANVAS_ID[self.student]}"

    @property
    def files(self):
        pairs = [(self.student, self.student), *self.named] if self.named else []
        members = [f"{NUMBER[numbered]}={' '.join(reversed(name.split(', ')))}" for numbered, name in pairs]
        return {f"{self.id}_{self.number}_lab.zip": hand_in(self.work, members)}


@dataclass
class Entry:
    item: str
    readers: set[str]  # who may ever have it
    groups: list[set[str]]  # the groups for which it may count
    works: set[int]
    scale: int


@dataclass
class Model:
    uploads: dict[tuple[str, int], Upload] = field(default_factory=dict)  # the newest, by student and round
    dropped: set[tuple[str, int]] = field(default_factory=set)
    rosters: dict[str, dict[str, str]] = field(default_factory=dict)
    words: dict[tuple[str, int], set[str]] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)  # by value: no two have the same
    owners: dict[Path, str] = field(default_factory=dict)
    scale: int = 100

    @property
    def standing(self):
        return [upload for place, upload in self.uploads.items() if place not in self.dropped]

    def groups_of(self, student):
        """A lab group goes before a tutorial group."""
        groups = {roster[student] for roster in self.rosters.values()} - set(NO_GROUP)
        small = set(filter(self.is_small, groups))
        return small if len(small) == 1 else groups

    def is_small(self, group):
        return (
            len({name for roster in self.rosters.values() for name in NAMES if roster[name] == group}) <= LARGEST_GROUP
        )

    def has_small_groups(self, student):
        return all(map(self.is_small, self.groups_of(student)))

    def mates(self, student):
        groups = self.groups_of(student)
        return {other for other in NAMES if self.groups_of(other) == groups} if len(groups) == 1 else {student}

    def may_share(self, upload):
        """Nobody else is a confirmed member."""
        if word := self.words.get((upload.student, upload.round)):
            return word
        if len(self.groups_of(upload.student)) == 1:
            return self.mates(upload.student) if self.has_small_groups(upload.student) else {upload.student}
        return {upload.student} | {name for numbered, name in upload.named if numbered == name}

    def uploads_of(self, student):
        return [upload for upload in self.standing if student in self.may_share(upload)]

    def is_plain(self, upload):
        """Whether nothing at all casts doubt on who shares it."""
        mates = self.mates(upload.student)
        named = {one for other in self.standing for pair in other.named for one in (*pair, other.student)}
        placed = {one for (student, _), word in self.words.items() for one in (student, *word)}
        uploaders = {other.student for other in self.standing if other.student in mates}
        is_sure = all(len(self.groups_of(one)) < 2 for one in NAMES)
        is_sure = is_sure and self.has_small_groups(upload.student)
        return is_sure and len(uploaders) == 1 and not mates & (named | placed)


class Week(RuleBasedStateMachine):
    def __init__(self, graded):
        super().__init__()
        self.course = Course(Path(tempfile.mkdtemp(dir=graded)), graded)
        self.model = Model()
        self.history = []  # every upload there has been
        self.log = []
        self.rows = []
        self.numbers = count(1)

    def teardown(self):
        shutil.rmtree(self.course.folder)

    def grade(self, upload, *options, **rosters):
        self.course.grade(upload.files, "--round", upload.round, *options, **rosters)

    def peers(self, student):
        """Those who share a grade with the student, as the last export has it."""
        theirs = {row["submission"] for row in self.rows if row["name"] == student} - {""}
        return {student} | {row["name"] for row in self.rows if row["submission"] in theirs}

    def works_of(self, student):
        return {upload.work for upload in self.model.uploads_of(student)}

    @initialize(student=students)
    def first_download(self, student):
        self.download(student, round=1, work=0, partner=None, is_mistyped=False, gradebook=GRADEBOOK)

    @rule(
        student=students,
        round=st.sampled_from([1, 1, 2]),
        work=st.integers(0, len(WORKS) - 1),
        partner=st.none() | students,
        is_mistyped=st.booleans(),
    )
    def download(self, student, round, work, partner, is_mistyped, **rosters):
        named = []
        if partner and partner != student:
            wrong = next(name for name in reversed(NAMES) if name not in (student, partner))
            named = [(wrong if is_mistyped else partner, partner)]
        upload = Upload(student, round, 5000 + next(self.numbers), work, named)
        self.grade(upload, **rosters)
        self.model.uploads[student, round] = upload
        self.history.append(upload)

    @rule(data=st.data())
    def download_from_before(self, data):
        self.grade(data.draw(st.sampled_from(self.history)))

    @rule(file=files, grouping=groupings)
    def give_roster(self, file, grouping):
        # A file with no group at all is taken for another table, and not for a correction.
        if file in self.model.rosters and not any(grouping):
            return
        groups = dict(zip(NAMES, grouping, strict=True))
        text = "student number,group\n" + "".join(f"{NUMBER[name]},{group}\n" for name, group in groups.items())
        self.grade(self.history[-1], **{file: text})
        self.model.rosters[file] = groups

    @rule()
    def give_gradebook_again(self):
        self.grade(self.history[-1], gradebook=GRADEBOOK)

    @rule(file=files)
    def forget_roster(self, file):
        with suppress(Refusal):
            self.grade(self.history[-1], "--forget-roster", self.course.folder / f"{file}.csv")
            del self.model.rosters[file]

    @rule(data=st.data())
    def drop(self, data):
        if len(self.model.standing) > 1:
            upload = data.draw(st.sampled_from(self.model.standing))
            self.grade(upload, "--drop", upload.id)
            self.model.dropped.add((upload.student, upload.round))

    @rule(scale=st.sampled_from([10, 100]), written_share=st.sampled_from([0, 50]), counts=st.booleans())
    def edit_course(self, scale, written_share, counts):
        self.course.rules(scale=scale, written_share=written_share, count="best" if counts else "latest")
        self.model.scale = scale

    @rule(student=students, item=st.sampled_from(["comment", "experiments", "override-final", "override-state"]))
    def mark(self, student, item):
        number = next(self.numbers)
        value = f"NOTE-{number}-" if item == "comment" else f"2.{number:03}1"
        try:
            self.course.mark(EMAIL[student], f"{item}={value}")
        except Refusal as refusal:
            assert re.search("handed in nothing|Use one of those", str(refusal))
            return
        peers = self.peers(student)
        self.model.entries[value] = Entry(item, set(peers), [peers], self.works_of(student), self.model.scale)
        column = {"comment": "comment", "override-final": "grade", "override-state": "state"}.get(item)
        assert not column or {row["name"] for row in self.course.rows() if row[column] == value} == peers

    @rule(data=st.data(), members=st.sets(students, min_size=1, max_size=3))
    def say_who_made_it(self, data, members):
        upload = data.draw(st.sampled_from(self.model.standing))
        # With copies by several students, which of them the word is about is more than the model knows.
        if any(other.student != upload.student and other.work == upload.work for other in self.model.standing):
            return
        with suppress(Refusal):
            self.course.mark(upload.id, "--round", upload.round, "--members", ",".join(map(EMAIL.get, sorted(members))))
            self.model.words[upload.student, upload.round] = members
            assert members <= {row["name"] for row in self.course.rows() if row["submission"]}

    @rule(student=students, choice=st.sampled_from(["keep", "discard"]))
    def settle_earlier_entries(self, student, choice):
        with suppress(Refusal):
            self.course.mark(EMAIL[student], "--earlier", choice)
            assert not any("earlier entries" in row["needs"] for row in self.course.rows() if row["name"] == student)
            kept = {change["value"] for change in self.read_log()[len(self.log) :]} - {""}
            assert choice == "keep" or not kept
            for entry in map(self.model.entries.get, kept):
                assert entry.item != "comment"
                entry.readers |= self.peers(student)
                entry.groups.append(self.peers(student))
                entry.works |= self.works_of(student)

    @rule()
    def export_to_canvas(self):
        try:
            cells = self.course.upload(GRADEBOOK, "--absent-zero")
        except Refusal:
            cells = {}
        for name in NAMES:
            rows = [row for row in self.rows if row["name"] == name]
            allowed = [100 * float(row["grade"]) / self.model.scale for row in rows if row["grade"]]
            allowed += [0 for row in rows if row["needs"] == "a hand-in"]
            assert (name in cells) == bool(allowed)
            assert name not in cells or any(abs(cells[name] - value) < 0.01 for value in allowed)

    @rule()
    def publish(self):
        for page, name in self.course.publish().items():
            assert self.model.owners.setdefault(page, name) == name, "an address has changed its owner"
        for page, name in self.model.owners.items():
            text = page.read_text() if page.exists() else ""
            assert not text or name in text
            for work in re.findall(r"WORK-(\d)", text):
                assert int(work) in self.works_of(name), f"{name} is shown work that is not theirs"
            for comment in re.findall(r"NOTE-\d+-", text):
                assert name in self.model.entries[comment].readers, f"{name} is shown another's comment"
        assert sorted(name for page, name in self.model.owners.items() if page.exists()) == NAMES

    def read_log(self):
        file = self.course.out / "marks.json"
        return json.loads(file.read_text())["content"] if file.exists() else []

    @invariant()
    def no_entry_is_lost(self):
        log = self.read_log()
        assert log[: len(self.log)] == self.log
        assert self.model.entries.keys() <= {change["value"] for change in log}
        self.log = log

    @invariant()
    def everyone_has_their_own_grade(self):
        self.rows = self.course.rows()
        for row in self.rows:
            assert row["name"] in NAMES or row["needs"], f"{row['id']} is nobody, and has a grade"
            if row["name"] in NAMES:
                self.check_row(row)
        for upload in filter(self.model.is_plain, self.model.standing):
            sharing = {row["name"] for row in self.rows if row["submission"].startswith(upload.id)}
            assert sharing == self.model.mates(upload.student), "a plain group does not share its hand-in"
            assert not any("who made" in row["needs"] for row in self.rows if row["name"] in sharing)

    def check_row(self, row):
        name = row["name"]
        if row["submission"]:
            theirs = [upload.id for upload in self.model.uploads_of(name)]
            assert row["submission"].split()[0] in theirs, f"{name} has a grade from work that is not theirs"
        for column in ("comment", "written experiments", "grade", "state"):
            entry = self.model.entries.get(row[column])
            if entry is None:
                continue
            assert name in entry.readers, f"{name} has another's {entry.item}"
            if entry.item == "comment":
                continue
            sharing = {one["name"] for one in self.rows if one["submission"] == row["submission"]}
            sharing = sharing if row["submission"] else {name}
            assert any(sharing <= group for group in entry.groups), f"{entry.item} has moved to another group"
            works = self.works_of(name)
            assert not row["submission"] or works & entry.works, f"{entry.item} has moved to other work"
            assert column != "grade" or entry.scale == self.model.scale, "a final grade has moved to another scale"


def test_a_week_in_any_order(tmp_path):
    grade_works(tmp_path)
    options = settings(
        max_examples=int(os.environ.get("BOOK_EXAMPLES", 8)),
        stateful_step_count=25,
        deadline=None,
        database=None,
        derandomize=False,
        phases=[Phase.generate],  # shrinking takes minutes
        suppress_health_check=list(HealthCheck),
    )
    machine = seed(int(os.environ.get("BOOK_SEED", 1)))(lambda: Week(tmp_path))
    run_state_machine_as_test(machine, settings=options)
