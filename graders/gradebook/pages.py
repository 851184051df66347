"""Brings the pages and results.json in the output folder up to date. A page that would not change is not made again."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from graders.engine.fingerprints import pages_fingerprint
from graders.gradebook.grades import Attempt, Classbook, Record
from graders.gradebook.ledger import Folder
from graders.gradebook.links import Links, staff_links, tournament_links
from graders.gradebook.people import label
from graders.gradebook.site import site_notice
from graders.gradebook.upgrading import bind_old_entries
from graders.storage import digest, write_whole
from reports.model import SubmissionResult
from reports.overrides import as_it_counts
from reports.pages import Link, class_page, feedback_page, render, staff_path

SIMILARITY = "similarity.html"
_STALE_SIMILARITY = "The similarity page is out of date: hand-ins have changed. Run `similar` again."
_BANNER = f'<section class="lead partial" id="stale"><h2>Out of date</h2><p>{_STALE_SIMILARITY}</p></section>'


def refresh(folder: Folder) -> Classbook:
    with folder.locked("pages"):
        bind_old_entries(folder)
        book = Classbook(folder)
        links = staff_links(book)
        wanted = {file for record in book.records for file in _write_pages(book, record, links)}
        for stale in {*folder.path.glob("students/*.html"), *folder.path.glob("staff/*.html")} - wanted:
            if _stamp_of(stale).startswith(b"<!-- page "):
                stale.unlink()
        results = book.results()
        write_whole(folder.path / "results.json", msgspec.json.format(msgspec.json.encode(results)))
        others = tournament_links(folder)
        if (folder.path / SIMILARITY).exists():
            _update_banner(book)
            others.append(Link("Similar submissions", SIMILARITY))
        told = [*notices(book), *absentees_in_doubt(book)]
        absent = [record for record in book.records if not record.result]
        given = {record.party.members[0].id: record.grade.value for record in absent if not record.grade.waiting}
        page = partial(class_page, results, other_pages=others, notices=told, absent_grades=given)
        _write_if_changed(folder.path / "index.html", [results, others, told, given], page)
    return book


def notices(book: Classbook) -> list[str]:
    """Messages that the published site or the similarity page is out of date."""
    if book.has_extra_people:
        return []  # that reading is not the one that was published
    return list(filter(None, [site_notice(book), _STALE_SIMILARITY if _is_similarity_stale(book) else ""]))


def absentees_in_doubt(book: Classbook) -> list[str]:
    """The flags of absent students, for the class page. They have no staff page to show them on."""
    absent = [record.party for record in book.records if not record.result]
    return [f"{label(party.members[0])}: {flag.evidence}" for party in absent for flag in party.flags]


def write_similarity(book: Classbook, page: str) -> None:
    write_whole(book.folder.path / SIMILARITY, f"{page}\n{_similarity_stamp(book)}")


def _similarity_stamp(book: Classbook) -> str:
    compared = [(record.party.id, record.counted.hand_in.work) for record in book.records if record.counted]
    return f"<!-- compared {digest(compared)} -->"


def _is_similarity_stale(book: Classbook) -> bool:
    file = book.folder.path / SIMILARITY
    return file.exists() and _stamp_of(file) != _similarity_stamp(book).encode()


def _update_banner(book: Classbook) -> None:
    """Adds or removes the out-of-date banner. The pairs stay on the page, since they may be evidence."""
    file = book.folder.path / SIMILARITY
    old = file.read_text(encoding="utf-8")
    new = old.replace(_BANNER, "")
    if _is_similarity_stale(book):
        new = new.replace("</header>", f"</header>{_BANNER}", 1)
    if new != old:
        write_whole(file, new)


def _write_pages(book: Classbook, record: Record, links: dict[str, Links]) -> list[Path]:
    if record.result is None or record.counted is None:
        return []
    folder = book.folder
    ledger = book.ledger
    counted = record.counted
    feedback = folder.path / record.result.page
    staff = folder.path / staff_path(record.result)
    automatic = replace(counted.graded.result, id=record.result.id, name=record.result.name)
    overrides = record.grade.overrides
    _write_if_changed(
        feedback,
        [ledger.title, automatic, overrides, counted.hand_in.result],
        lambda: feedback_page(ledger.title, automatic, folder.figures(counted.hand_in.result), overrides=overrides),
    )
    attempts = [(one.hand_in, one.grade) for one in record.attempts]
    _write_if_changed(
        staff,
        [ledger.title, ledger.answers, record.result, record.shown_entries, attempts, links[record.result.id]],
        partial(_staff_page, book, record, record.result, counted, links[record.result.id]),
    )
    return [feedback, staff]


def _staff_page(book: Classbook, record: Record, result: SubmissionResult, counted: Attempt, links: Links) -> str:
    return render(
        "staff.html",
        title=book.ledger.title,
        result=as_it_counts(result),
        links=links,
        lab_files=book.ledger.files,
        answers=book.ledger.answers,
        attempts=record.attempts,
        counted=counted,
        history=record.shown_entries,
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
