"""One submission's way from its files to its feedback: load, rule checks, learning runs."""

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TypeVar

from msgspec.structs import replace

from graders import seeds
from graders.grading import learning, tasks
from graders.grading.control import control
from graders.grading.remarks import remarks
from graders.grading.runs import GraderError, Trainer
from graders.grading.tasks import Outcome
from graders.grading.work import Evidence, Job, Standing, Work
from graders.lab import find_lab
from graders.settings import CheckSettings
from graders.starters import starter
from reports.figures import Chart, Figure, Replay, Table
from reports.model import CheckResult, Feedback, Finding, Flag, Note, Status, SubmissionResult, Trained
from reports.text import finding_text

T = TypeVar("T")

# Mistakes that staff should see too. A crash may be the machine's doing, such as when it runs out of memory.
_FLAGS = {"code.channel": "tampering", "code.world-changed": "tampering", "code.crash": "crash"}


@dataclass
class Options:
    secret: str = seeds.PUBLIC
    effort: learning.Effort = "normal"
    only: Collection[str] = ()  # check ids; all if empty
    figures: bool = True  # False saves a run where nobody will see a page
    on_check: Callable[[CheckResult], None] = lambda result: None
    on_runs: Callable[[int, int], None] = lambda done, planned: None


def grade(job: Job, pool: Executor, options: Options) -> Feedback:
    return _Grading(job, pool, options).feedback()


