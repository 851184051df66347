"""The twin's units of work for a pool."""

import traceback
from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from graders.engine import runner, tasks
from graders.engine.experiment import Plan, Run
from graders.engine.seeds import run_seed
from graders.engine.student import Evidence, Job, Student, Substitutions
from graders.engine.tasks import GraderError, Outcome
from graders.engine.twin import Twin
from graders.errors import shortages_named
from graders.twin.agent import Model
from graders.twin.design import Design, Refused
from reports.model import Finding


class Confirmation(Struct):
    design: Design | None = None  # only if the twin has reproduced the real run
    refusal: str = ""
    real_run: Outcome | None = None  # with what looking closely at it has shown, as for a run that lost points


class Wanted(NamedTuple):
    """One run of the twin."""

    seed: int
    permuted: bool
    with_curve: bool = False


def twin_of(job: Job, check: str) -> Twin[Any]:
    learning = job.lab.check(check).learning
    twin: Twin[Any] = job.lab.code_of(check).twin(learning)
    return twin


def confirm(job: Job, check: str, substitutions: Substitutions, seed: int) -> Confirmation:
    """Infer the design, and then see whether its twin reproduces a real run."""
    twin = twin_of(job, check)
    found = Confirmation()
    inferred: list[Design] = []
    experiment = tasks.new_experiment(job, check, substitutions, seed, watching=True, recording=True)

    def infer(student: Student) -> Iterable[Evidence]:
        try:
            inferred.append(twin.infer(student))
        except Refused as refused:
            found.refusal = str(refused)
        return ()

    def train_and_compare(_: Student) -> Iterable[Evidence]:
        try:
            model = Model(twin.world, inferred[0], experiment.meanings, twin.data())
            runner.train(experiment)
            twin.confirm(experiment, model)
        except Refused as refused:
            found.refusal = str(refused)
            return ()
        found.design = inferred[0]
        return experiment.inspect(struggling=True)

    outcome = tasks.perform(Student(job, check, substitutions, run_seed(str(seed), "inference")), infer)
    if inferred:
        outcome = tasks.perform(experiment.student, train_and_compare)
    if found.design:
        found.real_run = outcome
    else:
        found.refusal = found.refusal or _why_it_ended(outcome)
    return found


def run(job: Job, check: str, design: Design, wanted: list[Wanted]) -> list[Run] | Refused:
    twin = twin_of(job, check)
    experiment = job.lab.code_of(check)
    enough = None if job.whole_budget else twin.learning.full_marks
    runs = []
    try:
        with shortages_named():
            data = twin.data()
            models = {
                permuted: Model(twin.world, design, experiment.meanings_if(permuted=permuted), data)
                for permuted in {one.permuted for one in wanted}
            }
            for seed, permuted, with_curve in wanted:
                plan = Plan(twin.learning.budget, seed, permuted=permuted, watching=with_curve, enough=enough)
                result = twin.run(models[permuted], plan)
                runs.append(result if with_curve else replace(result, curve=[]))
    except Refused as refused:
        return refused
    except (ArithmeticError, AssertionError, LookupError, TypeError, ValueError):
        raise GraderError(traceback.format_exc()) from None
    return runs


def _why_it_ended(outcome: Outcome) -> str:
    if outcome.ending == "error":
        return f"the twin itself failed: {outcome.reason.strip().splitlines()[-1]}"
    faults = [" ".join(item.what.split()) for item in outcome.evidence if isinstance(item, Finding)]
    return f"its code failed when it was tried: {' '.join(faults) or outcome.reason}".rstrip(".")
