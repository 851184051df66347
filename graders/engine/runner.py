"""The one training runner. Grading, `train`, `play`, `rerun` and `calibrate` all take an experiment through it."""

from collections.abc import Callable
from typing import Any

from graders.engine.experiment import Experiment, Run
from graders.sandbox.host.faults import Fault


def train(experiment: Experiment[Any], on_progress: Callable[[int], object] = lambda spent: None) -> None:
    """Train and test at each checkpoint. `on_progress` gets the amount spent since its last call."""
    budget = experiment.plan.budget
    for checkpoint in _checkpoints(experiment):
        if checkpoint < experiment.spent and checkpoint != experiment.plan.limit:
            continue  # a long episode has carried the learner past it
        for report in experiment.train(checkpoint):
            if not experiment.spent < report.spent <= budget:
                experiment.student.reject()
            on_progress(report.spent - experiment.spent)
            experiment.spent = report.spent
        final = checkpoint in (budget, experiment.plan.limit) or experiment.spent == budget or experiment.has_finished()
        experiment.tests.append((float(experiment.spent), experiment.test(final=final)))
        if final or experiment.has_finished():
            break
    on_progress(budget - experiment.spent)


def run(experiment: Experiment[Any]) -> Run:
    """A run that a fault cuts short counts for what it had reached."""
    finding = None
    try:
        train(experiment)
    except Fault as fault:
        finding = experiment.student.finding_for(fault)
    result = experiment.result()
    for one in (result, *result.others.values()):
        one.fault = one.fault or finding
        one.spent = experiment.spent
    return result


def _checkpoints(experiment: Experiment[Any]) -> list[int]:
    limit = experiment.plan.limit
    if limit is None:
        return experiment.checkpoints()
    return [*(checkpoint for checkpoint in experiment.checkpoints() if checkpoint < limit), limit]
