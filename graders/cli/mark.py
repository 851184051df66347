"""`bellmark mark`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from graders.cli.options import STUDENT_HELP, ClassFolder
from graders.cli.status import print_list, print_status
from graders.destinations.claims import require_free_place
from graders.errors import UserError
from graders.gradebook.confirming import confirm_members, record_after, settle_earlier
from graders.gradebook.enter_marks import Entering
from graders.gradebook.grades import Classbook, Record
from graders.gradebook.ledger import Folder
from graders.gradebook.marks import save_marks, signature
from graders.gradebook.pages import notices, refresh
from graders.intake.roster import people_in
from graders.intake.tables import read_table
from graders.interactive.terminal import console
from graders.storage import write_whole
from reports.spreadsheets import csv_text, workbook
from reports.text import grade_text


def mark(
    out: ClassFolder,
    student: Annotated[str | None, Argument(metavar="[STUDENT]", help=STUDENT_HELP, show_default=False)] = None,
    entries: Annotated[
        list[str] | None,
        Argument(
            metavar="[ITEM=VALUE]...",
            help="QUESTION, QUESTION-comment, comment, submitted, due, override-CHECK or override-final. - clears one.",
            show_default=False,
        ),
    ] = None,
    *,
    reason: Annotated[str, Option(help="Why. An override needs it; students do not see it.", show_default=False)] = "",
    members: Annotated[
        str | None, Option(metavar="A,B", help="Who made the hand-in. `all` confirms those who are in doubt.")
    ] = None,
    earlier: Annotated[
        str | None, Option(metavar="CHOICE", help="keep or discard what was entered before the group or work changed.")
    ] = None,
    new_sheet: Annotated[Path | None, Option(metavar="FILE", help="Write an .xlsx or .csv sheet to fill in.")] = None,
    sheet: Annotated[Path | None, Option(metavar="FILE", help="Enter a filled sheet, or a table of times.")] = None,
    time_column: Annotated[str | None, Option(metavar="HEADING", help="The sheet's column of hand-in times.")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Let the sheet replace marks that are newer.")] = False,
    round: Annotated[int | None, Option(min=1, help="The round that times and overrides of checks are for.")] = None,
    by: Annotated[str | None, Option(metavar="NAME", help="Who is marking. The default is your login.")] = None,
) -> None:
    if new_sheet:
        if student or sheet or members or earlier:
            raise UserError("--new-sheet only writes a sheet. Enter marks with a command of their own.")
        write_sheet(out, new_sheet, round)
        return
    folder = Folder(out)
    folder.ledger()
    if sheet and student:
        raise UserError("Give either a student or --sheet.")
    if members is not None or earlier is not None:
        with folder.locked("marks"):
            student = _confirm(folder, student, members=members, earlier=earlier, round=round, by=by)
    if sheet or entries:
        table = read_table(sheet) if sheet else None
        # Only the worksheet can tell a participant's number from a team's.
        people = people_in(table) if table and table.is_worksheet else None
        with folder.locked("marks"):
            entering = Entering(Classbook(folder, people), signature(by), round)
            if table:
                entering.from_sheet(table, time_column=time_column, overwrite=overwrite)
            else:
                entering.from_words(student or "", entries or [], reason)
            save_marks(folder, entering.book.log + entering.changes)
        print_list("Take note", entering.remarks)
        console.print(f"Values entered: {len(entering.changes)}.")
    book = refresh(folder)
    if student:
        _print_record(book.find(student))
        for notice in notices(book):
            console.print(notice, soft_wrap=True)
    else:
        print_status(book)
        console.print(f"The class page is {out / 'index.html'}", soft_wrap=True)


def _confirm(
    folder: Folder, student: str | None, *, members: str | None, earlier: str | None, round: int | None, by: str | None
) -> str | None:
    """Returns the party's id afterwards, which can change with its members."""
    book = Classbook(folder)
    log = book.log
    if members is not None:
        word = confirm_members(book, student, members, signature(by), round)
        book = Classbook(folder, log=log + word)
        if student:
            student = record_after(book, word[0]).party.id
    settled = settle_earlier(book, student, earlier, signature(by)) if earlier is not None else []
    save_marks(folder, book.log + settled)
    console.print(f"Entries added: {len(book.log + settled) - len(log)}.")
    return student


def write_sheet(out: Path, file: Path, round: int | None) -> None:
    if file.suffix.lower() not in (".xlsx", ".csv"):
        raise UserError(f"The sheet's name must end in .xlsx or .csv, and {file} does not.")
    require_free_place(file)
    if file.exists():
        raise UserError(f"{file} exists, and may hold marks. Choose another name.")
    rows = Entering(Classbook(Folder(out)), ("", ""), round).sheet()
    write_whole(file, workbook(rows) if file.suffix.lower() == ".xlsx" else csv_text(rows))
    console.print(f"Fill in {file}, then enter it with --sheet.", soft_wrap=True)


def _print_record(record: Record) -> None:
    party = record.party
    members = f", for {', '.join(one.name or one.id for one in party.members)}" if len(party.members) > 1 else ""
    console.print(f"{party.id}{members}: {grade_text(record.grade)}", soft_wrap=True)
    for change in record.shown_entries:
        reason = f" ({change.reason})" if change.reason else ""
        console.print(f"  {change.at}  {change.by}: {change.item} = {change.value or '–'}{reason}", soft_wrap=True)
    print_list("Flags", [f"{flag.id}: {flag.evidence}" for flag in party.flags])
