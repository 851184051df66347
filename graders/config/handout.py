"""A lab's handout, with its numbers filled in from the lab's settings."""

from collections.abc import Iterable, Iterator

from jinja2 import Environment, StrictUndefined, TemplateError

from graders.config.course_file.policy import Policy
from graders.config.lab import Lab
from graders.config.settings import Learning, Settings
from graders.config.stand_ins import private_names
from graders.errors import UserError
from graders.sandbox.guest import libraries

_TRAINING = """\
Training is random, so the grader trains many times, with seeds that you do not know. Each run earns points along
straight lines between the values above, and you get the mean of the middle half of the runs. `check` has other
seeds, and says so where its learning points are only an estimate."""
_PLAYING = """\
The grader plays several runs of episodes that you do not know. Each run earns points along straight lines between
the values above, and you get the mean of the middle half of the runs."""
_STAND_INS = """\
If your {} is written but wrong, the textbook's stands in for it in later checks{}, so that one mistake costs once.
Nothing stands in for a function that you have not started, or for your own design choices."""
_WITHHELD = """ Grading has all those stand-ins. The `check` in your kit
has none for {}, since that would give the answer away. While one of those is wrong, it may give
you fewer points than grading will."""
_IMPORTS = "Keep the starter's file and function names. You may import {}, and files of your own."


def handout(lab: Lab) -> str:
    file = lab.folder / "handout.md"
    try:
        title, _, body = _filled(file.read_text(encoding="utf-8"), lab).partition("\n")
    except TemplateError as error:
        raise UserError(f"{file} cannot be filled in from lab.yaml: {error}") from None
    deadlines = " ".join(_deadlines(lab.policy))
    return f"{title}\n\n{deadlines}\n{body}" if deadlines else f"{title}\n{body}"


def _filled(text: str, lab: Lab) -> str:
    settings = lab.settings
    template = Environment(undefined=StrictUndefined, keep_trailing_newline=True).from_string(text)
    rubric = [
        f"| `{check.id}` | {check.points:g} | {check.summary} |" for check in settings.listed if not check.dropped
    ]
    questions = [
        f"{n}. {q.text} (`{q.id}`: {q.points:g} points, marked by staff)" for n, q in enumerate(settings.questions, 1)
    ]
    return template.render(
        name=lab.name,
        title=settings.title,
        credit=settings.credit,
        checks={check.id: check for check in settings.listed},
        rubric="\n".join(
            ["| Check | Points | What it asks for |", "|---|---|---|", *rubric, *_under_the_rubric(settings)]
        ),
        thresholds={check.id: _thresholds(check.id, check.learning) for check in settings.listed if check.learning},
        questions="\n".join(questions) or "There are none in this course, so you need no report.",
        fairness="\n\n".join(filter(None, [_fairness(lab), " ".join(_final_grade(settings, lab.policy))])),
        pack=f'`bellmark pack {lab.name} --member "ID=Name"`',
    )


def _under_the_rubric(settings: Settings) -> Iterator[str]:
    for check in settings.listed:
        if check.dropped:
            yield f"\n**This course does not grade `{check.id}`,** whatever the rest of this handout says about it."
            yield f"It asked for this: {check.summary}"
        elif check.staff_only:
            yield f"\nOnly the staff can run `{check.id}`, so `check` cannot tell you about its points."


def withheld_stand_ins(lab: Lab) -> list[str]:
    """The functions for which grading has a stand-in, and the kit has none."""
    settings = lab.settings
    named = [name for check in settings.listed for name in check.textbook]
    public = {name for check in settings.listed if not check.staff_only for name in check.textbook}
    public -= {*settings.staff_only, *private_names(lab)}
    return list(dict.fromkeys(name for name in [*settings.staff_only, *named] if name not in public))


def _fairness(lab: Lab) -> str:
    settings = lab.settings
    has_runs = any(check.learning for check in settings.checks)
    trains = has_runs and not settings.weights
    paragraphs = []
    if has_runs:
        paragraphs.append(_TRAINING if trains else _PLAYING)
    if stand_ins := [name for check in settings.to_run for name in check.textbook]:
        paragraphs.append(_STAND_INS.format(_either(stand_ins), " and in training" if trains else ""))
        if withheld := withheld_stand_ins(lab):
            paragraphs[-1] += _WITHHELD.format(_either(withheld))
    paragraphs.append(_IMPORTS.format(libraries.in_words(settings.libraries)))
    return "\n\n".join(paragraphs)


def _either(names: Iterable[str]) -> str:
    *others, last = [f"`{name}`" for name in dict.fromkeys(names)]
    return f"{', '.join(others)} or {last}" if others else last


def _final_grade(settings: Settings, policy: Policy) -> Iterator[str]:
    """How the points add up, and a sentence for each rule that the course has set."""
    automatic = sum(check.points for check in settings.checks)
    written = sum(question.points for question in settings.questions)
    if written and policy.written_share != 0:
        yield f"The checks give {automatic:g} points, and the written questions {written:g}."
    if written and policy.written_share is None:
        yield f"All {automatic + written:g} count alike."
    yield f"The final grade is out of {policy.scale:g}."
    if policy.written_share is not None:
        yield f"The written questions make up {policy.written_share:g}% of the final grade."
    needs = [f"a grade of at least {policy.pass_mark:g}"] if policy.pass_mark else []
    needs += [f"full points on `{check}`" for check in policy.required_checks]
    if needs:
        yield f"To pass, you need {' and '.join(needs)}."


def _deadlines(policy: Policy) -> Iterator[str]:
    for round, due in enumerate(policy.due):
        zone = due.tzname() or policy.timezone
        what = f"Resubmission {round}" if round else "The lab"
        yield f"**{what} is due {due:%Y-%m-%d %H:%M}{f' ({zone})' if zone else ''}.**"
    if len(policy.due) > 1:
        yield f"Your {policy.count} round counts."
    if policy.late_per_day:
        cap = f", up to {policy.late_cap:g}%" if policy.late_cap < 100 else ""
        yield f"Each day begun after the deadline costs {policy.late_per_day:g}% of your grade{cap}."
    if policy.late_per_day and policy.grace_minutes:
        yield f"The first {policy.grace_minutes:g} minutes cost nothing."


def _thresholds(check: str, learning: Learning) -> str:
    values = [f"{t.value:g}" + (f" (“{t.name}”)" if t.name else "") for t in learning.thresholds]
    rows = [
        [f"{learning.measure.capitalize()} ({learning.unit})", *values],
        ["---"] * (len(values) + 1),
        [f"Share of the points for `{check}`", *(f"{threshold.share:.0%}" for threshold in learning.thresholds)],
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
