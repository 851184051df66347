"""`bellmark calibrate`."""

import secrets
from functools import partial
from pathlib import Path
from typing import Annotated

import msgspec
from typer import Option

from graders.calibration import spread, thresholds, verdicts
from graders.calibration.bench import Bench
from graders.calibration.variants import REFERENCE, variants
from graders.cli.options import Jobs, LabName
from graders.config.lab import Lab, find_lab
from graders.destinations import kinds
from graders.destinations.claims import claim_folder
from graders.engine.pools import cores, pool
from graders.errors import UserError, unknown
from graders.intake.folders import find_submissions
from graders.interactive.terminal import console, progress_bar
from graders.sandbox.host import isolation
from graders.storage import write_whole
from graders.submission import Submission
from reports.calibration import Calibration, Proposal, Sample
from reports.calibration_verdict import verdict_on
from reports.model import FORMAT
from reports.pages import render

_PARTS = ("thresholds", "variants", "reference", "spread")
_MOST_RUNS_FOR_THRESHOLDS = 32


def calibrate(
    lab_name: LabName,
    *,
    out: Annotated[Path | None, Option(metavar="DIR", help="The default is calibration-LAB.")] = None,
    only: Annotated[
        list[str] | None,
        Option(metavar="PART", help="thresholds, variants, reference or spread. The rest stays as it is in DIR."),
    ] = None,
    seeds: Annotated[int, Option(min=1, help="Course seeds on which the reference is graded.")] = 200,
    runs: Annotated[int, Option(min=8, help="Training runs from which a sample's spread is worked out.")] = 256,
    reuse: Annotated[
        bool, Option("--reuse", help="Take those runs from DIR, as after a change to a check's run plan.")
    ] = False,
    jobs: Jobs = None,
) -> None:
    lab = find_lab(lab_name)
    jobs = jobs or cores()
    method = isolation.strongest()
    parts = only or _PARTS
    if strange := [part for part in parts if part not in _PARTS]:
        raise unknown("part", strange[0], _PARTS)
    out = out or Path(f"calibration-{lab.name}")
    claim_folder(out, kinds.CALIBRATION)
    calibration = _stored(lab, out / "calibration.json")
    calibration.has_learning_checks = any(check.learning for check in lab.settings.checks)
    with pool(method, jobs) as executor, progress_bar() as progress:
        bar = progress.add_task("")

        def show_progress(done: int, total: int) -> None:
            progress.update(bar, completed=done, total=total)

        bench = Bench(lab, method, executor, jobs, on_progress=show_progress)
        for part in parts:
            progress.reset(bar, description=part.capitalize())
            if part == "thresholds":
                count = min(runs, _MOST_RUNS_FOR_THRESHOLDS)
                calibration.proposals = thresholds.proposals(bench, count, secrets.token_hex(16))
                for proposal in calibration.proposals:  # at once: the other parts take much longer
                    if proposal.proposed:
                        console.print(_to_paste(lab, proposal), soft_wrap=True)
            elif part == "variants":
                calibration.wrong = bench.each(partial(verdicts.on_wrong, bench), variants(lab, "wrong"))
                calibration.correct = bench.each(partial(verdicts.on_correct, bench), variants(lab, "correct"))
            elif part == "reference":
                calibration.reference = verdicts.on_reference(bench, seeds)
            else:
                _measure_spread(bench, calibration, runs, reuse=reuse)
            write_whole(out / "calibration.json", msgspec.json.encode(calibration))
            verdict = verdict_on(calibration)
            shown = {"calibration": calibration, "outcome": verdict, "for_course": _is_for_course(lab)}
            write_whole(out / "index.html", render("calibration.html", title=lab.settings.title, **shown))
    for line in verdict.lines():
        console.print(line, soft_wrap=True)
    for label, text in calibration.headlines():
        console.print(f"{label}: {text}", soft_wrap=True)
    if kept := [part for part in _PARTS if part not in parts and _has(calibration, part)]:
        earlier = f"From an earlier run, and not measured again: {', '.join(kept)}."
        console.print(f"{earlier} If the lab has changed since, what is said of those is out of date.", soft_wrap=True)
    console.print(f"The page is {out / 'index.html'}", soft_wrap=True)


def _has(calibration: Calibration, part: str) -> bool:
    results = {
        "thresholds": calibration.proposals,
        "variants": calibration.wrong or calibration.correct,
        "reference": calibration.reference,
        "spread": calibration.samples,
    }
    return bool(results[part])


def _is_for_course(lab: Lab) -> bool:
    """Whether new thresholds belong in a course file, and not in the lab's own lab.yaml."""
    return lab.is_built_in or lab.course is not None


def _to_paste(lab: Lab, proposal: Proposal) -> str:
    if _is_for_course(lab):
        return f"# In the course file:\n{proposal.course_yaml()}"
    return f"# For {proposal.check}, in lab.yaml:\n{proposal.yaml()}"


def _measure_spread(bench: Bench, calibration: Calibration, runs: int, *, reuse: bool) -> None:
    known = {sample.name: sample for sample in calibration.samples if reuse}

    def measure(sample: tuple[str, Submission]) -> Sample:
        kind, submission = sample
        return known.get(submission.id) or spread.train(bench, submission, kind, runs)

    calibration.samples = bench.each(measure, _samples(bench.lab))
    for sample in calibration.samples:
        spread.work_out(bench, sample)
    calibration.pairs, calibration.misranked = spread.misranked(calibration.samples)


def _samples(lab: Lab) -> list[tuple[str, Submission]]:
    examples = find_submissions(lab, lab.material("examples")) if lab.material("examples").is_dir() else []
    samples = [
        *(("design", variant.submission(lab)) for variant in variants(lab, "designs")),
        *(("example", entry.read()) for entry in examples),
        *(("luck", variant.submission(lab)) for variant in variants(lab, "luck")),
    ]
    return samples or [("design", REFERENCE.submission(lab))]


def _stored(lab: Lab, file: Path) -> Calibration:
    if not file.exists():
        return Calibration(FORMAT, lab.name)
    try:
        stored = msgspec.json.decode(file.read_bytes(), type=Calibration)
    except msgspec.DecodeError as error:
        raise UserError(f"{file} is damaged ({error}). Delete its folder, or choose another --out.") from None
    if stored.lab != lab.name:
        raise UserError(f"{file} is about the lab {stored.lab}. Choose another --out.")
    return stored
