"""A result in the form that each hosted grader reads."""

from collections.abc import Callable
from typing import Any

from reports.model import CheckResult, SubmissionResult

_LONGEST_TEXT = 6000  # keeps PrairieLearn's file below its limit of 1 MB
_PROVISIONAL = (
    "This score is provisional: the grader could not finish every check. That is not counted as your mistake."
)


def _gradescope(result: SubmissionResult, isolation: str) -> dict[str, Any]:
    tests: list[dict[str, Any]] = [
        {
            "name": _name(check),
            "score": check.points,
            "max_score": check.max_points,
            "status": "passed" if check.status == "passed" else "failed",
            "output": _text(check),
            "output_format": "text",
            "visibility": "visible",
        }
        for check in result.checks
    ]
    if result.flag_evidence:
        evidence = "\n".join(f"{flag.id}: {flag.evidence}" for flag in result.flag_evidence)
        tests.append({"name": "For staff", "output": evidence, "output_format": "text", "visibility": "hidden"})
    return {
        "score": result.score,
        "output": _overview(result),
        "output_format": "text",  # the default is HTML
        "stdout_visibility": "hidden",
        "extra_data": {"provisional": result.provisional, "isolation": isolation},
        "tests": tests,
    }


def _prairielearn(result: SubmissionResult, isolation: str) -> dict[str, Any]:
    """It has no place for what only staff may see, so flags are left out."""
    missing = [f.what for check in result.checks for f in check.findings if f.mistake == "code.missing-file"]
    unfinished = all(check.status == "error" for check in result.checks)
    if unfinished or (missing and not result.score):
        return {"gradable": False, "format_errors": missing or [_PROVISIONAL]}  # which costs no attempt
    return {
        "gradable": True,
        "score": result.score / result.max_score,
        "output": _overview(result),
        "provisional": result.provisional,
        "isolation": isolation,
        "tests": [
            {"name": _name(check), "points": check.points, "max_points": check.max_points, "output": _text(check)}
            for check in result.checks
        ],
    }


HOSTS: dict[str, Callable[[SubmissionResult, str], dict[str, Any]]] = {
    "gradescope": _gradescope,
    "prairielearn": _prairielearn,
}


def _name(check: CheckResult) -> str:
    return f"{check.id}: {check.title}"


def _text(check: CheckResult) -> str:
    return "\n\n".join(filter(None, [check.message, *(f"Note: {note.text}" for note in check.notes)]))[:_LONGEST_TEXT]


def _overview(result: SubmissionResult) -> str:
    lines = [f"Score: {result.score:g} / {result.max_score:g}", *[_PROVISIONAL] * result.provisional]
    return "\n".join([*lines, *(f"Note: {note.text}" for note in result.notes)])[:_LONGEST_TEXT]
