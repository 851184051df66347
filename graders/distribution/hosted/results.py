"""A result in the form that each hosted grader reads."""

from collections.abc import Callable
from typing import Any

from reports.model import CheckResult, SubmissionResult
from reports.text import advice_text, finding_text

_LONGEST_TEXT = 6000  # keeps PrairieLearn's file below its limit of 1 MB
_UNREADABLE = ("code.syntax", "code.merge-markers")
_PROVISIONAL = (
    "This score is provisional: the grader could not finish every check. That is not counted as your mistake."
)


def _gradescope(result: SubmissionResult, isolation: str) -> dict[str, Any]:
    """Only staff-only tests are hidden, since that also hides the total. Flags go to standard output, for staff."""
    tests: list[dict[str, Any]] = [
        {
            "name": _name(check),
            "score": check.points,
            "max_score": check.max_points,
            "status": "passed" if check.status == "passed" else "failed",
            "output": _text(check),
            "output_format": "text",
            "visibility": "after_published" if check.staff_only else "visible",
        }
        for check in result.checks
    ]
    return {
        "score": result.score,
        "output": _overview(result, [check for check in result.checks if not check.staff_only]),
        "output_format": "text",  # the default is HTML
        "stdout_visibility": "hidden",
        "extra_data": {"provisional": result.provisional, "isolation": isolation, "flags": result.flags},
        "tests": tests,
    }


def _prairielearn(result: SubmissionResult, isolation: str) -> dict[str, Any]:
    """It has no place for what only staff may see, so flags are left out."""
    if reasons := _format_errors(result):
        return {"gradable": False, "format_errors": reasons}
    return {
        "gradable": True,
        "score": result.score / result.max_score,
        "output": _overview(result, result.checks),
        "provisional": result.provisional,
        "isolation": isolation,
        "tests": [
            {"name": _name(check), "points": check.points, "max_points": check.max_points, "output": _text(check)}
            for check in result.checks
        ],
    }


def _format_errors(result: SubmissionResult) -> list[str]:
    """Why this upload should cost no attempt, if there is a reason."""
    findings = [finding for check in result.checks for finding in check.findings]
    # One that cost nothing, as in a helper file that is never used, does not stand in the way of a score.
    reasons = [finding_text(one) for one in findings if one.mistake in _UNREADABLE and one.cost]
    if not result.score:
        reasons += [one.what for one in findings if one.mistake == "code.missing-file"]
    failed = [check.status == "error" for check in result.checks]
    if all(failed) or (any(failed) and "grader-error" in result.flags):
        reasons.append("The grader could not finish. That is not your mistake: try again, or ask the staff.")
    return [reason[:_LONGEST_TEXT] for reason in dict.fromkeys(reasons)]


HOSTS: dict[str, Callable[[SubmissionResult, str], dict[str, Any]]] = {
    "gradescope": _gradescope,
    "prairielearn": _prairielearn,
}


def _name(check: CheckResult) -> str:
    return f"{check.id}: {check.title}"


def _text(check: CheckResult) -> str:
    parts = [check.message, *(f"Note: {note.text}" for note in check.notes), *map(advice_text, check.advice)]
    return "\n\n".join(filter(None, parts))[:_LONGEST_TEXT]


def _overview(result: SubmissionResult, shown: list[CheckResult]) -> str:
    lines = [f"Score: {result.score:g} / {result.max_score:g}"]
    if len(shown) < len(result.checks):
        points = round(sum(check.points for check in shown), 1)
        most = round(sum(check.max_points for check in shown), 1)
        lines = [f"Score: {points:g} / {most:g}", "The other checks are shown when grades are published."]
    if result.provisional:
        lines.append(_PROVISIONAL)
    return "\n".join([*lines, *(f"Note: {note.text}" for note in result.notes)])[:_LONGEST_TEXT]
