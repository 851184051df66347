"""A calibration in plain words: whether the lab is fair, what to change, and what was not measured."""

from collections.abc import Iterator
from dataclasses import dataclass

from reports.calibration import LARGEST_GAP, Calibration, Proposal

_RARE_LOSS = 0.01  # as a share of the course seeds
_MOST_FOR_LUCK = 0.1  # as a share of a check's points


@dataclass
class Problem:
    what: str
    remedy: str


@dataclass
class Verdict:
    problems: list[Problem]
    not_measured: list[str]

    @property
    def headline(self) -> str:
        if self.problems:
            return (
                "1 thing needs attention" if len(self.problems) == 1 else f"{len(self.problems)} things need attention"
            )
        return "No problem in what was measured" if self.not_measured else "No problem was found"

    def lines(self) -> Iterator[str]:
        yield f"{self.headline}."
        yield from (f"{problem.what} {problem.remedy}" for problem in self.problems)
        yield from (f"Not measured: {part}" for part in self.not_measured)


def verdict_on(calibration: Calibration) -> Verdict:
    problems = [problem for proposal in calibration.proposals for problem in _of_thresholds(proposal)]
    problems += [*_of_reference(calibration), *_of_samples(calibration), *_of_variants(calibration)]
    return Verdict(problems, list(_not_measured(calibration)))


def _of_thresholds(proposal: Proposal) -> Iterator[Problem]:
    check = proposal.check
    if not proposal.proposed:
        what = f"On {check}, the reference does not do reliably better than chance."
        remedy = f"In the course file, raise checks.{check}.budget, and calibrate again."
        unsteady = "If most runs are good and the rest fail, more budget may not help: make the reference steadier."
        yield Problem(what, f"{remedy} {unsteady}")
        return
    remedy = f"In the course file, set checks.{check}.thresholds to the proposed ones."
    no_marks = proposal.current[0].value
    full_marks = proposal.current[-1].value
    sign = 1 if full_marks > no_marks else -1
    weakest = proposal.values[len(proposal.values) // 4]  # of the runs that count
    if sign * weakest < sign * full_marks:
        what = f"On {check}, full marks are at {full_marks:g}, and the reference's weaker runs reach {weakest:.4g}."
        yield Problem(what, remedy)
    if sign * proposal.chance > sign * no_marks:
        yield Problem(f"On {check}, points start at {no_marks:g}, and chance reaches {proposal.chance:.4g}.", remedy)


def _of_reference(calibration: Calibration) -> Iterator[Problem]:
    record = calibration.reference
    if record and record.losses > _RARE_LOSS * record.seeds:
        yield Problem(
            f"The reference lost points on {record.losses} of {record.seeds} course seeds, and scored "
            f"{record.lowest:g} at worst. So correct work can lose points.",
            "In the course file, make the learning check's last threshold easier, or raise its budget. "
            "--only thresholds proposes values.",
        )


def _of_samples(calibration: Calibration) -> Iterator[Problem]:
    for sample in calibration.samples:
        for check in sample.checks if sample.kind == "luck" else []:
            if check.long_run_points > _MOST_FOR_LUCK * check.max_points:
                yield Problem(
                    f"Luck alone (“{sample.name}”) earns {check.long_run_points:.1f} of {check.max_points:g} points.",
                    f"In the course file, let checks.{check.id}.thresholds start beyond {check.long_run_value:.3g}.",
                )
    gaps = [(sample.default.gap, sample.name) for sample in calibration.samples if sample.default]
    gap, name = max(gaps, default=(0.0, ""))
    if gap > LARGEST_GAP:
        yield Problem(
            f"Another course seed can move the score of “{name}” by {gap:.1f} points.",
            "Grade with --settle, or set the thresholds further apart in the course file.",
        )
    if calibration.misranked:
        what = f"{len(calibration.misranked)} of {calibration.pairs} pairs of samples were graded in the wrong order."
        yield Problem(what, "Grade with --settle.")


def _of_variants(calibration: Calibration) -> Iterator[Problem]:
    remedy = "The course file cannot put that right: it lies in the lab's checks, or in the variants' labels."
    if wrong := [one for one in calibration.wrong if not one.caught or one.misnamed]:
        what = f"{len(wrong)} of {len(calibration.wrong)} known mistakes went unnoticed, or got a wrong name."
        yield Problem(what, remedy)
    if losing := [one for one in calibration.correct if one.lost]:
        yield Problem(f"{len(losing)} of {len(calibration.correct)} correct variants lost rule points.", remedy)


def _not_measured(calibration: Calibration) -> Iterator[str]:
    if calibration.has_learning_checks and not calibration.proposals:
        yield "where the thresholds lie between chance and the reference (--only thresholds)."
    if not calibration.reference:
        yield "whether the reference gets full marks on any course seed (--only reference)."
    elif calibration.reference.is_too_short:
        yield "whether the reference loses points now and then. That takes more seeds (--only reference --seeds 200)."
    if not calibration.wrong:
        yield "whether known mistakes are caught (--only variants, if the lab has wrong variants)."
    if not calibration.correct:
        yield "whether other correct solutions pass (--only variants, if the lab has correct variants)."
    if not calibration.has_learning_checks:
        return
    if not calibration.samples:
        yield "how far a score moves with the course's seed (--only spread)."
    if not any(sample.kind == "luck" for sample in calibration.samples):
        yield "what luck alone earns (--only spread, if the lab has luck variants)."
