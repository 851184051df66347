"""Hands out the runs of a design's twin, and remembers them."""

from collections.abc import Sequence

from graders.engine import twin_tasks
from graders.engine.experiment import Run
from graders.engine.runs import Trainer, is_permuted
from graders.engine.student import Substitutions
from graders.engine.twin_tasks import Wanted
from graders.twin.design import Design, Refused

_RUNS_WITH_CURVES = 64  # enough for the chart


class TwinTrainer:
    """Making one raises Refused if the twin cannot stand in for the code. So does any run that leaves what is known."""

    def __init__(self, trainer: Trainer, substitutions: Substitutions) -> None:
        self.trainer = trainer
        self.twin = twin_tasks.twin_of(trainer.job, trainer.check.id)
        confirmation = trainer.pool.submit(
            twin_tasks.confirm, trainer.job, trainer.check.id, substitutions, trainer.seed("confirmation")
        ).result()
        if not (confirmation.design and confirmation.real_run):
            raise Refused(confirmation.refusal)
        self.design = confirmation.design
        self.real_run = confirmation.real_run
        self._runs: dict[int, Run] = {}

    def runs(self, numbers: Sequence[int], *, with_curves: bool = False) -> list[Run]:
        """The runs with these numbers. A run has the same seed for every student, however runs are batched."""
        new = [number for number in numbers if number not in self._runs]
        wanted = [
            Wanted(self.trainer.seed(number), is_permuted(number), with_curves or number < _RUNS_WITH_CURVES)
            for number in new
        ]
        [runs] = self._make([self.design], wanted)
        if isinstance(runs, Refused):
            raise runs
        self._runs.update(zip(new, runs, strict=True))
        return [self._runs[number] for number in numbers]

    def trials(self, designs: Sequence[Design], series: str, numbers: Sequence[int]) -> list[list[Run] | Refused]:
        """Runs of other designs, all on the same seeds. No two series share a seed, nor any with the scored runs."""
        return self._make(designs, [Wanted(self.trainer.seed(series, n), is_permuted(n)) for n in numbers])

    def _make(self, designs: Sequence[Design], wanted: list[Wanted]) -> list[list[Run] | Refused]:
        trainer = self.trainer
        size = self.twin.runs_per_task
        batches = [wanted[start : start + size] for start in range(0, len(wanted), size)]
        started = [
            [trainer.pool.submit(twin_tasks.run, trainer.job, trainer.check.id, design, batch) for batch in batches]
            for design in designs
        ]
        results: list[list[Run] | Refused] = []
        done = 0
        for futures in started:
            runs: list[Run] = []
            refusals = []
            for batch, future in zip(batches, futures, strict=True):
                answer = future.result()
                if isinstance(answer, Refused):
                    refusals.append(answer)
                else:
                    runs += answer
                done += len(batch)
                trainer.on_progress(done, len(designs) * len(wanted))
            results.append(refusals[0] if refusals else runs)
        return results
