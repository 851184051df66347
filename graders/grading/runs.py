"""Hands out the training runs of one learning check, and remembers them."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

from graders.grading import tasks
from graders.grading.experiment import Run
from graders.grading.tasks import Outcome
from graders.grading.work import Job, Standing
from graders.lab import find_lab
from graders.seeds import run_seed
from reports.model import Finding


class Trainer:
    def __init__(
        self,
        job: Job,
        check: str,
        secret: str,
        pool: Executor,
        progress: Callable[[int, int], None],
        earlier: "Trainer | None" = None,
    ) -> None:
        """`earlier` is the trainer of the check that this one is `trained_by`. Its runs are not made again."""
        self.lab = find_lab(job.lab)
        self.check = self.lab.check(check)
        assert self.check.learning
        self.learning = self.check.learning
        self.outcomes: list[Outcome] = []
        self.job, self._secret, self._pool, self._progress = job, secret, pool, progress
        self._trained_by: str = self.lab.code_of(check).trained_by or check
        self._started: dict[tuple[int, bool, tuple[str, ...]], Future[Outcome]] = earlier._started if earlier else {}

    def train(self, count: int, standing: Standing, *, permuted: bool = False) -> list[Outcome]:
        """The first `count` runs. Run i has the same seed for every student, permuted or not."""
        keys = [(index, permuted, tuple(standing.substitutes)) for index in range(count)]
        for key in keys:
            if key not in self._started:
                self._started[key] = self._pool.submit(
                    tasks.train, self.job, self._trained_by, standing, self._seed(key[0]), permuted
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

    def _seed(self, label: object) -> int:
        return run_seed(self._secret, self.lab.name, self._trained_by, label)

    def _submit(self, task: Callable[..., Outcome], *arguments: Any) -> Future[Outcome]:
        return self._pool.submit(task, self.job, self.check.id, *arguments)

    def _collect(self, future: Future[Outcome]) -> Outcome:
        outcome = future.result().checked()
        if outcome.events or not self.outcomes:
            self.outcomes.append(outcome)
        return outcome
