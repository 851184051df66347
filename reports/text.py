"""Results as plain text."""

from reports.cells import Origin
from reports.model import Advice, Finding, Grade, Place, SubmissionResult


def place_text(place: Place) -> str:
    function = "" if place.function in ("", "<module>") else f", in {place.function}"
    return f"{Origin(place.file, place.cell, place.line)}{function}"


def finding_text(finding: Finding) -> str:
    """What happened, then why, then where."""
    lines = [finding.what]
    if finding.formula:
        yours = "".join(text for text, _ in finding.formula.yours)
        rule = "".join(text for text, _ in finding.formula.rule)
        lines += [f"On every case tried, your update computes   {yours}", f"The rule is   {rule}"]
    if finding.mistake:
        lines.append(f"{finding.name}. {finding.why}")
    lines += map(place_text, finding.trace)
    if finding.mistake.startswith("code.") and finding.trace and finding.trace[-1].code:
        lines.append(f"    {finding.trace[-1].code}")
    return "\n".join(lines)


def grade_text(grade: Grade) -> str:
    text = f"{grade.value:g} / {grade.scale:g}"
    if grade.waiting:
        return f"{text} so far; it needs {', '.join(grade.waiting)}"
    return text if grade.passed is None else f"{text}, {'passed' if grade.passed else 'not passed'}"


def certainty_text(result: SubmissionResult) -> str:
    """How near the learning points of `check` are to those of grading."""
    measures = [check.measure for check in result.checks if check.measure]
    if any(measure.trained_on == "code" for measure in measures):
        return "Learning points are an estimate: grading uses more runs."
    return "Grading trains in the same way, on other seeds, so expect nearly the same." if measures else ""


def advice_text(advice: Advice) -> str:
    return f"Try in {advice.function}: {advice.change}"
