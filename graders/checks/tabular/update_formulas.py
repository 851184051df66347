"""Works out which formula an update computes: one of the known wrong ones, or a fit to its outputs."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache, partial
from types import CodeType

import numpy as np
from numpy.typing import NDArray

from graders.checks.tabular.transitions import Transition
from reports.model import Formula

Column = NDArray[np.float64]

RULE = "Q + alpha*(reward + gamma*M - Q)"
_BEST = "max Q[s′]"
_TAKEN = "Q[s′][a′]"

# M is the value taken from the next state.
_SHAPES = {
    RULE: "",
    "Q + alpha*(reward + gamma*M)": "old-value-not-subtracted",
    "Q + alpha*(reward + gamma*(M - Q))": "gamma-on-old-value",
    "alpha*(reward + gamma*M - Q)": "old-value-dropped",
    "alpha*(reward + gamma*M)": "old-value-dropped",
    "reward + gamma*M": "alpha-ignored",
    "Q + alpha*(reward + M - Q)": "gamma-ignored",
    "Q + alpha*(gamma*M - Q)": "reward-ignored",
    "Q + alpha*(gamma*(reward + M) - Q)": "reward-discounted",
    "Q + alpha*(gamma*reward + M - Q)": "reward-discounted",
    "Q + gamma*(reward + alpha*M - Q)": "alpha-gamma-swapped",
    "Q + (1 - alpha)*(reward + gamma*M - Q)": "weights-swapped",
    "Q - alpha*(reward + gamma*M - Q)": "wrong-sign",
    "Q + alpha*(reward - gamma*M - Q)": "wrong-sign",
    "Q + alpha*(reward + gamma*M + Q)": "wrong-sign",
    "Q + alpha*(-reward + gamma*M - Q)": "wrong-sign",
    "Q + alpha*(reward - Q) + gamma*M": "outside-alpha",
    "Q + alpha*reward + gamma*M - Q": "outside-alpha",
    "Q + reward + alpha*(gamma*M - Q)": "outside-alpha",
    "Q + alpha*(reward + gamma*M - 2*Q)": "old-value-twice",
    "2*Q + alpha*(reward + gamma*M - Q)": "old-value-twice",
    "Q + alpha*max(0, reward + gamma*M - Q)": "never-decreases",
    "Q + alpha*abs(reward + gamma*M - Q)": "never-decreases",
    "Q + alpha*(abs(reward) + gamma*M - Q)": "wrong-sign",
    "Q + (reward + gamma*M - Q)/alpha": "divided-by-rate",
    "Q + alpha*(reward + M/gamma - Q)": "divided-by-rate",
    "Q + alpha*(reward + gamma**M - Q)": "power-for-product",
    "Q + alpha*(reward + gamma*M - Q)**2": "error-squared",
    "Q*alpha*(reward + gamma*M - Q)": "step-multiplied",
    "max(Q, reward + gamma*M)": "never-decreases",
    "Q + alpha*(max(0, reward) + gamma*M - Q)": "clipped",
    "Q + alpha*(max(0, reward + gamma*M) - Q)": "clipped",
    "Q + alpha*(int(reward + gamma*M) - Q)": "rounded",
    "Q + alpha*(int(reward) + gamma*M - Q)": "rounded",
    "Q + int(alpha*(reward + gamma*M - Q))": "rounded",
    "int(Q + alpha*(reward + gamma*M - Q))": "rounded",
    "round(Q + alpha*(reward + gamma*M - Q))": "rounded",
    "round(Q + alpha*(reward + gamma*M - Q), 1)": "rounded",
    "Q + alpha*clip(reward + gamma*M - Q, -1, 1)": "clipped",
    "Q + alpha*(clip(reward, -1, 1) + gamma*M - Q)": "clipped",
    "max(0, Q + alpha*(reward + gamma*M - Q))": "clipped",
}
_FUNCTIONS = {"max": np.maximum, "abs": np.abs, "int": np.trunc, "round": np.round, "clip": np.clip}

# What an update may take from the next state, and the mistake that this is. The rule's own comes first.
_NextValue = Callable[[Transition], float]
_NextValues = dict[str, tuple[str, _NextValue]]
_Q_LEARNING: _NextValues = {
    _BEST: ("", lambda case: max(case.next_row)),
    "0": ("future-ignored", lambda case: 0.0),
    "max Q[s]": ("max-at-old-state", lambda case: max(case.here)),
    "Q": ("max-at-old-state", lambda case: case.old),
    "Q[s′][a]": ("one-next-action", lambda case: case.next_row[case.action]),
    "Q[s′][0]": ("one-next-action", lambda case: case.next_row[0]),
    "Q[s′][last]": ("one-next-action", lambda case: case.next_row[-1]),
    "max(0, max Q[s′])": ("max-seeded-with-zero", lambda case: max(0, *case.next_row)),
    "max(−1, max Q[s′])": ("max-seeded-with-zero", lambda case: max(-1, *case.next_row)),
    "max of the whole table": ("max-over-all-states", lambda case: max(*case.here, *case.there)),
    "max(0, the whole table)": ("max-over-all-states", lambda case: max(0, *case.here, *case.there)),
    "Q[s′][best action in s]": ("one-next-action", lambda case: case.next_row[case.here.index(max(case.here))]),
    "Q[s][best action in s′]": ("max-at-old-state", lambda case: case.here[case.next_row.index(max(case.next_row))]),
    "int(max Q[s′])": ("rounded", lambda case: int(max(case.next_row))),
    "|max Q[s′]|": ("max-of-magnitudes", lambda case: abs(max(case.next_row))),
    "min Q[s′]": ("min-for-max", lambda case: min(case.next_row)),
    "mean Q[s′]": ("mean-for-max", lambda case: sum(case.next_row) / len(case.next_row)),
    "sum Q[s′]": ("mean-for-max", lambda case: sum(case.next_row)),
    "argmax Q[s′]": ("index-for-value", lambda case: case.next_row.index(max(case.next_row))),
    "last action number": ("index-for-value", lambda case: len(case.next_row) - 1),
    "max Q[s′][:−1]": ("max-misses-an-action", lambda case: max(case.next_row[:-1] or case.next_row)),
    "max Q[s′][1:]": ("max-misses-an-action", lambda case: max(case.next_row[1:] or case.next_row)),
    "max Q[s′][:4]": ("max-misses-an-action", lambda case: max(case.next_row[:4])),
    "max |Q[s′]|": ("max-of-magnitudes", lambda case: max(map(abs, case.next_row))),
    "largest-magnitude Q[s′]": ("max-of-magnitudes", lambda case: max(case.next_row, key=abs)),
}
_SARSA: _NextValues = {
    _TAKEN: ("", lambda case: case.next_value),
    _BEST: ("max-in-sarsa", _Q_LEARNING[_BEST][1]),
    **{text: _Q_LEARNING[text] for text in ("0", "Q", "max Q[s]")},
    "Q[s][a′]": ("max-at-old-state", lambda case: case._replace(stays=True).next_value),
    **{
        text: ("next-action-ignored", _Q_LEARNING[text][1])
        for text in ("Q[s′][a]", "Q[s′][0]", "Q[s′][last]", "min Q[s′]", "mean Q[s′]", "sum Q[s′]")
    },
    "a′": ("next-action-for-value", lambda case: case.next_action or 0),
}
_SOME_NEXT_VALUE = "Q[s′][some action]"
_WEIGHTS = [(a, g) for a in range(3) for g in range(3)]  # powers of alpha and gamma
_FIT_TOLERANCE = 0.05  # of a case's own tolerance


@dataclass
class Explanation:
    mistakes: list[str]
    formula: Formula | None  # None where it is the rule itself
    predict: Callable[[Sequence[Transition]], Column] | None  # None if the update picks at random
    shown_by: dict[str, Callable[[Transition], bool]] = field(default_factory=dict)  # a case that shows each mistake


def wrong_steps() -> Iterator[tuple[str, Callable[..., float]]]:
    """Each listed wrong shape with its mistake's id, as a function of (Q, reward, M, alpha, gamma)."""
    for shape, mistake in _SHAPES.items():
        if mistake:
            yield f"update.{mistake}", eval(f"lambda Q, reward, M, alpha, gamma: {shape}", dict(_FUNCTIONS))


