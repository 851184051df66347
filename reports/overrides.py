"""A result as pages show it once the staff have set the points of some checks."""

from collections.abc import Mapping

from msgspec.structs import replace

from reports.model import CheckResult, Status, SubmissionResult


def overridden(result: SubmissionResult, overrides: Mapping[str, float]) -> SubmissionResult:
    """With the staff's points in place of the grader's. `overrides` has them by check id."""
    if not overrides:
        return result
    checks = [_with_points(check, overrides[check.id]) if check.id in overrides else check for check in result.checks]
    score = round(sum(check.points for check in checks), 6)
    return replace(result, checks=checks, score=score, provisional=any(check.status == "error" for check in checks))


def as_it_counts(result: SubmissionResult) -> SubmissionResult:
    return overridden(result, result.grade.overrides if result.grade else {})


def _with_points(check: CheckResult, points: float) -> CheckResult:
    status: Status = "failed"
    if points >= check.max_points:
        status = "passed"
    elif points:
        status = "partial"
    return replace(check, points=points, status=status)
