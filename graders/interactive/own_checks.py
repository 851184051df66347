"""Runs the checks on a student's own code, and prints what they find."""

import gc
from pathlib import Path

from graders.config.installed_kits import require_same_edition
from graders.config.lab import Lab
from graders.destinations import kinds
from graders.destinations.claims import claim_file
from graders.engine.pipeline import Options, grade
from graders.engine.pools import cores, pool
from graders.engine.student import Job
from graders.errors import UserError
from graders.intake.folders import read_submission
from graders.interactive.terminal import console, print_check, print_indented, print_remark, progress_bar
from graders.storage import write_whole
from graders.submission import Submission
from reports.model import Feedback, Note
from reports.text import certainty_text

_MOST_JOBS = 4  # as many as there are public runs


def check_own_code(lab: Lab, path: Path, options: Options) -> Feedback:
    require_same_edition(lab.folder, path)
    return check_submission(lab, read_submission(lab, path, path.resolve().name), options)


def check_submission(lab: Lab, submission: Submission, options: Options) -> Feedback:
    job = Job(lab, submission, "none")
    lab.module("checks")
    gc.freeze()  # Hypothesis starts with a search for garbage, which need not cover the imported modules
    with pool("none", min(cores(), _MOST_JOBS)) as executor:
        feedback = grade(job, executor, options)
    if withheld := _what_is_withheld(lab):
        feedback.result.notes.append(Note("staff-only", withheld))
    return feedback


def runnable(lab: Lab, id: str) -> str:
    if lab.check(id).dropped:
        raise UserError(f"This course does not grade {id}.")
    lab.code_of(id)
    return id


def _what_is_withheld(lab: Lab) -> str:
    """A sentence on the points that this kit cannot tell. Empty if there are none."""
    withheld = lab.settings.withheld
    if not withheld:
        return ""
    each = ", ".join(f"{check.id} ({check.points:g})" for check in withheld)
    total = sum(check.points for check in withheld)
    return f"This cannot tell whether you earn the other {total:g} points, which only the staff can check: {each}."


def check_and_print(lab: Lab, path: Path, only: list[str], page: Path | None) -> bool:
    """Returns whether everything passed."""
    if page:
        claim_file(page, kinds.FEEDBACK_PAGE)
    with progress_bar() as progress:
        bar = progress.add_task("Training", visible=False)

        def show_runs(done: int, planned: int) -> None:
            progress.update(bar, completed=done, total=planned, visible=done < planned)

        options = Options(
            effort="public",
            only=[runnable(lab, id) for id in only],
            figures=bool(page),
            on_check=print_check,
            on_runs=show_runs,
        )
        feedback = check_own_code(lab, path, options)
    result = feedback.result
    for note in result.notes:
        print_remark(note)
    for flag in result.flag_evidence:
        if flag.id in ("grader-error", "inspection-failed"):
            print_indented(flag.evidence)
    if result.printed:
        console.print("On the grader's made-up inputs, your code printed:", style="dim")
        print_indented("\n".join(list(dict.fromkeys(result.printed.splitlines()))[:8]))
    score = f"Score: {result.score:g} / {result.max_score:g}. {certainty_text(result)}"
    console.print(score.strip(), style="bold", soft_wrap=True)
    if page:
        from reports.pages import student_page

        write_whole(page, student_page(lab.settings.title, feedback), private=False)
        console.print(f"The page is {page}", soft_wrap=True)
    return all(check.status == "passed" for check in result.checks)
