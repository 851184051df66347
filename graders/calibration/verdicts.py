"""How often the grader is wrong: on wrong variants, on correct ones, and on the reference."""

from graders.calibration.bench import Bench
from graders.calibration.variants import REFERENCE, Variant
from graders.config.lab import Lab
from graders.engine import seeds
from reports.calibration import CorrectVerdict, ReferenceRecord, WrongVerdict
from reports.model import CheckResult

_NOT_A_NAME = ("code.exception",)
_UNWRITTEN = ("code.stub", "code.missing", "code.missing-file", "code.syntax", "code.merge-markers", "code.import")
_CONFIDENCE = 0.95


def on_wrong(bench: Bench, variant: Variant, *, training: bool = True) -> WrongVerdict:
    """One mistake costs once. Whatever else it loses is `also_lost`, learning points too if there is `training`."""
    lab = bench.lab
    submission = variant.submission(lab)
    rules = [check.id for check in lab.settings.checks if not check.learning]
    must_learn = _still_learnable(lab, variant) if training else []
    graded = {*rules, *variant.expect, *must_learn}
    result = bench.grade(submission, "public", graded, seeds.PUBLIC)
    if any(check.id in must_learn and check.points < check.max_points for check in result.checks):
        result = bench.grade(submission, "normal", graded, seeds.PUBLIC)  # a few runs may only have been unlucky
    losing = [check for check in result.checks if check.points < check.max_points]
    found = {check.id: [id for id in check.mistakes if id not in _NOT_A_NAME] for check in result.checks}
    expected = {(check, id) for check, ids in variant.expect.items() for id in ids}
    return WrongVerdict(
        name=variant.name,
        caught=variant.expect.keys() <= {check.id for check in losing},
        named=all(ids and set(ids) <= set(found[check]) for check, ids in variant.expect.items()),
        misnamed=[id for check, ids in found.items() for id in ids if (check, id) not in expected],
        also_lost=[
            check.id
            for check in losing
            if check.id not in variant.expect and not _cannot_be_judged(lab, variant, check)
        ],
        mistakes=[id for ids in found.values() for id in ids],
        message="\n\n".join(f"{check.id}: {check.message}" for check in losing),
    )


def _still_learnable(lab: Lab, variant: Variant) -> list[str]:
    """The learning checks that must keep their points: those that need nothing wrong which has no stand-in.

    Rewards and bins have none. They are the student's design, which is what learning points measure.
    """
    if _is_unwritten(variant) or any(lab.check(id).learning for id in variant.expect):
        return []
    designs = {id for id in variant.expect if not lab.check(id).textbook}
    return [check.id for check in lab.settings.checks if check.learning and designs.isdisjoint(check.needs)]


def _is_unwritten(variant: Variant) -> bool:
    return any(mistake in _UNWRITTEN for mistakes in variant.expect.values() for mistake in mistakes)


def _cannot_be_judged(lab: Lab, variant: Variant, result: CheckResult) -> bool:
    """Whether a check was skipped for a good reason: there is no code, or its own function shows nothing to judge."""
    if result.status != "skipped":
        return False
    check = lab.check(result.id)
    same_function = any(check.textbook and check.textbook == lab.check(id).textbook for id in variant.expect)
    raises = any(mistake.startswith("code.") for mistakes in variant.expect.values() for mistake in mistakes)
    return _is_unwritten(variant) or same_function or (raises and not check.learning)


def on_correct(bench: Bench, variant: Variant) -> CorrectVerdict:
    result = bench.grade(variant.submission(bench.lab), "public", secret=seeds.PUBLIC)
    losing = [c for c in result.checks if c.points < c.max_points and not bench.lab.check(c.id).learning]
    messages = [f"{check.id}: {check.message}" for check in losing]
    messages += [flag.evidence for flag in result.flag_evidence]
    return CorrectVerdict(
        name=variant.name,
        lost=[check.id for check in losing],
        flags=result.flags,
        score=result.score,
        message="\n\n".join(messages),
    )


def on_reference(bench: Bench, count: int) -> ReferenceRecord:
    submission = REFERENCE.submission(bench.lab)
    results = bench.each(lambda _: bench.grade(submission, "normal"), range(count))
    losses = len([result for result in results if result.score < result.max_score])
    return ReferenceRecord(
        seeds=count,
        losses=losses,
        lowest=min(result.score for result in results),
        loss_rate_bound=upper_bound(losses, count),
    )


def upper_bound(losses: int, trials: int) -> float:
    """Clopper and Pearson's one-sided bound on a rate: at any higher one, so few losses would be a 5% event."""
    from scipy.stats import binomtest  # here, since it takes half a second to load

    interval = binomtest(losses, trials, alternative="less").proportion_ci(_CONFIDENCE, method="exact")
    return float(interval.high)
