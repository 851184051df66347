"""Renders the pages. Each is one file that needs no network."""

import hashlib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean, median
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
from markupsafe import Markup, escape

from reports import cells, layout, source
from reports.figures import Chart, Series
from reports.first_fix import first_fix
from reports.model import CheckResult, ClassResult, Feedback, Grade, SubmissionResult
from reports.overrides import as_it_counts, overridden
from reports.stored_figures import StoredFigures, restored, stored
from reports.text import certainty_text, grade_text, place_text

if TYPE_CHECKING:
    from jinja2 import Environment

_FEWEST_FOR_A_SUMMARY = 10
_FEWEST_WHO_ERRED = 3


class Link(NamedTuple):
    text: str
    address: str  # from the class's folder


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        layout=layout,
        place_text=place_text,
        certainty_text=certainty_text,
        grade_text=grade_text,
        staff_path=staff_path,
        passages=cells.passages,
        coloured=source.coloured_lines,
    )
    environment.filters.update(g=lambda number: f"{number:g}", script_data=_script_data, with_code=_with_code)
    return environment


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


def page_path(id: str) -> str:
    """Where a submission's page goes. The hash keeps apart ids that differ only in case or odd characters."""
    slug = re.sub(r"[^a-z0-9]+", "-", id.lower()).strip("-")[:60]
    if slug == id:
        return f"students/{slug}.html"
    return f"students/{slug}_{hashlib.sha256(id.encode()).hexdigest()[:10]}.html"


def staff_path(result: SubmissionResult) -> str:
    return staff_path_of(result.id)


def staff_path_of(id: str) -> str:
    return page_path(id).replace("students/", "staff/", 1)


def _drawn(figures: StoredFigures) -> dict[str, Markup]:
    macros: Any = _templates().get_template("figures.html").module
    html = {}
    for check, some in figures.items():
        html[check] = Markup(some) if isinstance(some, str) else macros.all(list(map(restored, some)))
    return html


def student_page(title: str, feedback: Feedback) -> str:
    """The page of `check`."""
    figures = stored(feedback.figures)
    return _checks_page(title, feedback.result, figures, {}, summary="", is_estimate=True, not_run=feedback.not_run)


def feedback_page(
    title: str,
    result: SubmissionResult,
    figures: StoredFigures,
    *,
    summary: str = "",
    overrides: Mapping[str, float] | None = None,
) -> str:
    """`summary` is the address of the class summary, where there is one. `overrides` serve a result without a grade."""
    overrides = result.grade.overrides if result.grade else overrides or {}
    return _checks_page(title, result, figures, overrides, summary=summary, is_estimate=False, not_run=[])


def _checks_page(
    title: str, result: SubmissionResult, figures: StoredFigures, overrides: Mapping[str, float], **values: object
) -> str:
    result = overridden(result, overrides)
    return render(
        "student.html",
        title=title,
        result=result,
        figures=_drawn(figures),
        overrides=overrides,
        first=first_fix(result.checks, overrides),
        **values,
    )


def class_page(
    results: ClassResult,
    *,
    other_pages: Sequence[Link] = (),
    notices: Sequence[str] = (),
    absent_grades: Mapping[str, float] | None = None,
) -> str:
    """`absent_grades` has, by id, the final grades that staff gave to students who handed in nothing."""
    results = _as_they_count(results)
    submissions = results.submissions
    grades = [submission.grade for submission in submissions if submission.grade]
    return render(
        "class.html",
        results=results,
        flagged=[submission for submission in submissions if submission.flags],
        flag_counts=Counter(flag for submission in submissions for flag in submission.flags),
        complete=len([grade for grade in grades if not grade.waiting]),
        grade_state=_grade_state,
        state_counts=Counter(map(_grade_state, grades)),
        other_pages=other_pages,
        notices=notices,
        absent_grades=absent_grades or {},
        **_statistics(results),
    )


def _as_they_count(results: ClassResult) -> ClassResult:
    return msgspec.structs.replace(results, submissions=list(map(as_it_counts, results.submissions)))


def _grade_state(grade: Grade) -> str:
    if not grade.waiting:
        return "not passed" if grade.passed is False else "complete"
    is_unmarked = not grade.set_by_staff and any(answer.points is None for answer in grade.written)
    return "to mark" if is_unmarked else "waits"


def summary_page(results: ClassResult) -> str:
    """For students. Its template gets counts only, and none so small that it could point at someone."""
    if len(results.submissions) < _FEWEST_FOR_A_SUMMARY:
        return render("summary.html", title=results.title, count=0)
    statistics = _statistics(_as_they_count(results))
    mistakes = [(name, why, len(who)) for _, name, why, who in statistics["mistakes"] if len(who) >= _FEWEST_WHO_ERRED]
    return render("summary.html", **(statistics | {"mistakes": mistakes}))


def _statistics(results: ClassResult) -> dict[str, Any]:
    submissions = results.submissions
    scores = [submission.score for submission in submissions]
    by_id: dict[str, list[CheckResult]] = {}
    for submission in submissions:
        for check in submission.checks:
            by_id.setdefault(check.id, []).append(check)
    return {
        "title": results.title,
        "count": len(submissions),
        "mean": round(fmean(scores), 1),
        "median": round(median(scores), 1),
        "distribution": _distribution(scores, submissions[0].max_score),
        "checks": [
            (
                checks[0],
                Counter(check.status for check in checks),
                round(fmean(check.points for check in checks), 1),
            )
            for checks in by_id.values()
        ],
        "mistakes": _mistakes(submissions),
    }


def _distribution(scores: list[float], most: float) -> Chart:
    counts = Counter(min(int(10 * score / most), 9) for score in scores)
    bars = Series("bars", [most * tenth / 10 for tenth in range(11)], [counts[tenth] for tenth in range(10)])
    return Chart("Score distribution", "score", "submissions", [bars])


def _mistakes(submissions: list[SubmissionResult]) -> list[tuple[str, str, str, list[SubmissionResult]]]:
    """Each mistake with its name, its explanation and who made it; the most common first."""
    made: dict[tuple[str, str, str], dict[str, SubmissionResult]] = {}
    for submission in submissions:
        findings = [finding for check in submission.checks for finding in check.findings if finding.mistake]
        for finding in findings:
            made.setdefault((finding.mistake, finding.name, finding.why), {})[submission.id] = submission
    commonest_first = sorted(made, key=lambda mistake: (-len(made[mistake]), mistake[0]))
    return [(*mistake, list(made[mistake].values())) for mistake in commonest_first]


def _with_code(message: str) -> Markup:
    """A message that is also printed in the terminal, where commands stand between backticks."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(message))))


def _script_data(value: object) -> Markup:
    """JSON that cannot end the script element that holds it."""
    return Markup(msgspec.json.encode(value).decode().replace("<", "\\u003c"))
