"""What one submission's checks have found so far. It is plain data, since it travels to the judges and back."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec.structs import replace

from graders.config.settings import CheckSettings
from graders.engine.remarks import remarks
from graders.engine.student import Evidence, Job, Substitutions
from graders.engine.tasks import GraderError, Outcome
from graders.errors import MachineError
from graders.sandbox.wire import Restraint
from graders.submission import Submission
from reports.figures import Chart, Figure, Replay, TableFigure
from reports.model import CheckResult, Feedback, Finding, Flag, Note, Status, SubmissionResult, Trained
from reports.text import finding_text

T = TypeVar("T")

_DECIMALS = 6  # only to drop the error of adding floats
# Mistakes that staff should see too. A crash may be a library's doing.
_FLAGS = {"code.channel": "tampering", "code.world-changed": "tampering", "code.crash": "crash"}


@dataclass
class Scorecard:
    titles: dict[str, str]
    substitutions: Substitutions = field(default_factory=Substitutions)
    results: dict[str, CheckResult] = field(default_factory=dict)
    figures: dict[str, list[Figure]] = field(default_factory=dict)
    trained: dict[str, Trained] = field(default_factory=dict)
    flags: list[Flag] = field(default_factory=list)
    events: list[tuple[str, str]] = field(default_factory=list)
    printed: str = ""
    loads: dict[str, Outcome] = field(default_factory=dict)
    stand_ins: dict[str, str] = field(default_factory=dict)  # the starter's text, for files that do not load
    restraints: dict[str, Restraint] = field(default_factory=dict)
    files_reported: set[str] = field(default_factory=set)
    not_started: set[str] = field(default_factory=set)
    faulty: set[str] = field(default_factory=set)  # checks whose functions gave no usable answer, and have no stand-in

    def copy(self) -> "Scorecard":
        return Scorecard(**{name: copy(value) for name, value in vars(self).items()})

    def mended(self, job: Job) -> Job:
        """With the stand-ins, so that files which import a broken one can still be checked."""
        submission = replace(job.submission, sources=job.submission.sources | self.stand_ins)
        return replace(job, submission=submission, restraints=self.restraints)

    def note(self, outcome: Outcome) -> Outcome:
        self.events += outcome.checked().events
        self.printed = self.printed or outcome.printed
        return outcome

    def enter(self, check: CheckSettings, judge: Callable[[list[Evidence]], CheckResult]) -> None:
        """`judge` is called if the check's files load. An import error goes to the first check that needs the file."""
        new = [file for file in check.files if file not in self.files_reported]
        self.files_reported.update(new)
        broken = [file for file in check.files if self.loads[file].ending != "done"]
        loaded = [item for file in new for item in self.loads[file].evidence]
        try:
            for outcome in self.loads.values():
                outcome.checked()
            if not broken:
                result = judge(loaded)
            elif set(broken) & set(new):
                result = self.judged(check, loaded)
            else:
                # With the cause, since `check --only` may not show the check that reports it.
                why = why_not_loaded(self.loads[broken[0]])
                result = self.result(check, "skipped", f"This needs {broken[0]}, which could not be loaded. {why}")
        except GraderError as error:
            result = self.unfinished(check, error)
        self.results[check.id] = result

    def unfinished(self, check: CheckSettings, error: GraderError | MachineError) -> CheckResult:
        """The grade waits for such a check, and the next `grade` tries it again."""
        if isinstance(error, MachineError):
            self.flags.append(Flag("grader-error", str(error)))
            summary = "The machine ran short of memory, disk or processes, so this check has to be run again."
            return self.result(check, "error", summary)
        self.flags.append(Flag("grader-error", f"In {check.id}:\n{error}"))
        return self.result(check, "error", "The grader failed here. It is not your mistake: ask the staff.")

    def waiting_for(self, check: CheckSettings) -> CheckResult | None:
        if stubs := [id for id in check.needs if id in self.not_started]:
            return self.result(check, "skipped", f"This builds on work that is not started: see {', '.join(stubs)}.")
        return None

    def unless_repeated(self, check: CheckSettings, result: CheckResult) -> CheckResult:
        """One fault, one message: a check that only meets an earlier check's exception or hang is skipped."""
        faults = {_fault_key(finding) for finding in result.findings}
        for earlier in self.results.values():
            if not result.points and None not in faults and faults and faults <= set(map(_fault_key, earlier.findings)):
                why = in_one_line(result.findings[0])
                return self.result(
                    check, "skipped", f"This meets the same fault as {earlier.id}. Fix that first. {why}"
                )
        return result

    def judged(
        self, check: CheckSettings, evidence: list[Evidence], points: float | None = None, summary: str = ""
    ) -> CheckResult:
        findings = _of(Finding, evidence)
        if points is None:
            points = round(check.points * max(0.0, 1 - sum(finding.cost for finding in findings)), 1)
        if points >= min(check.points, round(check.points, 1)):  # in tenths, all of 6.25 points would be 6.2
            points = check.points
        result = self.result(check, "passed" if points == check.points else "partial" if points else "failed", summary)
        result.points, result.findings, result.notes = points, findings, list(dict.fromkeys(_of(Note, evidence)))
        result.mistakes = list(dict.fromkeys(finding.mistake for finding in findings if finding.mistake))
        result.message = "\n\n".join(filter(None, [summary, *map(finding_text, findings)]))
        self.flags += _of(Flag, evidence)
        self.flags += [Flag(_FLAGS[finding.mistake], finding.what) for finding in findings if finding.mistake in _FLAGS]
        self.figures[check.id] = [item for item in evidence if isinstance(item, Chart | TableFigure | Replay)]
        return result

    def result(self, check: CheckSettings, status: Status, summary: str) -> CheckResult:
        title = self.titles[check.id]
        return CheckResult(
            check.id, title, status, 0, check.points, summary, summary, mistakes=[], findings=[], notes=[]
        )

    def feedback(self, submission: Submission, checks: list[str]) -> Feedback:
        results = [self.results[id] for id in checks]
        extras = remarks(self.events, has_lost_points=any(result.points < result.max_points for result in results))
        flags = list(dict.fromkeys([*submission.flags, *self.flags, *_of(Flag, extras)]))
        result = SubmissionResult(
            id=submission.id,
            score=round(sum(result.points for result in results), _DECIMALS),
            max_score=round(sum(result.max_points for result in results), _DECIMALS),
            flags=list(dict.fromkeys(flag.id for flag in flags)),
            flag_evidence=flags,
            provisional=any(result.status == "error" for result in results),
            checks=results,
            notes=[*submission.notes, *_of(Note, extras)],
            printed=self.printed.rpartition("\n")[0] or self.printed,  # whole lines
        )
        return Feedback(result, self.figures, self.trained)


def why_not_loaded(outcome: Outcome) -> str:
    return " ".join(map(in_one_line, _of(Finding, outcome.evidence)))


def in_one_line(finding: Finding) -> str:
    what = " ".join(finding.what.split())
    return f"{finding.trace[-1].file}, line {finding.trace[-1].line}: {what}" if finding.trace else what


def _fault_key(finding: Finding) -> tuple[object, ...] | None:
    if "NameError: " in finding.what:  # one missing import shows on many lines
        return (finding.what.partition("NameError: ")[2],)
    return (finding.mistake, finding.trace[-1]) if finding.mistake.startswith("code.") and finding.trace else None


def _of(kind: type[T], items: Sequence[object]) -> list[T]:
    return [item for item in items if isinstance(item, kind)]
