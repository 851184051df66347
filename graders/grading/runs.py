"""Hands out the training runs of one learning check, and remembers them."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any
from weakref import WeakKeyDictionary

from graders.grading import tasks
from graders.grading.experiment import Run
from graders.grading.tasks import Outcome
from graders.grading.work import Job, Standing
from graders.lab import find_lab
from graders.seeds import run_seed
from reports.model import Finding

_Started = dict[tuple[int, bool, tuple[str, ...]], Future[Outcome]]

# Runs that a later check will measure too. An entry holds on to its job, so that the job's id stays its own.
_handed_on: WeakKeyDictionary[Executor, dict[tuple[int, str, str], tuple[Job, _Started]]] = WeakKeyDictionary()


class GraderError(Exception):
    """Bellmark or the lab failed. It is never the student's loss."""


class Trainer:
    def __init__(self, job: Job, check: str, secret: str, pool: Executor, progress: Callable[[int, int], None]) -> None:
        self.lab = find_lab(job.lab)
        self.check = self.lab.check(check)
        assert self.check.learning
        self.learning = self.check.learning
        self.outcomes: list[Outcome] = []
        self._job, self._secret, self._pool, self._progress = job, secret, pool, progress
        self._trained_by: str = self.lab.code_of(check).trained_by or check
        self._started = self._shared_runs()

    def train(self, count: int, standing: Standing, *, permuted: bool = False) -> list[Outcome]:
        """The first `count` runs. Run i has the same seed for every student, permuted or not."""
        keys = [(index, permuted, tuple(standing.substitutes)) for index in range(count)]
        for key in keys:
            if key not in self._started:
                self._started[key] = self._pool.submit(
                    tasks.train, self._job, self._trained_by, standing, self._seed(key[0]), permuted
                )
        outcomes = []
        for key in keys:
            outcomes.append(self._collect(self._started[key]))
            self._progress(len(outcomes), count)
        return outcomes

    def runs(self, count: int, standing: Standing, *, permuted: bool = False) -> list[Run]:
        return list(map(self.run_of, self.train(count, standing, permuted=permuted)))

    def untrained(self, index: int) -> Run:
        return self.run_of(self._collect(self._submit(tasks.untrained, self._seed(f"untrained {index}"))))

    def inspect(self, index: int, standing: Standing, *, struggling: bool) -> Outcome:
        return self._submit(tasks.inspect, standing, self._seed(index), struggling).result()

    def run_of(self, outcome: Outcome) -> Run:
        """A run that failed before it had any value stands at the lowest threshold."""
        fault = next((item for item in outcome.evidence if isinstance(item, Finding)), None)
        if outcome.run:
            return outcome.run.others.get(self.check.id, outcome.run)
        return Run(self.learning.thresholds[0].value, fault=fault)

    def _shared_runs(self) -> _Started:
        """The last of the checks that share a training takes its runs away, so that they do not pile up."""
        sharing = [
            check.id
            for check in self.lab.settings.checks
            if check.learning and self._trained_by in (check.id, self.lab.code_of(check.id).trained_by)
        ]
        waiting, key = _handed_on.setdefault(self._pool, {}), (id(self._job), self._secret, self._trained_by)
        take = waiting.pop if self.check.id == sharing[-1] else waiting.setdefault
        return take(key, (self._job, {}))[1]

    def _seed(self, label: object) -> int:
        return run_seed(self._secret, self.lab.name, self._trained_by, label)

    def _submit(self, task: Callable[..., Outcome], *arguments: Any) -> Future[Outcome]:
        return self._pool.submit(task, self._job, self.check.id, *arguments)

    def _collect(self, future: Future[Outcome]) -> Outcome:
        outcome = future.result()
        if outcome.ending == "error":
            raise GraderError(outcome.reason)
        if outcome.events or not self.outcomes:
            self.outcomes.append(outcome)
        return outcome
