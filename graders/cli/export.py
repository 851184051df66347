"""`bellmark export`."""

import io
import re
import zipfile
from pathlib import Path

from graders.cli.status import print_list, print_status
from graders.destinations.claims import claim_export, write_upload
from graders.errors import UserError, unknown
from graders.gradebook import uploads
from graders.gradebook.grades import Classbook, Record
from graders.gradebook.ledger import Folder
from graders.gradebook.site import final_page
from graders.intake.roster import Person, people_in
from graders.intake.tables import Spreadsheet, read_table
from graders.interactive.terminal import console
from graders.storage import write_whole
from graders.text.values import quoted
from reports.junit import junit_xml
from reports.spreadsheets import Cell, csv_text

_PLAIN = ("csv", "junit")
_FROM_GRADEBOOK = ("canvas", "moodle", "moodle-feedback")


def export(
    out: Path, kind: str, file: Path, *, gradebook: Path | None, column: str | None, incomplete: bool, absent_zero: bool
) -> None:
    kind, folder = kind.lower(), Folder(out)
    if kind not in (*_PLAIN, *_FROM_GRADEBOOK):
        raise unknown("format", kind, (*_PLAIN, *_FROM_GRADEBOOK))
    claim_export(file, kind, out)
    if kind in _PLAIN:
        book = Classbook(folder)
        write_whole(file, csv_text(_rows(book)) if kind == "csv" else junit_xml(book.results()))
        _print_flags(book)
        print_status(book)
        console.print(f"Wrote {file}", soft_wrap=True)
        return
    if gradebook is None:
        raise UserError(
            f"{kind} needs --gradebook: the Canvas gradebook or Moodle grading worksheet that you downloaded."
        )
    table = read_table(gradebook)
    if file.exists() and file.samefile(gradebook):
        raise UserError(f"--out would replace {gradebook}. Name another file, so that the original stays.")
    book = Classbook(folder, people_in(table))
    print_list("Take note", table.doubts)
    if kind == "moodle-feedback":
        _feedback_zip(book, table, file)
        return
    if kind == "canvas":
        chosen = uploads.canvas_column(table, column)
        upload = uploads.canvas_upload
    else:
        chosen = uploads.moodle_column(table, column)
        upload = uploads.moodle_upload
    filled = uploads.fill(book, table, chosen, incomplete=incomplete, absent_zero=absent_zero)
    print_list("Left as they were", filled.left, most=None)
    print_list(f"Graded, but not found in {gradebook}", filled.unplaced, most=None)
    print_list("Grades that were replaced", filled.replaced, most=None)
    _print_flags(book)
    if not filled.cells:
        raise UserError("No grade could be filled in, so nothing was written. --incomplete takes grades as they stand.")
    write_upload(file, upload(table, chosen, filled), out)
    heading = table.headings[chosen.index]
    console.print(f"Wrote {len(filled.cells)} grades under {quoted(heading)} in {file}", soft_wrap=True)


def _print_flags(book: Classbook) -> None:
    """All of them: any flag can turn out to change a grade, and a chosen few would miss the next kind."""
    results = [record.result for record in book.records if record.result]
    flags = [(flag.id, result.id, flag.evidence) for result in results for flag in result.flag_evidence]
    lines = [f"{id}: {flag}. {evidence}" for flag, id, evidence in sorted(flags)]
    print_list("Worth a look before you upload", lines, most=None)


def _rows(book: Classbook) -> list[list[Cell]]:
    checks, questions = list(book.ledger.checks), [question.id for question in book.ledger.questions]
    totals = ["grade", "scale", "passed", "needs", "round", "automatic"]
    rest = ["days late", "penalty %", "flags", "comment"]
    written = [f"written {id}" for id in questions]
    rows: list[list[Cell]] = [["id", "name", "email", "submission", *totals, *checks, *written, *rest]]
    for record in book.records:
        party = record.party
        for member in party.members or [Person(party.id, party.name)]:
            rows.append(
                [member.id, member.name, member.email, *_cells(record, checks, questions), record.comment_for(member)]
            )
    return rows


def _cells(record: Record, checks: list[str], questions: list[str]) -> list[Cell]:
    grade, result = record.grade, record.result
    points = {check.id: check.points for check in (result.checks if result else [])} | grade.overrides
    written = {answer.id: answer.points for answer in grade.written}
    return [
        result.id if result else None,
        None if grade.waiting else grade.value,
        grade.scale,
        None if grade.waiting or grade.passed is None else "yes" if grade.passed else "no",
        ", ".join(grade.waiting),
        *((result.round, grade.automatic) if result else (None, None)),
        *map(points.get, checks),
        *map(written.get, questions),
        *((grade.days_late, grade.penalty) if result and "lateness-unknown" not in result.flags else (None, None)),
        ", ".join(result.flags if result else []),
    ]


def _feedback_zip(book: Classbook, table: Spreadsheet, file: Path) -> None:
    """Moodle goes by the participant's number in a folder's name, also in a team, and splits that name at _."""
    uploads.require_worksheet(table)
    placed, stream, count = uploads.rows_and_records(book, table), io.BytesIO(), 0
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for row, person, record in placed:
            if record.result:
                name = re.sub(r"[\W_]+", " ", person.name).strip() or "Participant"
                number = table.spellings(table.cell(row, table.id_column))[-1]
                if not number.isdecimal():
                    raise UserError(f"{table.file}, row {row + 1}: its id does not end in a participant's number.")
                archive.writestr(
                    f"{name}_{number}_assignsubmission_file/feedback.html", final_page(book, record, person)
                )
                count += 1
    print_list(f"Graded, but not found in {table.file}", uploads.unplaced(book, placed), most=None)
    if not count:
        raise UserError(f"No submission belongs to anyone in {table.file}, so nothing was written.")
    write_whole(file, stream.getvalue())
    _print_flags(book)
    print_status(book)
    console.print(f"Wrote feedback for {count} students in {file}", soft_wrap=True)