def wrong_best_values() -> Iterator[tuple[str, _NextValue]]:
    """Each listed stand-in for Q-learning's max Q[s′], with its mistake's id."""
    for mistake, value in _Q_LEARNING.values():
        if mistake:
            yield f"update.{mistake}", value


def known_formula(cases: Sequence[Transition], new: Sequence[float]) -> Explanation | None:
    """The listed shape and next value that give every one of the `new` values, with the fewest mistakes."""
    columns = _columns(cases)
    tolerance = np.array([case.tolerance for case in cases])
    nexts = _next_columns(cases)
    right = next(iter(nexts))

    def matches(shape: str, next_value: Column) -> NDArray[np.bool_]:
        return np.abs(_evaluate(shape, columns, next_value) - new) <= tolerance

    def mistake_count(pair: tuple[str, str]) -> int:
        return len({*pair} - {RULE, right})

    for shape, text in sorted(itertools.product(_SHAPES, nexts), key=mistake_count):
        if matches(shape, nexts[text]).all():
            return _listed(shape, text, _next_values(cases))
    # With a random pick among the actions, or among ties, each case may match any one of several values.
    rows = np.array([case.next_row for case in cases])
    tied = [np.where(row == rows.max(axis=1), action, rows.argmax(axis=1)) for action, row in enumerate(rows.T)]
    if right == _BEST:
        random_picks = [(tied, "argmax Q[s′]", "index-for-value"), (list(rows.T), _SOME_NEXT_VALUE, "one-next-action")]
    else:
        random_picks = [(list(rows.T), _SOME_NEXT_VALUE, "next-action-ignored")]
    for options, text, slip in random_picks:
        for shape, mistake in _SHAPES.items():
            if np.any([matches(shape, option) for option in options], axis=0).all():
                return Explanation(_ids(mistake, slip), _beside_rule(right, shape.replace("M", "{}"), text), None)
    return None


