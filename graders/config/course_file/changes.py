"""Reads what a course changes in a lab: points, thresholds and budgets."""

from collections.abc import Callable

from graders.config.course_file.fields import Field
from graders.config.settings import Changes, Learning, Settings, Threshold
from graders.errors import UserError
from graders.text.values import number, quoted

CHECK_KEYS = ("points", "budget", "thresholds")
_THRESHOLD = "{value: 100, share: 0.8}"
_BUDGET_FACTOR = 20  # a lab measures at fixed shares of its budget, which has to leave room for them
_LARGE = 1e9


def read_changes(
    checks: Field | None, questions: Field | None, settings: Settings, trained_by: Callable[[str], str]
) -> Changes:
    """`trained_by(id)` is the check whose training runs that one measures, if it has none of its own."""
    changes = Changes()
    if checks:
        known = {check.id: check for check in settings.checks}
        for id, check in checks.entries("check", known, f"{settings.checks[0].id}: {{points: 20}}").items():
            for key, field in check.entries("setting", CHECK_KEYS, "points: 20").items():
                learning = known[id].learning
                if key == "points":
                    changes.points[id] = field.read(_points)
                elif learning is None:
                    others = " or ".join(one.id for one in settings.checks if one.learning)
                    raise field.error(f"{id} trains nothing, so it has only points. Put this under {others}.")
                elif key == "thresholds":
                    changes.thresholds[id] = _thresholds(field, learning)
                elif trainer := trained_by(id):
                    raise field.error(f"{id} measures the training runs of {trainer}. Set the budget there.")
                else:
                    changes.budgets[id] = _budget(field, learning)
        _require_same_total(checks, settings, changes)
    if questions:
        ids = [question.id for question in settings.questions]
        for id, question in questions.entries("question", ids, "QUESTION: {points: 10}").items():
            for field in question.entries("setting", ["points"], "points: 10").values():
                changes.questions[id] = field.read(_points)
    return changes


def _points(text: str) -> float:
    """Halves add up exactly, and survive the rounding of scores to one decimal."""
    points = number(text, 100)
    if not points or points % 0.5:
        raise UserError(f"{quoted(text)} must be whole or half points above 0, such as {max(1, round(points))}.")
    return points


def _require_same_total(checks: Field, settings: Settings, changes: Changes) -> None:
    points = {check.id: changes.points.get(check.id, check.points) for check in settings.checks}
    total = sum(points.values())
    wanted = sum(check.points for check in settings.checks)
    if gap := round(wanted - total, 6):
        raise checks.error(
            f"the points add up to {total:g} ({', '.join(f'{id} {value:g}' for id, value in points.items())}), "
            f"and scores are out of {wanted:g}. {'Add' if gap > 0 else 'Take away'} {abs(gap):g} somewhere. "
            "For a final grade out of another number, set `scale`."
        )


def _budget(field: Field, learning: Learning) -> int:
    budget = field.read(lambda text: number(text, _LARGE))
    least = learning.least_budget or max(1, learning.budget // _BUDGET_FACTOR)
    most = learning.budget * _BUDGET_FACTOR
    if budget % 1 or not least <= budget <= most:
        raise field.error(
            f"this takes a whole number of {learning.budget_unit} from {least} to {most}. "
            f"The lab's own is {learning.budget}."
        )
    return int(budget)


def _thresholds(field: Field, learning: Learning) -> list[Threshold]:
    is_percent = learning.unit == "per cent"
    thresholds = [_threshold(item, sign="%" if is_percent else "") for item in field.items()]
    own = ", ".join(f"{{value: {one.value:g}, share: {one.share:g}}}" for one in learning.thresholds)
    try:
        if len(thresholds) < 2:
            raise ValueError("it takes at least two thresholds")
        changed = Learning(learning.measure, learning.unit, learning.budget, "", thresholds, learning.runs)
        if changed.higher_is_better != learning.higher_is_better:
            better = "higher" if learning.higher_is_better else "lower"
            raise ValueError(f"a {better} {learning.measure} is better, and these thresholds reward the opposite")
        if learning.best is not None and changed.share(learning.best) < 1:
            raise ValueError(f"no run can reach {changed.full_marks:g}: the best is {learning.best:g} {learning.unit}")
        if is_percent and all(abs(one.value) <= 1 for one in thresholds):
            raise ValueError("these values look like fractions, and the unit is per cent")
    except ValueError as error:
        raise field.error(f"{error}. The lab's own are [{own}].") from None
    return thresholds


def _threshold(field: Field, sign: str) -> Threshold:
    given = field.entries("part of a threshold", ("value", "share", "name"), _THRESHOLD)
    if not {"value", "share"} <= given.keys():
        raise field.error(f"a threshold needs a value and a share, as in `{_THRESHOLD}`.")
    name = given["name"].read(str) if "name" in given else ""
    value = given["value"].read(lambda text: _signed(text.removesuffix(sign)))
    return Threshold(value, given["share"].read(_share), name)


def _signed(text: str) -> float:
    return -number(text[1:], _LARGE) if text.startswith(("-", "−")) else number(text, _LARGE)


def _share(text: str) -> float:
    share = number(text.removesuffix("%"), 100) / (100 if text.endswith("%") else 1)
    if share > 1:
        raise UserError(f"a share is from 0 to 1. Write {share / 100:g} or {share:g}%.")
    return share
