"""The record of a class: who handed in what, and where its result is.

Work and results are stored under a digest and never changed. The ledger that points at them is written last,
in one step, so an interruption at any moment leaves a whole class and loses no finished result.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import Struct, field

from graders.config.lab import Lab, lab_at, split_old_address
from graders.config.settings import Changes, Question
from graders.errors import UserError
from graders.intake.platforms import Origin
from graders.intake.roster import Person
from graders.storage import digest, load, make_folder, store
from graders.submission import Submission
from reports.model import SubmissionResult, Trained
from reports.stored_figures import StoredFigures

OWN_COURSE_FILE = "course.yaml"
OLD_ROSTER = "earlier"  # the name of the roster of a class from Bellmark 0.1.0

_NEW_LEDGER = (
    "Restore it from a backup. Or delete it and results.json, and grade each download again, "
    "with its --roster and --round. The marks, the addresses and the seed stay."
)
_GRADE_AGAIN = "Delete it if it is there, and run `grade` again with the download that it came from."


class HandIn(Struct, omit_defaults=True):
    id: str
    round: int
    origin: Origin
    work: str  # the digest of its code
    documents: dict[str, str] = {}  # the stored file for each report or picture, by its path
    listing: list[str] = []  # its files
    result: str = ""  # the digest of everything that the result depends on
    grader: str = ""  # the part of that which the whole class shares
    same_as: str = ""  # the content that it had when another version of Bellmark read the same files
    added: list[str] = []  # as keys: the members that it names, and that the upload which it replaced did not
    downloaded: datetime | None = None  # the newest date in the zip that it came in

    @property
    def content(self) -> str:
        return self.same_as or digest([self.work, sorted(self.documents.values())])

    @property
    def distinct_documents(self) -> dict[str, str]:
        """Without copies: Moodle hands a group's report in once for each member."""
        first_paths: dict[str, str] = {}
        for path, stored in self.documents.items():
            first_paths.setdefault(stored, path)
        return {path: stored for stored, path in first_paths.items()}


class Graded(Struct):
    result: SubmissionResult
    trained: dict[str, Trained]
    isolation: str
    typed_seed: int | None
    settled: bool  # whether --settle has had its turn


class Roster(Struct):
    file: str  # its path from the output folder
    people: list[Person]


class Ledger(Struct):
    lab: str
    address: str  # the lab's name or folder
    lab_changes: Changes = field(default_factory=Changes)  # the course's, as the class was graded with them
    course: str = OWN_COURSE_FILE  # the course file's path from the output folder
    changes: str = ""  # the digest of its points, thresholds and budgets, when `grade` last read them
    title: str = ""
    files: list[str] = []
    checks: dict[str, float] = {}  # points, by id
    questions: list[Question] = []
    answers: dict[str, str] = {}
    grader: str = ""
    roster: list[Person] = []  # how Bellmark 0.1.0 stored the rosters, as one
    rosters: list[Roster] = []
    hand_ins: list[HandIn] = []
    replaced: list[HandIn] = []  # by a later download, or dropped
    dropped: list[tuple[str, int]] = []
    picked: dict[int, dict[str, list[str]]] = {}  # by round and id: the files that staff chose
    sources: dict[str, int] = {}  # the round that each path was graded as

    def graded_lab(self) -> Lab:
        return lab_at(self.address, self.lab_changes)


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def has_ledger(self) -> bool:
        """Whether the folder holds a class. A lost ledger counts too, so that the class is not started afresh."""
        return self.ledger_file.exists() or (self.path / "results.json").exists()

    @property
    def ledger_file(self) -> Path:
        return self.path / "store" / "class.json"

    def path_to(self, file: Path) -> str:
        """Relative, so that a course's folders can move together."""
        return os.path.relpath(file.resolve(), self.path.resolve())

    def ledger(self) -> Ledger:
        if not self.has_ledger:
            raise UserError(f"{self.path} holds no graded class. Name the folder that `grade` had as --out.")
        ledger = load(self.ledger_file, Ledger, _NEW_LEDGER)
        address, changes = split_old_address(ledger.address)
        if address != ledger.address:
            ledger.address = address
            ledger.lab_changes = changes
        if ledger.roster:
            ledger.rosters.insert(0, Roster(OLD_ROSTER, ledger.roster))
            ledger.roster = []
        return ledger

    def save_ledger(self, ledger: Ledger) -> None:
        store(self.ledger_file, ledger, precious=True)

    def work(self, hand_in: HandIn) -> Submission:
        return load(self._file("work", hand_in.work), Submission, _GRADE_AGAIN)

    def save_work(self, submission: Submission) -> str:
        name = digest(submission)
        if not self._file("work", name).exists():
            store(self._file("work", name), submission)
        return name

    def graded(self, name: str) -> Graded:
        return load(self._file("results", name), Graded, _GRADE_AGAIN)

    def graded_if_whole(self, name: str) -> Graded | None:
        with suppress(OSError, UserError):
            return self.graded(name) if self._file("figures", name).stat().st_size else None
        return None

    def figures(self, name: str) -> StoredFigures:
        return load(self._file("figures", name), StoredFigures, _GRADE_AGAIN)

    def save_graded(self, name: str, graded: Graded, figures: StoredFigures) -> None:
        store(self._file("figures", name), figures)
        store(self._file("results", name), graded)

    def document(self, name: str) -> Path:
        return self.path / "staff" / "files" / name

    @contextmanager
    def locked(self, what: str) -> Iterator[None]:
        """The system frees a lock when its process ends, however that comes about."""
        make_folder(self.path / "store", private=True)
        lock = FileLock(self.path / "store" / f"{what}.lock", mode=0o666)  # assistants may have accounts of their own
        try:
            lock.acquire(timeout=2)
        except Timeout:
            print(f"Waiting for another command that is busy with the {what} in {self.path}", flush=True)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def _file(self, kind: str, name: str) -> Path:
        return self.path / f"store/{kind}/{name}.json"
