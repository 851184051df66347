"""`bellmark grade`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from graders.cli.class_grading import ClassGrading
from graders.cli.judges import Judges
from graders.cli.options import Jobs, LabName, Trusted
from graders.cli.status import print_list, print_status
from graders.config.lab import Lab, find_lab
from graders.destinations import kinds
from graders.destinations.claims import claim_folder
from graders.errors import UserError
from graders.gradebook import rosters
from graders.gradebook.course import follow_course
from graders.gradebook.ledger import Folder, Ledger, Roster
from graders.gradebook.pages import refresh
from graders.gradebook.secret import class_secret
from graders.gradebook.store_submission import Delivery, take_in
from graders.gradebook.upgrading import bind_old_entries
from graders.intake.folders import find_download
from graders.intake.roster import people_in
from graders.intake.tables import read_table
from graders.interactive.terminal import console


def grade(
    lab_name: LabName,
    path: Annotated[Path, Argument(help="One submission, a folder of them, or a platform's zip.", show_default=False)],
    out: Annotated[Path, Option(metavar="DIR", help="The folder for pages and results.", show_default=False)],
    *,
    roster: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A gradebook or a list of students or groups. Can be repeated.")
    ] = None,
    forget_roster: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A roster that should no longer count. Can be repeated.")
    ] = None,
    round: Annotated[int | None, Option(min=1, max=99, help="2 for the first resubmission, and so on.")] = None,
    only: Annotated[list[str] | None, Option(metavar="ID", help="Grade just this one, changed or not.")] = None,
    use: Annotated[
        list[str] | None, Option(metavar="FILE", help="With --only: the file to grade, where several could be it.")
    ] = None,
    drop: Annotated[list[str] | None, Option(metavar="ID", help="Set a hand-in aside. --only brings it back.")] = None,
    take_older: Annotated[bool, Option("--take-older", help="Let older work replace newer hand-ins.")] = False,
    seed: Annotated[int | None, Option(help="For tests. Without it, a secret seed is drawn and kept in DIR.")] = None,
    new_seed: Annotated[bool, Option("--new-seed", help="If DIR/.seed is lost, draw another. Scores move.")] = False,
    jobs: Jobs = None,
    settle: Annotated[bool, Option("--settle", help="Spend more runs on the results flagged as unsettled.")] = False,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Grade on this Dask cluster.")] = None,
    trusted: Trusted = False,
) -> None:
    lab = find_lab(lab_name)
    folder = Folder(out)
    roster_files = roster or []
    tables = list(map(read_table, roster_files))
    given = [Roster(folder.path_to(table.file), people_in(table)) for table in tables]
    remembered = folder.ledger().rosters if folder.has_ledger else []
    people = [person for one in (*remembered, *given) for person in one.people]
    download = find_download(lab, path, skip=out.resolve(), roster=people)
    delivery = Delivery(
        path,
        download.entries,
        round=round,
        only=only or [],
        use=use or [],
        drop=drop or [],
        take_older=take_older,
    )
    judges = Judges(scheduler, jobs, trusted=trusted)
    claim_folder(out, kinds.CLASS, submissions=path)
    with folder.locked("grading"):
        lab, ledger = _class_in(folder, lab)
        unlisted = _update_rosters(folder, ledger, given, forget_roster or [])
        before = {(one.id, one.round): one.result for one in ledger.hand_ins}
        receipt = take_in(folder, ledger, delivery, lab.policy.count)
        taken = receipt.taken
        grading = ClassGrading(
            lab,
            folder,
            judges,
            secret=class_secret(folder, seed, may_draw_anew=new_seed),
            typed_seed=seed,
            download=path,
            rosters=roster_files,
            settle=settle,
            even_if_unchanged=bool(only),
        )
        ledger.grader = grading.fingerprint
        moved = grading.run(taken if only else ledger.hand_ins, before)
        folder.save_ledger(ledger)
        book = refresh(folder)
    print_list("Take note", [doubt for table in tables for doubt in table.doubts])
    print_list("No longer listed", unlisted)
    print_list("Older than what the class has, so not taken (--only ID --take-older takes one)", receipt.older)
    if ledger.rosters and (given or forget_roster):
        console.print(f"Rosters: {', '.join(Path(one.file).name for one in ledger.rosters)}.", soft_wrap=True)
    print_list("Scores that moved", moved, most=None)
    print_list("Not part of any submission, so not graded", download.ignored)
    if not only:
        ids = {one.id for one in taken}
        rounds = {one.round for one in taken}
        kept = [one.id for one in ledger.hand_ins if one.round in rounds and one.id not in ids]
        print_list("Kept from an earlier download (--drop ID sets one aside)", kept)
    print_status(book)
    console.print(f"{grading.summary} The class page is {out / 'index.html'}", soft_wrap=True)


def _class_in(folder: Folder, lab: Lab) -> tuple[Lab, Ledger]:
    ledger = folder.ledger() if folder.has_ledger else Ledger(lab.name, lab.address)
    if ledger.lab != lab.name:
        raise UserError(f"{folder.path} holds results of the lab {ledger.lab}. Choose another --out.")
    lab = follow_course(lab, folder, ledger)
    bind_old_entries(folder)
    ledger.address = lab.address
    ledger.lab_changes = lab.changes
    ledger.title = lab.settings.title
    ledger.questions = lab.settings.questions
    ledger.files = lab.settings.files
    ledger.checks = {check.id: check.points for check in lab.settings.checks}
    ledger.answers = lab.answers
    return lab, ledger


def _update_rosters(folder: Folder, ledger: Ledger, given: list[Roster], forgotten: list[Path]) -> list[str]:
    """Returns who is no longer in a roster that was corrected."""
    for file in forgotten:
        rosters.forget(ledger, folder.path_to(file))
    unlisted = []
    for roster in given:
        for who in rosters.remember(ledger, roster):
            unlisted.append(f"{who} ({Path(roster.file).name})")
    return unlisted
