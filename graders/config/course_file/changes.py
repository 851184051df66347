"""Reads what a course changes in a lab: which checks count, and their points, thresholds and budgets."""

from collections.abc import Callable

from graders.config.course_file.fields import HOW_TO_DROP, Field, points, signed
from graders.config.course_file.questions import read_questions
from graders.config.settings import BUDGET_FACTOR, TOTAL, Changes, Learning, Settings, Threshold
from graders.errors import UserError
from graders.text.values import number

CHECK_KEYS = ("points", "budget", "thresholds")
_THRESHOLD = "{value: 100, share: 0.8}"
_LARGE = 1e9


def read_changes(
    checks: Field | None, questions: Field | None, settings: Settings, trained_by: Callable[[str], str]
) -> Changes:
    """`trained_by(id)` is the check whose training runs that one measures, if it has none of its own."""
    changes = Changes()
    if checks:
        known = {check.id: check for check in settings.checks}
        for id, check in checks.entries("check", known, f"{settings.checks[0].id}: {{points: 20}}").items():
            if check.says_drop:
                changes.dropped_checks.append(id)
                continue
            for key, field in check.entries("setting", CHECK_KEYS, "points: 20", HOW_TO_DROP).items():
                learning = known[id].learning
                if key == "points":
                    changes.points[id] = field.read(points)
                elif learning is None:
                    others = " or ".join(one.id for one in settings.checks if one.learning)
                    raise field.error(f"{id} trains nothing, so it has only points. Put this under {others}.")
                elif key == "thresholds":
                    changes.thresholds[id] = _thresholds(field, learning)
                elif trainer := trained_by(id):
                    raise field.error(f"{id} measures the training runs of {trainer}. Set the budget there.")
                else:
                    changes.budgets[id] = _budget(field, learning)
        kept = {id: check.points for id, check in known.items() if id not in changes.dropped_checks}
        if not kept:
            raise checks.error("this drops every check, so there would be nothing to grade.")
        if changes.dropped_checks and not changes.points:
            changes.points = _scaled_up(kept)
        _require_total(checks, kept | changes.points)
    if questions:
        read_questions(questions, settings.questions, changes)
    return changes


def _scaled_up(own: dict[str, float]) -> dict[str, float]:
    """These checks' points in the same proportions, as halves that add up to the total."""
    exact = {id: TOTAL * value / sum(own.values()) for id, value in own.items()}
    scaled = dict.fromkeys(own, 0.5)
    while sum(scaled.values()) < TOTAL:
        furthest_below = max(own, key=lambda id: exact[id] - scaled[id])
        scaled[furthest_below] += 0.5
    return scaled


def _require_total(checks: Field, given: dict[str, float]) -> None:
    total = sum(given.values())
    if gap := round(TOTAL - total, 6):
        raise checks.error(
            f"the points add up to {total:g} ({', '.join(f'{id} {value:g}' for id, value in given.items())}), "
            f"and scores are out of {TOTAL}. {'Add' if gap > 0 else 'Take away'} {abs(gap):g} somewhere. "
            "For a final grade out of another number, set `scale`."
        )


def _budget(field: Field, learning: Learning) -> int:
    budget = field.read(lambda text: number(text, _LARGE))
    least = learning.shortest
    most = learning.budget * BUDGET_FACTOR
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
    value = given["value"].read(lambda text: signed(text.removesuffix(sign), _LARGE))
    return Threshold(value, given["share"].read(_share), name)


def _share(text: str) -> float:
    share = number(text.removesuffix("%"), 100) / (100 if text.endswith("%") else 1)
    if share > 1:
        raise UserError(f"a share is from 0 to 1. Write {share / 100:g} or {share:g}%.")
    return share
