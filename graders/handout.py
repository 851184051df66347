"""A lab's handout, with its numbers filled in from the lab's settings."""

from jinja2 import Environment, StrictUndefined

from graders.lab import Lab
from graders.settings import Learning

_FAIRNESS = """\
Training is random, so the grader trains many times, with seeds that you do not know. Each run earns points along
straight lines between the values above, and you get the mean of the middle half of the runs. `check` uses fewer
runs, so its learning points are an estimate.

If your {} is written but wrong, the textbook's stands in for it during training, so that one mistake costs once.
Nothing stands in for a function that you have not started, or for your own design choices.

Keep the starter's file and function names. You may import NumPy, the standard library and helper files of your own."""


def handout(lab: Lab) -> str:
    settings = lab.settings
    template = Environment(undefined=StrictUndefined, keep_trailing_newline=True).from_string(
        (lab.folder / "handout.md").read_text(encoding="utf-8")
    )
    rubric = [f"| `{check.id}` | {check.points:g} | {check.summary} |" for check in settings.checks]
    questions = [f"{n}. {q.text} ({q.points:g} points, marked by staff)" for n, q in enumerate(settings.questions, 1)]
    return template.render(
        title=settings.title,
        credit=settings.credit,
        checks={check.id: check for check in settings.checks},
        rubric="\n".join(["| Check | Points | What it asks for |", "|---|---|---|", *rubric]),
        thresholds={check.id: _thresholds(check.learning) for check in settings.checks if check.learning},
        questions="\n".join(questions),
        fairness=_FAIRNESS.format(
            " or ".join({f"`{name}`": None for check in settings.checks for name in check.textbook})
        ),
    )


def _thresholds(learning: Learning) -> str:
    values = [f"{t.value:g}" + (f" (“{t.name}”)" if t.name else "") for t in learning.thresholds]
    rows = [
        [f"{learning.measure.capitalize()} ({learning.unit})", *values],
        ["---"] * (len(values) + 1),
        ["Share of the points", *(f"{threshold.share:.0%}" for threshold in learning.thresholds)],
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
