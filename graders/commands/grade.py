"""`bellmark grade`."""

from concurrent.futures import Executor
from pathlib import Path

import msgspec

from graders import seeds
from graders.commands.terminal import console, progress_bar
from graders.errors import UserError
from graders.grading import pipeline
from graders.grading.pools import cores, in_parallel, pool
from graders.grading.work import Job
from graders.intake.folders import Entry, find_submissions
from graders.lab import COURSE, PACKAGE, Lab, find_lab
from graders.sandbox import isolation
from graders.sandbox.launchers import Method
from graders.storage import write_whole
from reports.model import FORMAT, ClassResult, SubmissionResult
from reports.pages import class_page, page_path, student_page


def grade(
    lab_name: str, path: Path, out: Path, *, seed: int | None, jobs: int | None, settle: bool, trusted: bool
) -> None:
    lab, jobs = find_lab(lab_name), jobs or cores()
    entries = find_submissions(lab, path, skip=out.resolve())
    method: Method = "none" if trusted else isolation.strongest()
    previous = _previous_results(lab, out)
    out.mkdir(parents=True, exist_ok=True, mode=0o700)
    options = pipeline.Options(seeds.course_secret(out, seed), "settle" if settle else "normal")
    protected = protected_paths(lab, path, out)
    kept = {result.id: result for result in previous if settle and "unsettled" not in result.flags}

    def result_of(entry: Entry, executor: Executor) -> SubmissionResult:
        if entry.id in kept:
            return kept[entry.id]
        feedback = pipeline.grade(Job(lab.address, entry.read(), method, protected), executor, options)
        feedback.result.page = page_path(entry.id)
        write_whole(out / feedback.result.page, student_page(lab.settings.title, feedback))
        return feedback.result

    results = []
    with pool(method, jobs) as executor, progress_bar() as progress:
        bar = progress.add_task("Grading", total=len(entries))
        for result in in_parallel(lambda entry: result_of(entry, executor), entries, jobs):
            flags = f"  flagged: {', '.join(result.flags)}" if result.flags else ""
            console.print(f"{result.score:5g}  {result.id}{flags}", soft_wrap=True)
            progress.advance(bar)
            results.append(result)

    results.sort(key=lambda result: result.id)
    whole = ClassResult(FORMAT, lab.name, lab.settings.title, isolation.DESCRIPTIONS[method], results)
    write_whole(out / "results.json", msgspec.json.format(msgspec.json.encode(whole)))
    write_whole(out / "index.html", class_page(whole))
    console.print(f"Graded {len(results)}. The class page is {out / 'index.html'}", soft_wrap=True)


def protected_paths(lab: Lab, *others: Path) -> list[str]:
    """What student code must be unable to read."""
    paths = [
        lab.material("reference"),
        lab.material("examples"),
        lab.folder,
        PACKAGE / "rules",
        COURSE / ".git",
        *others,
    ]
    return [str(path.resolve()) for path in paths]


def _previous_results(lab: Lab, out: Path) -> list[SubmissionResult]:
    file = out / "results.json"
    if not file.exists():
        return []
    try:
        previous = msgspec.json.decode(file.read_bytes(), type=ClassResult)
    except msgspec.DecodeError as error:
        raise UserError(f"{file} is not a result file of Bellmark's ({error}). Choose another --out.") from None
    if previous.lab != lab.name:
        raise UserError(f"{out} holds results of the lab {previous.lab}. Choose another --out.")
    return previous.submissions
