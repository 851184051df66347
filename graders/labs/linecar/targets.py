"""td_targets, tried on small batches whose networks have known values."""

import math
from collections.abc import Iterator

from graders.author import Evidence, Fault, Finding, Student, number, numbers

from . import buffer_probes, network_probes, probes
from .batches import BATCHES, SQUARE, WRONG_SHAPES, is_near, shown, verified
from .network_probes import Array, Batch, Step
from .target_forms import DOUBLE_DQN, RULE, Form, form_that_gives
from .td_errors import check_errors


def targets(student: Student) -> Iterator[Evidence]:
    """td_targets and td_errors follow the rule"""
    try:
        seen = BATCHES.observe(lambda batches: _ask(student, batches))
    except Fault as fault:
        if fault.kind == "exception" and _reduces_over_the_batch(student):
            yield student.renamed(student.finding_for(fault), "targets.batch-axis", cost=1)
        elif "truth value of an array" in fault.message:
            yield student.renamed(student.finding_for(fault), "targets.array-as-condition", cost=1)
        else:
            raise
        return
    if any(value for answer in seen for value in answer.values):
        yield from _check_form(student, seen)
    else:
        what = "td_targets gives zeros, whatever the batch is."
        yield student.without_effect("td_targets", what, "targets.all-zero")
    yield from check_errors(student, as_column=seen[0].shape[1:] == [1])


def _ask(student: Student, batches: list[Batch]) -> list[Array]:
    return verified(student, student.probe(network_probes.targets, batches))


def _reduces_over_the_batch(student: Student) -> bool:
    columns = [max(column) for column in zip(*(step.target for step in SQUARE.steps), strict=True)]
    steps = [step._replace(target=(best,)) for step, best in zip(SQUARE.steps, columns, strict=True)]
    try:
        return is_near(_ask(student, [SQUARE])[0], RULE.targets(Batch(steps, SQUARE.gamma)))
    except Fault:
        return False


def _fixed_gamma(student: Student) -> float | None:
    """The gamma that td_targets sticks to, whatever it is handed."""
    steps = [Step(reward=0, target=(1, 1, 1), online=(3, 5, 7), terminated=False)] * 2
    first, second = _ask(student, [Batch(steps, 0.25), Batch(steps, 0.5)])
    if first == second and first.values and 0 < first.values[0] < 1:
        return round(first.values[0], 6)
    return None


def _check_form(student: Student, seen: list[Array]) -> Iterator[Finding]:
    for batch, first, second in zip(BATCHES.cases, seen, _ask(student, BATCHES.cases), strict=True):
        if shown(first) != shown(second):
            what = f"With {BATCHES.describe(batch)}, it gave {shown(first)} once, and {shown(second)} later."
            yield student.finding(what, "td_targets", "calls.depend-on-earlier")
            return
    gamma = _fixed_gamma(student)
    if gamma and not math.isclose(gamma, student.probe(probes.declared, "GAMMA")):
        what = f"td_targets discounts by {number(gamma)}, whatever gamma it is given."
        yield student.finding(what, "td_targets", "targets.gamma-ignored")

    def as_used(batch: Batch) -> Batch:
        return batch._replace(gamma=gamma or batch.gamma)

    form = form_that_gives(list(map(as_used, BATCHES.cases)), seen)
    right = DOUBLE_DQN if form and form.future == DOUBLE_DQN.future else RULE

    def finding(mistake: str, mended: Form) -> Iterator[Finding]:
        """Shown on a batch where mending this one mistake would change the answer."""

        def holds(batch: Batch, answer: Array) -> bool:
            return any(is_near(answer, one.targets(as_used(batch))) for one in (right, mended))

        if failure := BATCHES.counterexample(lambda batches: _ask(student, batches), seen, holds):
            batch, answer = failure
            batch = as_used(batch)
            what = f"With {BATCHES.describe(batch)}, the targets are {numbers(right.targets(batch))}. "
            what += f"Yours gave {shown(answer)}."
            if form and form.reads_online():
                what += f" online(next_states) was [{', '.join(numbers(step.online) for step in batch.steps)}]."
            yield student.finding(what, "td_targets", mistake)

    if form is None:
        steps = [batch.steps for batch in BATCHES.cases]
        named = (id for id, shows in WRONG_SHAPES.items() if all(map(shows, steps, seen)))
        yield from finding(next(named, ""), RULE)
        return
    for mistake, mended in form.mistakes():
        if mistake == "targets.mask-inverted" and student.probe(buffer_probes.buffer_inverts_the_flag):
            continue  # right for the flags of this student's buffer, which has cost its own check
        yield from finding(mistake, mended)
