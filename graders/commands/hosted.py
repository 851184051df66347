"""`bellmark hosted`."""

import multiprocessing
import sys
import time
from collections.abc import Callable
from pathlib import Path

import msgspec
import psutil

from graders import seeds
from graders.destinations import kinds
from graders.destinations.claims import claim_file
from graders.errors import UserError, unknown
from graders.grading.pools import cores, pool
from graders.grading.work import Job
from graders.hosted.results import HOSTS
from graders.hosted.stages import grade_in_stages, not_started
from graders.intake.folders import read_submission
from graders.lab import Lab, find_lab
from graders.sandbox import isolation
from graders.sandbox.launchers import Method
from graders.storage import write_whole
from reports.model import SubmissionResult

_MOST_JOBS = 2  # a container sees all of its host's cores, and may use few


def hosted(
    lab_name: str, path: Path, *, host: str, out: Path, deadline: float, seed_from: Path, jobs: int | None
) -> None:
    began, host = psutil.Process().create_time(), host.lower()
    if host not in HOSTS:
        raise unknown("hosted grader", host, HOSTS)
    claim_file(out, kinds.HOSTED_RESULT)
    lab, secret, method = find_lab(lab_name), seeds.kept_secret(seed_from), isolation.strongest()

    def report(result: SubmissionResult) -> None:
        write_whole(out, msgspec.json.encode(HOSTS[host](result, isolation.DESCRIPTIONS[method])), private=False)

    report(not_started(lab))
    nothing_yet = out.read_bytes()
    protected = isolation.protected_paths(lab, path, seed_from / seeds.FILE)
    # In a process of its own, which can be ended at any point; the processes that it starts end with it.
    grader = multiprocessing.get_context("fork").Process(
        target=_grade, args=(lab, path, method, protected, secret, jobs or min(cores(), _MOST_JOBS), report)
    )
    grader.start()
    grader.join(max(0, began + deadline - time.time()))
    if grader.is_alive():
        grader.kill()
        grader.join()
        print(f"The deadline came, so {out} has the results so far.")
    elif grader.exitcode and out.read_bytes() == nothing_yet:
        out.unlink()  # so that the host reports a broken grader, not a score of 0
        raise UserError("The grader failed, and wrote no result.")
    else:
        print(f"The grader stopped early, so {out} has the results so far." if grader.exitcode else f"Wrote {out}")


def _grade(
    lab: Lab,
    path: Path,
    method: Method,
    protected: list[str],
    secret: str,
    jobs: int,
    report: Callable[[SubmissionResult], None],
) -> None:
    try:
        job = Job(lab.address, read_submission(lab, path, "submission"), method, protected)
        with pool(method, jobs) as executor:
            grade_in_stages(job, executor, secret, report)
    except UserError as error:
        sys.exit(f"Error: {error}")
