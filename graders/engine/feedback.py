"""Adds the results of a submission's checks up, with its notes, flags and figures."""

from collections.abc import Sequence

from graders.engine.outcomes import Outcomes, Training
from graders.engine.remarks import remarks
from graders.engine.results import Assessments, only, why_not_loaded
from graders.engine.tasks import Outcome
from graders.submission import Submission
from reports.model import CheckResult, Feedback, Flag, Note, SubmissionResult

_DECIMALS = 6  # only to drop the error of adding floats


def feedback(submission: Submission, outcomes: Outcomes, assessed: Assessments, shown: Sequence[str]) -> Feedback:
    """`shown` has the ids of the checks that were asked for."""
    results = [assessed[id].result for id in shown]
    # What the code prints or does in a staff-only check could show that check's cases.
    public = [id for id in assessed if not assessed[id].result.staff_only]
    has_lost_points = any(result.points < result.max_points for result in results)

    def remarks_on(checks: list[str]) -> Sequence[Note | Flag]:
        events = [event for ran in _that_ran(outcomes, checks) for event in ran.events]
        return remarks(events, has_lost_points=has_lost_points)

    flags = [*submission.flags, *_loading_flags(outcomes)]
    for assessment in assessed.values():
        flags += assessment.flags
    flags += only(Flag, remarks_on(list(assessed)))
    # The output of a check that is not shown would look like a stray print.
    printing = _that_ran(outcomes, [id for id in shown if id in public])
    printed = next((ran.printed for ran in printing if ran.printed), "")
    whole_lines = printed.rpartition("\n")[0] or printed
    notes = [*submission.notes, *only(Note, remarks_on(public))]
    result = added_up(submission.id, results, flags=flags, notes=notes, printed=whole_lines)
    figures = {id: assessment.figures for id, assessment in assessed.items()}
    trained = {id: one.trained for id, one in outcomes.checks.items() if isinstance(one, Training) and one.trained}
    return Feedback(result, figures, trained)


def added_up(
    id: str, results: list[CheckResult], *, flags: Sequence[Flag] = (), notes: Sequence[Note] = (), printed: str = ""
) -> SubmissionResult:
    return SubmissionResult(
        id=id,
        score=round(sum(result.points for result in results), _DECIMALS),
        max_score=round(sum(result.max_points for result in results), _DECIMALS),
        flags=list(dict.fromkeys(flag.id for flag in flags)),
        flag_evidence=list(dict.fromkeys(flags)),
        provisional=any(result.status == "error" for result in results),
        checks=results,
        notes=list(notes),
        printed=printed,
    )


def _that_ran(outcomes: Outcomes, checks: Sequence[str]) -> list[Outcome | Training]:
    """The loads, and those of these checks, in which the student's code ran and the grader did not fail."""
    candidates = [*outcomes.loads.values(), *(outcomes.checks[id] for id in checks)]
    return [
        one for one in candidates if isinstance(one, Training) or (isinstance(one, Outcome) and one.ending != "error")
    ]


def _loading_flags(outcomes: Outcomes) -> list[Flag]:
    return [
        Flag("not-loaded", f"{file} did not load. {why_not_loaded(load)}")
        for file, load in outcomes.loads.items()
        if load.ending not in ("done", "error")
    ]
