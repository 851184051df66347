"""Brings the pages and results.json in the output folder up to date. A page that would not change is not made again."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from graders.classbook.grades import Attempt, Classbook, Record
from graders.classbook.ledger import Folder
from graders.fingerprints import pages_fingerprint
from graders.storage import digest, write_whole
from reports.model import SubmissionResult
from reports.pages import class_page, feedback_page, render, staff_path

SIMILARITY = "similarity.html"


def refresh(folder: Folder) -> Classbook:
    with folder.locked("pages"):
        book = Classbook(folder)
        wanted = {file for record in book.records for file in _write_pages(book, record)}
        for stale in {*folder.path.glob("students/*.html"), *folder.path.glob("staff/*.html")} - wanted:
            if _stamp_of(stale).startswith(b"<!-- page "):
                stale.unlink()
        results = book.results()
        write_whole(folder.path / "results.json", msgspec.json.format(msgspec.json.encode(results)))
        has_similarity = (folder.path / SIMILARITY).exists()
        page = partial(class_page, results, has_similarity=has_similarity)
        _write_if_changed(folder.path / "index.html", [results, has_similarity], page)
    return book


def _write_pages(book: Classbook, record: Record) -> list[Path]:
    if record.result is None or record.counted is None:
        return []
    folder, ledger, counted = book.folder, book.ledger, record.counted
    feedback, staff = folder.path / record.result.page, folder.path / staff_path(record.result)
    automatic = replace(counted.graded.result, id=record.result.id, name=record.result.name)
    _write_if_changed(
        feedback,
        [ledger.title, automatic, counted.hand_in.result],
        lambda: feedback_page(ledger.title, automatic, folder.figures(counted.hand_in.result)),
    )
    attempts = [(one.hand_in, one.grade) for one in record.attempts]
    _write_if_changed(
        staff,
        [ledger.title, ledger.answers, record.result, record.history, attempts],
        partial(_staff_page, book, record, record.result, counted),
    )
    return [feedback, staff]


def _staff_page(book: Classbook, record: Record, result: SubmissionResult, counted: Attempt) -> str:
    return render(
        "staff.html",
        title=book.ledger.title,
        result=result,
        lab_files=book.ledger.files,
        answers=book.ledger.answers,
        attempts=record.attempts,
        counted=counted,
        history=record.history,
        sources=book.folder.work(counted.hand_in).sources,
    )


def _write_if_changed(file: Path, inputs: object, page: Callable[[], str]) -> None:
    stamp = f"<!-- page {digest([pages_fingerprint(), inputs])} -->"
    if not file.exists() or _stamp_of(file) != stamp.encode():
        write_whole(file, f"{page()}\n{stamp}")


def _stamp_of(file: Path) -> bytes:
    with file.open("rb") as stream:
        stream.seek(max(0, stream.seek(0, os.SEEK_END) - 100))
        return stream.read().rpartition(b"\n")[2]
