"""Runs the checks on a student's own code, and prints what they find."""

import gc
from pathlib import Path

from graders.config.lab import Lab
from graders.destinations import kinds
from graders.destinations.claims import claim_file
from graders.engine.pipeline import Options, grade
from graders.engine.pools import cores, pool
from graders.engine.student import Job
from graders.intake.folders import read_submission
from graders.interactive.terminal import console, print_check, print_indented, print_remark, progress_bar
from graders.storage import write_whole
from reports.model import Feedback, SubmissionResult

_MOST_JOBS = 4  # as many as there are public runs


def check_own_code(lab: Lab, path: Path, options: Options) -> Feedback:
    job = Job(lab, read_submission(lab, path, path.resolve().name), "none")
    lab.module("checks")
    gc.freeze()  # Hypothesis starts with a search for garbage, which need not cover the imported modules
    with pool("none", min(cores(), _MOST_JOBS)) as executor:
        return grade(job, executor, options)


def _certainty(result: SubmissionResult) -> str:
    measures = [check.measure for check in result.checks if check.measure]
    if any(measure.trained_on == "code" for measure in measures):
        return " Learning points are an estimate: grading uses more runs."
    return " Grading trains in the same way, on other seeds, so expect nearly the same." if measures else ""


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
            only=[lab.check(id).id for id in only],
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
    console.print(f"Score: {result.score:g} / {result.max_score:g}.{_certainty(result)}", style="bold", soft_wrap=True)
    if page:
        from reports.pages import student_page

        write_whole(page, student_page(lab.settings.title, feedback), private=False)
        console.print(f"The page is {page}", soft_wrap=True)
    return all(check.status == "passed" for check in result.checks)
