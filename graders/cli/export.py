"""`bellmark export`."""

import io
import re
import zipfile
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from graders.cli.options import ClassFolder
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
    class_folder: ClassFolder,
    format: Annotated[str, Argument(help="csv, canvas, moodle, moodle-feedback or junit.", show_default=False)],
    out: Annotated[Path, Option(metavar="FILE", help="The file to write.", show_default=False)],
    *,
    gradebook: Annotated[Path | None, Option(metavar="FILE", help="Your Canvas gradebook or Moodle worksheet.")] = None,
    column: Annotated[str | None, Option(metavar="HEADING", help="The column to fill, or words from it.")] = None,
    incomplete: Annotated[bool, Option("--incomplete", help="Also fill in grades that still lack something.")] = False,
    absent_zero: Annotated[bool, Option("--absent-zero", help="Give 0 to those who handed in nothing.")] = False,
) -> None:
    kind = format.lower()
    folder = Folder(class_folder)
    if kind not in (*_PLAIN, *_FROM_GRADEBOOK):
        raise unknown("format", kind, (*_PLAIN, *_FROM_GRADEBOOK))
    claim_export(out, kind, class_folder)
    if kind in _PLAIN:
        book = Classbook(folder)
        write_whole(out, csv_text(_rows(book)) if kind == "csv" else junit_xml(book.results()))
        _print_flags(book)
        print_status(book)
        console.print(f"Wrote {out}", soft_wrap=True)
        return
    if gradebook is None:
        raise UserError(
            f"{kind} needs --gradebook: the Canvas gradebook or Moodle grading worksheet that you downloaded."
        )
    table = read_table(gradebook)
    if out.exists() and out.samefile(gradebook):
        raise UserError(f"--out would replace {gradebook}. Name another file, so that the original stays.")
    book = Classbook(folder, people_in(table))
    print_list("Take note", table.doubts)
    if kind == "moodle-feedback":
        _feedback_zip(book, table, out)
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
    write_upload(out, upload(table, chosen, filled), class_folder)
    heading = table.headings[chosen.index]
    console.print(f"Wrote {len(filled.cells)} grades under {quoted(heading)} in {out}", soft_wrap=True)


def _print_flags(book: Classbook) -> None:
    """All of them: any flag can turn out to change a grade, and a chosen few would miss the next kind."""
    results = [record.result for record in book.records if record.result]
    flags = [(flag.id, result.id, flag.evidence) for result in results for flag in result.flag_evidence]
    lines = [f"{id}: {flag}. {evidence}" for flag, id, evidence in sorted(flags)]
    print_list("Worth a look before you upload", lines, most=None)


def _rows(book: Classbook) -> list[list[Cell]]:
    checks = list(book.ledger.checks)
    questions = [question.id for question in book.ledger.questions]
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
    grade = record.grade
    result = record.result
    points = {check.id: check.points for check in (result.checks if result else [])} | grade.overrides
    written = {answer.id: answer.points for answer in grade.written}
    passed = None
    if not grade.waiting and grade.passed is not None:
        passed = "yes" if grade.passed else "no"
    return [
        result.id if result else None,
        None if grade.waiting else grade.value,
        grade.scale,
        passed,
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
    placed = uploads.rows_and_records(book, table)
    stream = io.BytesIO()
    count = 0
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
