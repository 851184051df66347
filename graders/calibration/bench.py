"""What the parts of a calibration share: a lab, a pool, and the real pipeline."""

import secrets
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TypeVar

from graders.config.lab import Lab
from graders.engine import pipeline
from graders.engine.learning import Effort
from graders.engine.pools import in_parallel
from graders.engine.student import Job
from graders.errors import UserError
from graders.sandbox.host.launchers import Method
from graders.submission import Submission
from reports.model import SubmissionResult

T = TypeVar("T")
R = TypeVar("R")


@dataclass
class Bench:
    lab: Lab
    method: Method
    pool: Executor
    jobs: int
    on_progress: Callable[[int, int], None] = lambda done, total: None

    def job(self, submission: Submission) -> Job:
        return Job(self.lab, submission, self.method)

    def grade(
        self, submission: Submission, effort: Effort, only: Collection[str] = (), secret: str = ""
    ) -> SubmissionResult:
        """On a newly drawn course seed, unless one is given."""
        options = pipeline.Options(secret or secrets.token_hex(16), effort, only, figures=False, advice=False)
        result = pipeline.grade(self.job(submission), self.pool, options).result
        for flag in result.flag_evidence:
            if flag.id in ("grader-error", "inspection-failed"):
                raise UserError(f"The grader failed on '{submission.id}'. {flag.evidence}")
        return result

    def each(self, measure: Callable[[T], R], items: Iterable[T]) -> list[R]:
        """Measure the items side by side, and return the results in their order."""
        numbered = list(enumerate(items))
        results = {}
        for index, result in in_parallel(lambda pair: (pair[0], measure(pair[1])), numbered, self.jobs):
            results[index] = result
            self.on_progress(len(results), len(numbered))
        return [results[index] for index, _ in numbered]
