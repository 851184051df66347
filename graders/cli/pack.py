"""`bellmark pack`: checks that a hand-in is complete, and writes its zip."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Annotated

import typer
from typer import Argument, Option

from graders.cli.options import LabName
from graders.cli.start import GIVEN
from graders.config.lab import Lab, find_lab
from graders.destinations import kinds
from graders.destinations.claims import claim_file
from graders.engine.feedback import feedback
from graders.engine.outcomes import Outcomes
from graders.engine.pipeline import Options, grade
from graders.engine.pools import pool
from graders.engine.results import in_one_line
from graders.engine.rule_checks import check_rules
from graders.engine.student import Job
from graders.errors import UserError
from graders.intake import members as member_list
from graders.intake.documents import MOST_DOCUMENT_BYTES, MOST_DOCUMENTS, REPORTS, documents_in
from graders.intake.files import Contents, assemble, is_untouched, lab_starters
from graders.intake.imports import Mentions, has_a_function_with_a_missing_import
from graders.intake.listing import MOST_FILES, File, files_in
from graders.intake.neighbours import source_of
from graders.intake.notebooks.exports import is_export, needs_ipython
from graders.intake.notebooks.finding import notebooks_in
from graders.intake.notebooks.reading import LARGEST_NOTEBOOK, is_notebook, label
from graders.intake.weights import candidates
from graders.interactive.starter_notebook import UNANSWERED
from graders.storage import write_whole, zipped
from graders.submission import Submission
from graders.text.decoding import decoded
from reports.cells import is_from_notebook, passages
from reports.model import Flag, Member

_LONGEST_NAME = 50  # characters; each may take four of the 255 bytes that a file's name has
_MOST_NAMED = 12
_DOUBTS = ("file-left-out", "defined-twice")  # flags that the student can put right
_TRAINING_CHART = "learning-curve.png"  # `train` leaves it in its folder, whatever that is called
_TRAINING_SUFFIXES = (".csv", ".json", ".m", ".png")


def pack(
    lab_name: LabName,
    path: Annotated[Path, Argument(help="Your folder.")] = Path(),
    member: Annotated[
        list[str] | None, Option(metavar="ID[=NAME]", help="Once for each member of your group, yourself included.")
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE.zip", help="The default is beside your folder.")] = None,
    anyway: Annotated[bool, Option("--anyway", help="Write the zip even if something is wrong or missing.")] = False,
) -> None:
    if not pack_folder(lab_name, path, member or [], out, anyway=anyway):
        raise typer.Exit(1)


def pack_folder(lab_name: str, folder: Path, typed_members: list[str], out: Path | None, *, anyway: bool) -> bool:
    """Returns whether it wrote the zip."""
    lab = find_lab(lab_name)
    members = member_list.members_from(typed_members)
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder. Name the one that has {lab.settings.files[0]}.")
    # Beside the folder: within it, `check` would find the code twice.
    out = out or folder.resolve().parent / _zip_name(lab, members)
    claim_file(out, kinds.HAND_IN)
    files = files_in(folder)
    if len(files) > MOST_FILES:
        raise UserError(f"{folder} has more than {MOST_FILES} files. Name the folder that has only this lab's work.")
    notebooks = notebooks_in(files, lab_starters(lab))
    python = [decoded(file.read()) or "" for file in files if file.suffix == ".py" and file.read]
    python += [source_of(file) or "" for one in notebooks.readable for file in (one.as_helper(), *one.written_files())]
    trained = _training_output(files, "".join(python))
    code, problems = _code(lab, [file for file in files if file.path not in trained], python)
    problems += [problem for problem in notebooks.problems if problem not in problems]
    reports = [file for file in documents_in(files) if file.read and _is_report(lab, file)]
    problems += _report_problems(lab, reports)
    for problem in problems:
        print(f"✗ {problem}")
    if problems and not anyway:
        print("Nothing was packed. Put that right, or add --anyway to hand it in as it is.")
        return False

    packed = {file.path: file.read() for file in (*reports, *code) if file.read}
    write_whole(out, zipped(packed | {member_list.FILE: member_list.written(members)}), private=False)
    print(f"Packed: {_listed(list(packed))}")
    if left_out := [file.shown for file in files if file.path not in {*packed, *GIVEN, *trained}]:
        print(f"Left out: {_listed(left_out)}")
    if trained:
        print(f"Left out: what `train` wrote in {_listed(sorted(set(trained.values())))}. Charts go in the report.")
    named = "; ".join(f"{member.id} {member.name}".strip() for member in members)
    print(f"Members: {named}" if members else "No --member was given, so it counts for whoever uploads it.")
    print(f"Hand in {out}")
    return True


def _training_output(files: list[File], code: str) -> dict[str, str]:
    """The path of each file that `train` wrote and no code names, with the folder that it was written to."""
    charts = [PurePosixPath(file.path) for file in files if file.name == _TRAINING_CHART]
    folders = [f"{chart.parent}/" for chart in charts if chart.parent.name]
    return {
        file.path: folder
        for folder in folders
        for file in files
        if file.path.startswith(folder) and file.suffix in _TRAINING_SUFFIXES and file.name not in code
    }


def _code(lab: Lab, files: list[File], python: list[str]) -> tuple[list[File], list[str]]:
    """The sources and data that the grader would take, and what is wrong with them."""
    names = lab.settings.files
    main = [file for file in files if file.path in names or is_notebook(file.name)]
    mentions = Mentions(python)
    # Of a file and its earlier versions, the grader could not tell which is meant.
    usual_flags = assemble(lab, "", Contents(main)).flags
    others = [
        file
        for file in files
        if file not in main
        and file.path not in GIVEN
        and (file.path in mentions or file.suffix != ".py" or not _competes(lab, main, file, usual_flags))
    ]
    submission = assemble(lab, "", Contents([*main, *others]))
    problems = []
    for name in names:
        source = submission.sources.get(name, "")
        is_in_a_notebook = is_from_notebook(source) or is_export(source)
        if name in submission.missing and any(file.path == name or is_notebook(file.name) for file in main):
            problems.append(submission.missing[name])
        elif all(file.path != name for file in main) and not is_in_a_notebook:
            problems.append(f"{name} is missing. It has to be in this very folder, under that name.")
    problems += [submission.missing[name] for name in lab.settings.weights if name in submission.missing]
    problems += [flag.evidence for flag in submission.flags if flag.id in _DOUBTS]
    problems += [
        f"{note.text.removesuffix(' The first was graded.')} Keep only the one that should be graded."
        for note in submission.notes
        if note.id == "files.several"
    ]
    if not submission.missing:
        problems += _loading_problems(lab, submission)
    if all(name in submission.sources and is_untouched(lab, name, submission.sources[name]) for name in names):
        problems.append(f"{' and '.join(names)}: this is the starter, unchanged. Is it the right folder?")
    taken = {*submission.sources, *submission.data, *_exports_in(submission, others)}
    taken |= {file.path for name in lab.settings.weights for file in candidates(name, files)[:1]}
    return [*main, *(file for file in others if file.path in taken)], list(dict.fromkeys(problems))


def _competes(lab: Lab, main: list[File], file: File, usual_flags: list[Flag]) -> bool:
    return assemble(lab, "", Contents([*main, file])).flags != usual_flags


def _exports_in(submission: Submission, files: list[File]) -> Iterator[str]:
    """The paths of the exported notebooks that its code came from, whatever the lab calls them."""
    sources = submission.sources
    origins = {passage.origin.file for name, text in sources.items() for passage in passages(name, text)}
    for file in (file for file in files if file.suffix == ".py"):
        text = source_of(file) or ""
        if (needs_ipython(text) or is_export(text)) and (label(file) in origins or text in sources.values()):
            yield file.path


def _is_report(lab: Lab, file: File) -> bool:
    """A notebook is one, unless it is the starter's and has no answer yet."""
    if not is_notebook(file.name):
        return file.suffix in REPORTS
    return (file.content(LARGEST_NOTEBOOK) or b"").count(UNANSWERED.encode()) < max(1, len(lab.settings.questions))