class _Grading:
    def __init__(self, job: Job, pool: Executor, options: Options) -> None:
        self.lab, self.pool, self.options = find_lab(job.lab), pool, options
        self.job = replace(job, submission=replace(job.submission, sources=dict(job.submission.sources)))
        self.standing = Standing()
        self.results: dict[str, CheckResult] = {}
        self.figures: dict[str, list[Figure]] = {}
        self.trained: dict[str, Trained] = {}
        self.flags = list(job.submission.flags)
        self.outcomes: list[Outcome] = []
        self.loads: dict[str, Outcome] = {}
        self.files_reported: set[str] = set()
        self.not_started: set[str] = set()

    def feedback(self) -> Feedback:
        checks, only = self.lab.settings.checks, self.options.only
        wanted = [check.id for check in checks if not only or check.id in only]
        for position, check in enumerate(checks):
            # A check that was not asked for still runs if a later one depends on it; a learning check never does.
            is_needed = not check.learning and any(later.id in wanted for later in checks[position:])
            if check.id in wanted or is_needed:
                self.results[check.id] = self._check(check)
            if check.id in wanted:
                self.options.on_check(self.results[check.id])
        results = [self.results[id] for id in wanted]
        extras = remarks(event for outcome in self.outcomes for event in outcome.events)
        flags = list(dict.fromkeys([*self.flags, *_of(Flag, extras)]))
        result = SubmissionResult(
            id=self.job.submission.id,
            score=round(sum(result.points for result in results), 1),
            max_score=sum(result.max_points for result in results),
            flags=list(dict.fromkeys(flag.id for flag in flags)),
            flag_evidence=flags,
            provisional=any(result.status == "error" for result in results),
            checks=results,
            notes=[*self.job.submission.notes, *_of(Note, extras)],
            printed=next((_whole_lines(outcome.printed) for outcome in self.outcomes if outcome.printed), ""),
        )
        return Feedback(result, self.figures, self.trained)

    def _check(self, check: CheckSettings) -> CheckResult:
        try:
            for file in self.lab.settings.files:
                self.loads[file] = self.loads.get(file) or self._load(check, file)
            # What loading a file brought up is told once, by the first check that needs the file.
            new = [file for file in check.files if file not in self.files_reported]
            self.files_reported.update(new)
            loaded = [item for file in new for item in self.loads[file].evidence]
            if broken := [file for file in check.files if self.loads[file].ending != "done"]:
                if not set(broken) & set(new):
                    return self._result(check, "skipped", f"This needs {broken[0]}, which could not be loaded.")
                return self._judged(check, loaded)
            return self._learning(check) if check.learning else self._rule(check, loaded)
        except GraderError as error:
            self.flags.append(Flag("grader-error", f"In {check.id}:\n{error}"))
            return self._result(check, "error", "The grader failed here. It is not your mistake, and staff are told.")

    def _load(self, check: CheckSettings, file: str) -> Outcome:
        submission, work = self.job.submission, Work(self.job, check.id, self.standing)
        if file in submission.missing:
            outcome = Outcome("fault", evidence=[work.finding(submission.missing[file], "", "code.missing-file")])
        else:
            outcome = self._finished(self.pool.submit(tasks.load, self.job, check.id, file).result())
        for kind, where in outcome.events:
            if kind == "trains-on-import" and where.startswith(file):
                what = (
                    f"Importing {file} starts training ({where.replace(':', ', line ')}). "
                    "It was stopped, at no cost to you."
                )
                finding = work.finding(what, "", "code.trains-on-import", cost=0)
                outcome = replace(outcome, evidence=[*outcome.evidence, finding])
        if outcome.ending != "done":
            submission.sources[file] = starter(self.lab)[file]  # so that files which import it can still be checked
        return outcome

    def _rule(self, check: CheckSettings, loaded: list[Evidence]) -> CheckResult:
        outcome = self._finished(self.pool.submit(tasks.rule, self.job, check.id, self.standing).result())
        if outcome.ending == "skipped":
            return self._result(check, "skipped", outcome.reason)
        result = self._judged(check, [*outcome.evidence, *loaded])
        if outcome.ending == "fatal":
            self.standing.avoid.append(check.id)
        if outcome.ending == "not-started":
            self.not_started.add(check.id)
        elif result.status != "passed":
            if waiting := self._waiting_for(check):
                return waiting
            self.standing.substitutes += [name for name in check.textbook if name not in self.standing.substitutes]
        return self._unless_repeated(check, result)

    def _learning(self, check: CheckSettings) -> CheckResult:
        trainer = Trainer(self.job, check.id, self.options.secret, self.pool, self.options.on_runs)
        verdict = control(trainer, self.standing)
        self.flags += [verdict.flag] if verdict.flag else []
        if verdict.flag and verdict.withheld:
            work = Work(self.job, check.id, self.standing)
            return self._judged(check, [work.finding(verdict.flag.evidence, "", "learning.not-learnt")])
        if waiting := self._waiting_for(check):
            return waiting
        scored = learning.score(trainer, self.standing, self.options.effort, figures=self.options.figures)
        self.outcomes += trainer.outcomes
        summary, substitutes = scored.summary, self.standing.substitutes
        if scored.measure:
            values = [float(run.value) for run in trainer.runs(scored.measure.runs, self.standing)]
            self.trained[check.id] = Trained(values, list(substitutes), list(self.standing.avoid))
        if substitutes:
            summary += (
                f" It was trained with the textbook's {' and '.join(substitutes)} "
                "in place of yours, so that one mistake costs once."
            )
        result = self._judged(check, scored.evidence, scored.points, summary.strip())
        result.measure, result.substituted = scored.measure, list(substitutes)
        return self._unless_repeated(check, result)

    def _waiting_for(self, check: CheckSettings) -> CheckResult | None:
        stubs = [id for id in check.needs if id in self.not_started]
        return (
            self._result(check, "skipped", f"This builds on work that is not started: see {', '.join(stubs)}.")
            if stubs
            else None
        )

    def _unless_repeated(self, check: CheckSettings, result: CheckResult) -> CheckResult:
        """One fault, one message: a check that only meets an earlier check's exception or hang is skipped."""
        faults = {_fault_key(finding) for finding in result.findings}
        for earlier in self.results.values():
            if not result.points and None not in faults and faults and faults <= set(map(_fault_key, earlier.findings)):
                return self._result(check, "skipped", f"This meets the same fault as {earlier.id}. Fix that first.")
        return result

    def _finished(self, outcome: Outcome) -> Outcome:
        if outcome.ending == "error":
            raise GraderError(outcome.reason)
        self.outcomes.append(outcome)
        return outcome

    def _judged(
        self, check: CheckSettings, evidence: list[Evidence], points: float | None = None, summary: str = ""
    ) -> CheckResult:
        findings = _of(Finding, evidence)
        if points is None:
            points = round(check.points * max(0.0, 1 - sum(finding.cost for finding in findings)), 1)
        result = self._result(check, "passed" if points == check.points else "partial" if points else "failed", summary)
        result.points, result.findings, result.notes = (
            points,
            findings,
            list(dict.fromkeys(_of(Note, evidence))),
        )
        result.mistakes = list(dict.fromkeys(finding.mistake for finding in findings if finding.mistake))
        result.message = "\n\n".join(filter(None, [summary, *map(finding_text, findings)]))
        self.flags += _of(Flag, evidence)
        self.flags += [Flag(_FLAGS[finding.mistake], finding.what) for finding in findings if finding.mistake in _FLAGS]
        self.figures[check.id] = [item for item in evidence if isinstance(item, Chart | Table | Replay)]
        return result

    def _result(self, check: CheckSettings, status: Status, summary: str) -> CheckResult:
        title = self.lab.title_of(check.id)
        return CheckResult(
            check.id, title, status, 0, check.points, summary, summary, mistakes=[], findings=[], notes=[]
        )


def _fault_key(finding: Finding) -> tuple[object, ...] | None:
    return (finding.mistake, finding.trace[-1]) if finding.mistake.startswith("code.") and finding.trace else None


def _whole_lines(printed: str) -> str:
    return printed.rpartition("\n")[0] or printed


def _of(kind: type[T], items: Sequence[object]) -> list[T]:
    return [item for item in items if isinstance(item, kind)]
