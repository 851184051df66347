"""Renders the student's page and the class page. Each is one file that needs no network."""

import hashlib
import re
from collections import Counter
from functools import cache
from statistics import fmean, median
from typing import Any

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from reports import layout
from reports.figures import Chart, Series
from reports.model import ClassResult, Feedback, SubmissionResult
from reports.text import place_text


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(layout=layout, place_text=place_text)
    environment.filters.update(g=lambda number: f"{number:g}", script_data=_script_data)
    return environment


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


def page_path(id: str) -> str:
    """Where a submission's page goes. The hash keeps apart ids that differ only in case or odd characters."""
    slug = re.sub(r"[^a-z0-9]+", "-", id.lower()).strip("-")[:60]
    return (
        f"students/{slug}.html"
        if slug == id
        else f"students/{slug}_{hashlib.sha256(id.encode()).hexdigest()[:10]}.html"
    )


def student_page(title: str, feedback: Feedback) -> str:
    losing = [check for check in feedback.result.checks if check.status in ("failed", "partial")]
    return render(
        "student.html",
        title=title,
        result=feedback.result,
        figures=feedback.figures,
        first=next(iter(losing), None),
    )


def class_page(results: ClassResult) -> str:
    submissions = results.submissions
    scores = [submission.score for submission in submissions]
    statuses: dict[tuple[str, str, float], list[Any]] = {}
    for submission in submissions:
        for check in submission.checks:
            statuses.setdefault((check.id, check.title, check.max_points), []).append(check)
    return render(
        "class.html",
        title=results.title,
        results=results,
        mean=round(fmean(scores), 1),
        median=round(median(scores), 1),
        distribution=_distribution(scores, submissions[0].max_score),
        checks=[
            (
                *key,
                Counter(check.status for check in checks),
                round(fmean(check.points for check in checks), 1),
            )
            for key, checks in statuses.items()
        ],
        mistakes=_mistakes(submissions),
        flagged=[submission for submission in submissions if submission.flags],
    )


def _distribution(scores: list[float], most: float) -> Chart:
    counts = Counter(min(int(10 * score / most), 9) for score in scores)
    bars = Series("bars", [most * tenth / 10 for tenth in range(11)], [counts[tenth] for tenth in range(10)])
    return Chart("Score distribution", "score", "submissions", [bars])


def _mistakes(submissions: list[SubmissionResult]) -> list[tuple[str, str, str, list[SubmissionResult]]]:
    """Each mistake with its name, its explanation and who made it; the most common first."""
    made: dict[tuple[str, str, str], dict[str, SubmissionResult]] = {}
    for submission in submissions:
        for finding in (finding for check in submission.checks for finding in check.findings if finding.mistake):
            made.setdefault((finding.mistake, finding.name, finding.why), {})[submission.id] = submission
    return sorted(((*key, list(who.values())) for key, who in made.items()), key=lambda row: (-len(row[3]), row[0]))


def _script_data(value: object) -> Markup:
    """JSON that cannot end the script element that holds it."""
    return Markup(msgspec.json.encode(value).decode().replace("<", "\\u003c"))
