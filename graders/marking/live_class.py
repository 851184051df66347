"""Keeps a class in memory, in step with its folder, which other commands and servers write to as well."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from graders.errors import UserError
from graders.gradebook import marks
from graders.gradebook.grades import Classbook, Record
from graders.gradebook.ledger import Folder
from graders.gradebook.marks import Change
from graders.marking.page_keeper import FileVersion, announce_update, version_of
from graders.storage import digest
from reports.pages import staff_path


@cache
def key_of(id: str) -> str:
    """Stands for a party in addresses, since its id may be a name."""
    return digest(["party", id])[:12]


def record_with(book: Classbook, key: str) -> Record | None:
    return next((record for record in book.records if key_of(record.party.id) == key), None)


def require_record(book: Classbook, key: str) -> Record:
    if record := record_with(book, key):
        return record
    raise UserError("This hand-in is no longer in the class, or has joined another.")


def _shows_in(record: Record, change: Change) -> bool:
    if change.edit is None:
        return change.id == record.party.id
    ticks = record.ticks_for(change.edit.question)
    return bool(ticks and change.edit.item and change.edit.item.id in ticks.items)


class LiveClass:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._lock = threading.Lock()
        self._course = folder.path / folder.ledger().course
        # Of the files that the book was read from. The rules are the ledger and the course file.
        self._rules_version: list[FileVersion] | None = None
        self._log_version: FileVersion = None
        self._text = b""
        with folder.locked("marks"):
            self._read_all()

    @property
    def last_read(self) -> Classbook:
        return self._book

    @contextmanager
    def reading(self) -> Iterator[Classbook]:
        with self._lock:
            if (self._rules_version, self._log_version) != (self._rules_now(), self._log_now()):
                with self.folder.locked("marks"):
                    self._catch_up()
            yield self._book

    def enter(self, make_entries: Callable[[Classbook], list[Change]]) -> list[Change]:
        """Adds entries to the log. Nobody else can write between `make_entries` seeing the class and their saving."""
        with self._lock, self.folder.locked("marks"):
            self._catch_up()
            book = self._book
            changes = make_entries(book)
            if not changes:
                return []
            announce_update(self._pages_showing(changes))
            marks.save_marks(self.folder, book.log + changes)
            self._catch_up()
            return changes

    def _catch_up(self) -> None:
        """Compares the log's bytes: on a network drive, a file's date can lag behind."""
        if self._rules_now() != self._rules_version:
            self._read_all()
            return
        version = self._log_now()
        text = self._log_text()
        added = marks.added_since(self._text, text)
        if added is None:
            self._read_all()
            return
        if added:
            rules_version = self._rules_version
            self._rules_version = None  # if adding fails halfway, all is read again
            self._book.add(added)
            self._rules_version = rules_version
        self._text = text
        self._log_version = version

    def _read_all(self) -> None:
        # The versions first, so that a change in the middle of reading is noticed afterwards.
        rules_version = self._rules_now()
        self._book = Classbook(self.folder)
        self._course = self.folder.path / self._book.ledger.course
        self._rules_version = rules_version
        self._log_version = self._log_now()
        self._text = self._log_text()

    def _rules_now(self) -> list[FileVersion]:
        return [version_of(self.folder.ledger_file), version_of(self._course)]

    def _log_now(self) -> FileVersion:
        return version_of(marks.log_file(self.folder))

    def _log_text(self) -> bytes:
        with suppress(FileNotFoundError):
            return marks.log_file(self.folder).read_bytes()
        return b""

    def _pages_showing(self, changes: list[Change]) -> list[Path]:
        records = [record for record in self._book.records if any(_shows_in(record, one) for one in changes)]
        staff_pages = [staff_path(record.result) for record in records if record.result]
        return [self.folder.path / page for page in ("index.html", *staff_pages)]
