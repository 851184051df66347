"""Turns outcomes into results. `assess` is pure, and it is the one place that decides what is skipped or substituted.

A check is skipped, so that one fault gives one message, when
- a file that it needs did not load, and an earlier check has reported that;
- it does not pass, and a check that it `needs` is not started;
- it earns nothing, and only meets an exception or a hang that an earlier check has reported;
- it trains, gets no measure, and a check that it `needs` met a fault in code that nothing stands in for.

The textbook's functions stand in for those of a check that was attempted and did not pass, so that one mistake costs
once. Nothing stands in for work that is not started, or that builds on such work. A check that the course has dropped
only decides on stand-ins.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from msgspec import structs

from graders.config.settings import CheckSettings
from graders.engine.outcomes import MachineFailure, NotRun, Outcomes, Training
from graders.engine.secrecy import without_cases
from graders.engine.student import Evidence, Substitutions
from graders.engine.tasks import Outcome
from reports.cells import Origin
from reports.figures import Chart, Figure, Replay, TableFigure
from reports.model import CheckResult, Finding, Flag, Note, Status
from reports.text import finding_text

T = TypeVar("T")

_GRADER_FAILED = "The grader failed here. It is not your mistake: ask the staff."
_MACHINE_FAILED = "The machine ran short of memory, disk or processes, so this check has to be run again."
# Mistakes that staff should see too. A crash may be a library's doing.
_FLAGS = {"code.channel": "tampering", "code.world-changed": "tampering", "code.crash": "crash"}


@dataclass(frozen=True)
class Assessment:
    """One check's result, and what follows from it for later checks."""

    result: CheckResult
    flags: list[Flag] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    substitutes: list[str] = field(default_factory=list)  # functions that the textbook's replace from here on
    is_not_started: bool = False
    is_fatal: bool = False  # its functions hang or crash, so later checks avoid calling them
    blocks_training: bool = False  # its functions gave no usable answer, and nothing stands in for them


Assessments = dict[str, Assessment]  # by check id, in the lab's order


def assess(checks: Sequence[CheckSettings], titles: Mapping[str, str], outcomes: Outcomes) -> Assessments:
    """Of each check that has an outcome. An assessment depends only on the checks before it."""
    assessed: Assessments = {}
    reported_files: dict[str, str] = {}  # each with the first check that needs it
    for check in checks:
        if check.id not in outcomes.checks:
            continue
        outcome = outcomes.checks[check.id]
        blank = blank_result(check, titles[check.id])
        match outcome:
            case MachineFailure():
                assessment = _error(blank, _MACHINE_FAILED, outcome.reason)
            case NotRun():
                assessment = _not_run(check, blank, outcomes.loads, reported_files, assessed)
            case Outcome(ending="error"):
                assessment = _error(blank, _GRADER_FAILED, f"In {check.id}:\n{outcome.reason}")
            case Outcome():
                assessment = _rule_check(check, blank, outcome, assessed)
            case Training():
                assessment = _learning_check(check, blank, outcome, assessed)
        if check.dropped:
            assessed[check.id] = _dropped(check, checks, blank, assessment)
        else:
            assessed[check.id] = assessment
            reported_files = dict.fromkeys(check.files, check.id) | reported_files
    for check in checks:
        if check.staff_only and isinstance(outcomes.checks.get(check.id), Outcome | Training):
            assessed[check.id] = replace(
                assessed[check.id], result=without_cases(assessed[check.id].result), figures=[]
            )
    return assessed


def _dropped(
    check: CheckSettings, checks: Sequence[CheckSettings], blank: CheckResult, found: Assessment
) -> Assessment:
    """It costs nothing, so the textbook stands in even for a stub, unless another check asks for that function."""
    asked_for = {name for other in checks if not other.dropped for name in other.textbook}
    substitutes = found.substitutes
    if found.result.status != "passed":
        substitutes = [name for name in check.textbook if name in substitutes or name not in asked_for]
    return Assessment(blank, substitutes=substitutes, is_fatal=found.is_fatal)


def substitutions_after(assessed: Assessments) -> Substitutions:
    names = [name for assessment in assessed.values() for name in assessment.substitutes]
    fatal = [id for id, assessment in assessed.items() if assessment.is_fatal]
    return Substitutions(substitutes=list(dict.fromkeys(names)), avoid=fatal)


def needs_not_started(check: CheckSettings, earlier: Assessments) -> list[str]:
    return [id for id in check.needs if id in earlier and earlier[id].is_not_started]


def _not_run(
    check: CheckSettings,
    blank: CheckResult,
    loads: dict[str, Outcome],
    reported_files: dict[str, str],
    earlier: Assessments,
) -> Assessment:
    """An import error is reported on the first check that needs the file."""
    for load in loads.values():
        if load.ending == "error":
            return _error(blank, _GRADER_FAILED, f"In {check.id}:\n{load.reason}")
    broken = [file for file in check.files if loads[file].ending != "done"]
    if unreported := [file for file in broken if file not in reported_files]:
        return _judged(blank, [item for file in unreported for item in loads[file].evidence])
    if broken:
        # With the cause, since `check --only` may not show the check that reports it.
        why = why_not_loaded(loads[broken[0]])
        reporters = [reported_files[file] for file in broken]
        return Assessment(_skipped(blank, f"This needs {broken[0]}, which could not be loaded. {why}", reporters))
    return Assessment(_waiting_for(blank, needs_not_started(check, earlier)))


