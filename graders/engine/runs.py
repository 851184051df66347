"""Hands out the training runs of one learning check, and remembers them."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future

from graders.engine import tasks
from graders.engine.experiment import Controls, Run
from graders.engine.seeds import run_seed
from graders.engine.student import Job, Substitutions
from graders.engine.tasks import Outcome
from reports.model import Finding


def is_permuted(number: int) -> bool:
    """Runs are numbered from 0. In every second one, the actions mean something else: see control.py."""
    return number % 2 == 1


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
        self.lab = job.lab
        self.check = self.lab.check(check)
        assert self.check.learning
        self.learning = self.check.learning
        self.controls: Controls = self.lab.code_of(check).controls
        self.outcomes: list[Outcome] = []
        self.job = job
        self._secret = secret
        self.pool = pool
        self.on_progress = progress
        self._trained_by: str = self.lab.code_of(check).trained_by or check
        self._started: dict[object, Future[Outcome]] = earlier._started if earlier else {}

    def train(self, numbers: Sequence[int], substitutions: Substitutions) -> list[Outcome]:
        """The runs with these numbers. A run has the same seed for every student."""
        futures = [self._start(tasks.train, self._trained_by, substitutions, number) for number in numbers]
        outcomes = []
        for future in futures:
            outcomes.append(self._collect(future))
            self.on_progress(len(outcomes), len(numbers))
        return outcomes

    def runs(self, numbers: Sequence[int], substitutions: Substitutions) -> list[Run]:
        return [self.run_of(outcome) for outcome in self.train(numbers, substitutions)]

    def points(self, numbers: Sequence[int], substitutions: Substitutions) -> list[float]:
        return self.points_of(self.runs(numbers, substitutions))

    def points_of(self, runs: Sequence[Run]) -> list[float]:
        return [self.check.points * self.learning.share(run.value) for run in runs]

    def without_experience(self, numbers: Sequence[int], substitutions: Substitutions, limit: int) -> list[Run]:
        """Control runs, which learn nothing. Checks that share their training share these too."""
        futures = [self._start(tasks.without_experience, self._trained_by, substitutions, n, limit) for n in numbers]
        return [self.run_of(self._collect(future)) for future in futures]

    def inspect(self, number: int, substitutions: Substitutions, *, struggling: bool) -> Outcome:
        return self._start(tasks.inspect, self.check.id, substitutions, number, struggling).result()

    def seed(self, *labels: object) -> int:
        return run_seed(self._secret, self.lab.name, self._trained_by, *labels)

    def run_of(self, outcome: Outcome) -> Run:
        """A run that failed before it had any value stands at the lowest threshold."""
        if outcome.run:
            return outcome.run.others.get(self.check.id, outcome.run)
        fault = next((item for item in outcome.evidence if isinstance(item, Finding)), None)
        return Run(self.learning.no_marks, fault=fault)

    def _start(
        self, task: Callable[..., Outcome], check: str, substitutions: Substitutions, number: int, *more: object
    ) -> Future[Outcome]:
        key = task, check, tuple(substitutions.substitutes), number, more
        if key not in self._started:
            seed = self.seed(number)
            self._started[key] = self.pool.submit(
                task, self.job, check, substitutions, seed, is_permuted(number), *more
            )
        return self._started[key]

    def _collect(self, future: Future[Outcome]) -> Outcome:
        outcome = future.result().checked()
        if outcome.events or not self.outcomes:
            self.outcomes.append(outcome)
        return outcome
