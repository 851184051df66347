"""How often the grader is wrong: on wrong variants, on correct ones, and on the reference."""

import math

from graders import seeds
from graders.calibration.bench import Bench
from graders.calibration.variants import REFERENCE, Variant
from reports.calibration import CorrectVerdict, ReferenceRecord, WrongVerdict

_NOT_A_NAME = ("code.exception",)
_CONFIDENCE = 0.95


def on_wrong(bench: Bench, variant: Variant) -> WrongVerdict:
    rules = [check.id for check in bench.lab.settings.checks if not check.learning]
    result = bench.grade(variant.submission(bench.lab), "public", {*rules, *variant.expect}, seeds.PUBLIC)
    losing = [check for check in result.checks if check.points < check.max_points]
    found = {check.id: [id for id in check.mistakes if id not in _NOT_A_NAME] for check in result.checks}
    expected = {(check, id) for check, ids in variant.expect.items() for id in ids}
    return WrongVerdict(
        name=variant.name,
        caught=variant.expect.keys() <= {check.id for check in losing},
        named=all(ids and set(ids) <= set(found[check]) for check, ids in variant.expect.items()),
        misnamed=[id for check, ids in found.items() for id in ids if (check, id) not in expected],
        also_lost=[check.id for check in losing if check.id not in variant.expect and check.status != "skipped"],
        mistakes=[id for ids in found.values() for id in ids],
        message="\n\n".join(f"{check.id}: {check.message}" for check in losing),
    )


def on_correct(bench: Bench, variant: Variant) -> CorrectVerdict:
    result = bench.grade(variant.submission(bench.lab), "public", secret=seeds.PUBLIC)
    losing = [c for c in result.checks if c.points < c.max_points and not bench.lab.check(c.id).learning]
    return CorrectVerdict(
        name=variant.name,
        lost=[check.id for check in losing],
        flags=result.flags,
        score=result.score,
        message="\n\n".join(
            [*(f"{check.id}: {check.message}" for check in losing), *(f.evidence for f in result.flag_evidence)]
        ),
    )


def on_reference(bench: Bench, count: int) -> ReferenceRecord:
    submission = REFERENCE.submission(bench.lab)
    results = bench.each(lambda _: bench.grade(submission, "normal"), range(count))
    losses = sum(result.score < result.max_score for result in results)
    return ReferenceRecord(count, losses, min(result.score for result in results), upper_bound(losses, count))


def upper_bound(losses: int, trials: int) -> float:
    """Clopper and Pearson's one-sided bound on a rate: at any higher one, so few losses would be a 5% event."""
    low, high = losses / trials, 1.0
    while high - low > 1e-6:
        rate = (low + high) / 2
        logs = (
            math.log(math.comb(trials, k)) + k * math.log(rate) + (trials - k) * math.log1p(-rate)
            for k in range(losses + 1)
        )
        low, high = (rate, high) if sum(map(math.exp, logs)) > 1 - _CONFIDENCE else (low, rate)
    return high