def fitted_formula(cases: Sequence[Transition], new: Sequence[float]) -> Explanation | None:
    """A sum of products of alpha, gamma and the inputs, fitted to some cases and confirmed on all the others."""
    outputs = np.array(new)
    tolerance = np.array([case.tolerance for case in cases])
    if not np.isfinite(outputs).all():
        return None
    columns = _columns(cases) | _next_columns(cases)
    nexts = list(_next_values(cases))
    fitting = slice(-3 * len(cases) // 5, None)  # the unround cases come last
    for factors in _candidate_factors(nexts):
        terms = [(a, g, factor) for factor in factors for a, g in _WEIGHTS]
        design = np.column_stack([_term(columns, *term) for term in terms])
        weights = np.linalg.lstsq(design[fitting], outputs[fitting], rcond=None)[0]
        if (np.abs(design @ weights - outputs) > _FIT_TOLERANCE * tolerance).any():
            continue
        kept = np.abs(weights) > 2e-3
        weights = np.linalg.lstsq(design[fitting][:, kept], outputs[fitting], rcond=None)[0].round(3)
        if kept.sum() <= 8 and (np.abs(design[:, kept] @ weights - outputs) <= tolerance).all():
            found = dict(zip(itertools.compress(terms, kept), weights.tolist(), strict=True))
            return Explanation(["update.unlisted-formula"], _written(found, nexts[0]), partial(_predict, found))
    return None


def _candidate_factors(next_values: list[str]) -> Iterator[list[tuple[str, ...]]]:
    """The inputs to fit with, simplest first. Each factor is a product of columns."""
    usual: list[tuple[str, ...]] = [("reward",), ("Q",), ()]
    nexts = [text for text in next_values if text not in ("0", "Q", "last action number")]
    right = nexts[0]
    yield from ([(text,), *usual] for text in nexts)
    yield from ([(right,), (text,), *usual] for text in nexts[1:])
    for product in itertools.combinations_with_replacement(("reward", right, "Q"), 2):
        yield [(right,), product, *usual]
    yield [(right,), ("reward", right, "Q"), *usual]


def _term(columns: dict[str, Column], a: int, g: int, factor: tuple[str, ...]) -> Column:
    product: Column = np.prod(
        [columns["alpha"] ** a, columns["gamma"] ** g, *(columns[name] for name in factor)], axis=0
    )
    return product


def _predict(terms: dict[tuple[int, int, tuple[str, ...]], float], cases: Sequence[Transition]) -> Column:
    columns = _columns(cases) | _next_columns(cases)
    return sum((weight * _term(columns, *term) for term, weight in terms.items()), np.zeros(len(cases)))


def _written(terms: dict[tuple[int, int, tuple[str, ...]], float], right: str) -> Formula:
    """Laid out like the rule: the terms without alpha, then alpha times the rest."""
    names = list(dict.fromkeys(name for _, _, factor in terms for name in factor))

    def added(chosen: list[tuple[int, int, tuple[str, ...]]], alphas_taken_out: int, order: list[str]) -> str:
        text = ""
        for a, g, factor in sorted(
            chosen, key=lambda term: [order.index(n) if n in order else 1 for n in term[2]] or [3]
        ):
            weight = terms[a, g, factor]
            powers = {"alpha": a - alphas_taken_out, "gamma": g}
            parts = [name + "²" * (power - 1) for name, power in powers.items() if power]
            parts += [f"{{{names.index(name)}}}" for name in factor]
            parts = [f"{abs(weight):g}", *parts] if abs(weight) != 1 or not parts else parts
            text += f" {'-' if weight < 0 else '+'} {'*'.join(parts)}"
        if text.startswith(" - "):
            return "-" + text.removeprefix(" - ")
        return text.removeprefix(" + ")

    outside = added([term for term in terms if not term[0]], 0, ["Q", "reward"])
    inside = added([term for term in terms if term[0]], 1, ["reward", "", "Q"])
    return _beside_rule(right, " + ".join(filter(None, [outside, inside and f"alpha*({inside})"])) or "0", *names)


def _listed(shape: str, text: str, next_values: _NextValues) -> Explanation:
    mistake, value = next_values[text]
    mistakes = _ids(_SHAPES[shape], mistake)
    template = shape.replace(" + gamma*M", "") if text == "0" else shape
    formula = _beside_rule(next(iter(next_values)), template.replace("M", "{}"), text) if mistakes else None
    right_value = next(iter(next_values.values()))[1]

    def predict(cases: Sequence[Transition], shape: str = shape, value: _NextValue = value) -> Column:
        return _evaluate(shape, _columns(cases), _column(value, cases))

    def matters(case: Transition, shape: str, value: _NextValue) -> bool:
        """Whether mending one of two mistakes would change the result."""
        return bool(abs(predict([case]) - predict([case], shape, value))[0] > case.tolerance)

    shown_by: dict[str, Callable[[Transition], bool]] = {
        f"update.{_SHAPES[shape]}": partial(matters, shape=RULE, value=value),
        f"update.{mistake}": partial(matters, shape=shape, value=right_value),
    }
    return Explanation(mistakes, formula, predict, shown_by)


def _beside_rule(right: str, template: str, *values: str) -> Formula:
    """`right` is the rule's own next value."""
    rule, yours = _tokens(RULE.replace("M", "{}"), right), _tokens(template, *values)
    formula = Formula([], [])
    for change, i, j, k, m in SequenceMatcher(None, rule, yours, autojunk=False).get_opcodes():
        if j > i:
            formula.rule.append(("".join(rule[i:j]), change != "equal"))
        if m > k:
            formula.yours.append(("".join(yours[k:m]), change != "equal"))
    return formula


def _tokens(template: str, *values: str) -> list[str]:
    """Each of the `values` that fill the template stays one token."""
    typeset = template.replace("*", "·").replace("-", "−")
    return [token.format(*values) for token in re.findall(r"\{\d*\}|[\w.]+| [+−] |.", typeset)]


def _ids(*mistakes: str) -> list[str]:
    return [f"update.{mistake}" for mistake in mistakes if mistake]


def _next_values(cases: Sequence[Transition]) -> _NextValues:
    return _Q_LEARNING if cases[0].next_action is None else _SARSA


def _next_columns(cases: Sequence[Transition]) -> dict[str, Column]:
    return {text: _column(value, cases) for text, (_, value) in _next_values(cases).items()}


def _column(value: Callable[[Transition], float], cases: Sequence[Transition]) -> Column:
    return np.array([value(case) for case in cases], dtype=float)


def _columns(cases: Sequence[Transition]) -> dict[str, Column]:
    table = np.array([(case.old, case.reward, case.alpha, case.gamma) for case in cases])
    return dict(zip(("Q", "reward", "alpha", "gamma"), table.T, strict=True))


def _evaluate(shape: str, columns: dict[str, Column], next_value: Column) -> Column:
    with np.errstate(all="ignore"):  # a wrong shape may divide by 0 or overflow, and then matches nothing
        return np.asarray(eval(_compiled(shape), {**_FUNCTIONS, **columns, "M": next_value}))


@cache
def _compiled(shape: str) -> CodeType:
    return compile(shape, "<shape>", "eval")  # only ever one of those listed above
