"""What students learn of a staff-only check: its points, and the names of their mistakes. Never its cases."""

from msgspec.structs import replace

from reports.model import CheckResult, Finding
from reports.text import finding_text

_NOT_SHOWN = "Your code did not pass this check. Only the staff can see its cases."
_SKIPPED = "This check could not be run on your code. Fix what the other checks report first."


def without_cases(result: CheckResult) -> CheckResult:
    """All that could hold a case moves to `for_staff`. That includes any text that the student's code raised."""
    findings = [_without_case(finding) for finding in result.findings if finding.cost]
    findings = list({finding.mistake: finding for finding in findings}.values())
    summary = _SKIPPED if result.status == "skipped" else result.summary
    return replace(
        result,
        summary=summary,
        message="\n\n".join(filter(None, [summary, *map(finding_text, findings)])),
        findings=findings,
        notes=[],
        staff_only=True,
        for_staff="\n\n".join(filter(None, [result.message, *(note.text for note in result.notes)])),
    )


def _without_case(finding: Finding) -> Finding:
    return Finding(_NOT_SHOWN, finding.mistake, finding.name, finding.why, cost=finding.cost)