def _rule_check(check: CheckSettings, blank: CheckResult, outcome: Outcome, earlier: Assessments) -> Assessment:
    if outcome.ending == "skipped":
        unmet = [id for id in check.needs if id in earlier and earlier[id].result.status != "passed"]
        return Assessment(_skipped(blank, outcome.reason, unmet))
    judged = replace(
        _judged(blank, outcome.evidence),
        is_not_started=outcome.ending == "not-started",
        is_fatal=outcome.ending == "fatal",
        blocks_training=outcome.ending in ("fault", "fatal") and not check.textbook,
    )
    if judged.result.status != "passed" and not judged.is_not_started:
        if not_started := needs_not_started(check, earlier):
            return replace(judged, result=_waiting_for(blank, not_started))
        judged = replace(judged, substitutes=check.textbook)
    return _unless_repeated(judged, blank, earlier)


def _learning_check(check: CheckSettings, blank: CheckResult, training: Training, earlier: Assessments) -> Assessment:
    if training.not_learnt:
        judged = _judged(blank, [training.not_learnt])
        return replace(judged, flags=[Flag("not-learning", training.not_learnt.what), *judged.flags])
    scored = training.scored
    blockers = [id for id in check.needs if id in earlier and earlier[id].blocks_training]
    if blockers and not scored.measure:
        return Assessment(_skipped(blank, f"This meets the same fault as {blockers[0]}. Fix that first.", blockers))
    summary = scored.summary
    substitutes = training.trained.used if training.trained else substitutions_after(earlier).substitutes
    if substitutes and scored.measure:
        summary += (
            f" It was trained with the textbook's {' and '.join(substitutes)} "
            "in place of yours, so that one mistake costs once."
        )
    judged = _judged(blank, scored.evidence, scored.points, summary.strip())
    judged.result.measure = scored.measure
    judged.result.advice = scored.advice
    judged.result.substituted = substitutes
    return _unless_repeated(judged, blank, earlier)


def _unless_repeated(judged: Assessment, blank: CheckResult, earlier: Assessments) -> Assessment:
    faults = {_fault_key(finding) for finding in judged.result.findings}
    if judged.result.points or not faults or None in faults:
        return judged
    for id, assessment in earlier.items():
        if faults <= {_fault_key(finding) for finding in assessment.result.findings}:
            why = in_one_line(judged.result.findings[0])
            skipped = _skipped(blank, f"This meets the same fault as {id}. Fix that first. {why}", [id])
            return replace(judged, result=skipped)
    return judged


def _fault_key(finding: Finding) -> tuple[object, ...] | None:
    """Equal for two findings of one exception or hang. None for a wrong answer."""
    if finding.kind == "undefined-name":  # one missing import shows on many lines
        return (finding.kind, finding.subject)
    if finding.mistake.startswith("code.") and finding.trace:
        return (finding.mistake, finding.trace[-1])
    return None


def _judged(blank: CheckResult, evidence: list[Evidence], points: float | None = None, summary: str = "") -> Assessment:
    """Without `points`, each finding takes its share of them."""
    findings = only(Finding, evidence)
    most = blank.max_points
    if points is None:
        share_lost = sum(finding.cost for finding in findings)
        points = round(most * max(0.0, 1 - share_lost), 1)
    status: Status
    if points >= min(most, round(most, 1)):  # in tenths, all of 6.25 points would be 6.2
        points = most
        status = "passed"
    elif points:
        status = "partial"
    else:
        status = "failed"
    result = CheckResult(
        id=blank.id,
        title=blank.title,
        status=status,
        points=points,
        max_points=most,
        message="\n\n".join(filter(None, [summary, *map(finding_text, findings)])),
        summary=summary,
        mistakes=list(dict.fromkeys(finding.mistake for finding in findings if finding.mistake)),
        findings=findings,
        notes=list(dict.fromkeys(only(Note, evidence))),
    )
    flags = only(Flag, evidence)
    flags += [Flag(_FLAGS[finding.mistake], finding.what) for finding in findings if finding.mistake in _FLAGS]
    figures = [item for item in evidence if isinstance(item, Chart | TableFigure | Replay)]
    return Assessment(result, flags, figures)


def _error(blank: CheckResult, summary: str, for_staff: str) -> Assessment:
    """The grade waits for such a check, and the next `grade` tries it again."""
    return Assessment(explained(blank, "error", summary), flags=[Flag("grader-error", for_staff)])


def _waiting_for(blank: CheckResult, not_started: list[str]) -> CheckResult:
    return _skipped(blank, f"This builds on work that is not started: see {', '.join(not_started)}.", not_started)


def _skipped(blank: CheckResult, why: str, waits_for: list[str]) -> CheckResult:
    return structs.replace(explained(blank, "skipped", why), waits_for=list(dict.fromkeys(waits_for)))


def blank_result(check: CheckSettings, title: str) -> CheckResult:
    return CheckResult(
        id=check.id,
        title=title,
        status="error",
        points=0,
        max_points=check.points,
        message="",
        summary="",
        mistakes=[],
        findings=[],
        notes=[],
    )


def explained(blank: CheckResult, status: Status, summary: str) -> CheckResult:
    """A result with no points and no findings."""
    return structs.replace(blank, status=status, message=summary, summary=summary)


def why_not_loaded(load: Outcome) -> str:
    return " ".join(map(in_one_line, only(Finding, load.evidence)))


def in_one_line(finding: Finding) -> str:
    what = " ".join(finding.what.split())
    if not finding.trace:
        return what
    place = finding.trace[-1]
    return f"{Origin(place.file, place.cell, place.line)}: {what}"


def only(kind: type[T], items: Sequence[object]) -> list[T]:
    return [item for item in items if isinstance(item, kind)]