def _loading_problems(lab: Lab, submission: Submission) -> list[str]:
    """What would keep grading from running the code. The grader's own steps decide, so that the two agree."""
    job = Job(lab, submission, "none")
    with pool("none", 1) as executor:
        loaded = check_rules(job, Outcomes(), [])
        result = feedback(submission, loaded, assessed={}, shown=[]).result
        # Whether these matter shows only when the graded functions are called.
        has_failed_statement = any(note.id == "code.needed-statement" for note in result.notes)
        if has_failed_statement or has_a_function_with_a_missing_import(submission.sources):
            result = grade(job, executor, Options(effort="public", figures=False)).result
    problems = [flag.evidence for flag in result.flag_evidence if flag.id in ("not-loaded", "grader-error")]
    problems += [note.text for note in result.notes if note.id == "code.outside-file"]
    findings = [finding for check in result.checks for finding in check.findings]
    return problems or [in_one_line(finding) for finding in findings if finding.mistake == "code.import"]


def _report_problems(lab: Lab, reports: list[File]) -> Iterator[str]:
    if lab.settings.questions and lab.policy.written_share != 0 and not reports:
        yield "There is no written report. Answer the handout's questions in a PDF in the folder, or in your notebook."
    if len(reports) > MOST_DOCUMENTS or sum(file.size for file in reports) > MOST_DOCUMENT_BYTES:
        yield f"Staff get at most {MOST_DOCUMENTS} documents, of {MOST_DOCUMENT_BYTES >> 20} MB in all. Remove some."
        return
    for file in reports:
        if not file.size:
            yield f"{file.shown} is empty. Export it again."
        elif file.suffix == ".pdf" and b"%PDF-" not in (file.content(file.size) or b"")[:1024]:
            yield f"{file.shown} is not a PDF. Renaming a file does not convert it: export it as PDF."


def _zip_name(lab: Lab, members: list[Member]) -> str:
    """Without underscores, by which a platform's download is recognised."""
    ids = "+".join(re.sub(r"[\W_]+", "-", member.id).strip("-") for member in members)
    return f"{lab.name}-{ids[:_LONGEST_NAME] or 'hand-in'}.zip"


def _listed(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    listed = ", ".join(names[:_MOST_NAMED])
    return f"{listed}, and {more} more" if more > 0 else listed
