"""`bellmark hosted`."""

import multiprocessing
import sys
import time
from pathlib import Path
from typing import Annotated

import msgspec
import psutil
from typer import Argument, Option

from graders.cli.options import LabName
from graders.config.lab import Lab, find_lab
from graders.config.libraries import installed
from graders.destinations import kinds
from graders.destinations.claims import claim_file
from graders.distribution.hosted.container import default_jobs
from graders.distribution.hosted.results import HOSTS
from graders.distribution.hosted.stages import grade_in_stages, not_started
from graders.engine import seeds
from graders.engine.pools import pool
from graders.engine.student import Job
from graders.errors import UserError, shortages_named, unknown
from graders.intake.folders import read_submission
from graders.sandbox.host import isolation
from graders.sandbox.host.launchers import Method
from graders.storage import write_whole
from reports.model import Flag, SubmissionResult


class _Reporter:
    """Hands each better result to the host."""

    def __init__(self, host: str, out: Path, method: Method) -> None:
        self.host = host
        self.out = out
        self.method = method
        self.latest: SubmissionResult
        self._printed: set[Flag] = set()

    def report(self, result: SubmissionResult) -> None:
        self.latest = result
        content = HOSTS[self.host](result, isolation.DESCRIPTIONS[self.method])
        write_whole(self.out, msgspec.json.encode(content), private=False)  # the host may read it as another user
        if self.host == "gradescope":  # where only staff see what is printed
            for flag in result.flag_evidence:
                if flag not in self._printed:
                    self._printed.add(flag)
                    print(f"Flag {flag.id}: {flag.evidence}", flush=True)


def hosted(
    lab_name: LabName,
    path: Annotated[Path, Argument(help="One submission.", show_default=False)],
    *,
    host: Annotated[str, Option("--for", metavar="HOST", help="gradescope or prairielearn.", show_default=False)],
    out: Annotated[Path, Option(metavar="FILE", help="The host's results.json.", show_default=False)],
    deadline: Annotated[
        float, Option(min=0, metavar="SECONDS", help="Then the results so far stand.", show_default=False)
    ],
    seed_from: Annotated[Path, Option(metavar="DIR", help="The folder with the course's .seed.", show_default=False)],
    jobs: Annotated[int | None, Option(min=1, help="How many cores to use. The default is at most 2.")] = None,
) -> None:
    began = psutil.Process().create_time()
    host = host.lower()
    if host not in HOSTS:
        raise unknown("hosted grader", host, HOSTS)
    claim_file(out, kinds.HOSTED_RESULT)
    lab = find_lab(lab_name)
    installed(lab)  # without a library there must be no result, not even a provisional 0
    secret = seeds.kept_secret(seed_from)
    reporter = _Reporter(host, out, isolation.strongest())
    protected = isolation.protected_paths(lab, path, seed_from / seeds.FILE)
    jobs = jobs or default_jobs(lab.settings)

    reporter.report(not_started(lab))
    nothing_yet = out.read_bytes()
    # In a process of its own, which can be ended at any point; the processes that it starts end with it.
    grader = multiprocessing.get_context("fork").Process(
        target=_grade, args=(lab, path, protected, secret, jobs, reporter)
    )
    try:
        grader.start()
    except OSError:
        out.unlink()
        raise
    grader.join(max(0, began + deadline - time.time()))
    if grader.is_alive():
        grader.kill()
        grader.join()
        print(f"The deadline came, so {out} has the results so far.")
    elif not grader.exitcode:
        print(f"Wrote {out}")
    elif out.read_bytes() == nothing_yet:
        out.unlink()  # so that the host reports a broken grader, not a score of 0
        raise UserError("The grader failed, and wrote no result.")
    else:
        print(f"The grader stopped early, so {out} has the results so far.")


def _grade(lab: Lab, path: Path, protected: list[str], secret: str, jobs: int, reporter: _Reporter) -> None:
    try:
        job = Job(lab, read_submission(lab, path, "submission"), reporter.method, protected)
        with shortages_named(), pool(job.method, jobs) as executor:
            grade_in_stages(job, executor, secret, reporter.report)
        result = reporter.latest
        if all(check.status == "error" for check in result.checks):
            reporter.report(not_started(lab))
            raise UserError(next(flag.evidence for flag in result.flag_evidence if flag.id == "grader-error"))
    except UserError as error:
        sys.exit(f"Error: {error}")
