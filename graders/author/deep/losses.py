"""Compares a student's loss with a formula: its value, and its gradient in each network."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from graders.author.deep.cases import Case, arguments_for, described, first_row_repeated, networks_in, rows_in, short
from graders.author.deep.linear import Linear, Values, read_weights
from graders.checks.properties import number
from graders.engine.answers import Array
from graders.engine.named_calls import Instance
from graders.engine.student import Student
from graders.sandbox.host.faults import Fault
from reports.model import Finding

Options = Mapping[str, Any]

_NUDGE = 1e-6
_TOLERANCE = 3e-4  # as a share of the largest number. Single precision and a guard such as + 1e-6 stay within it
# Every loss can have these mistakes, so no formula needs the options.
_GENERAL: dict[str, Options | Sequence[Options]] = {
    "loss.sign": {"_sign": -1},
    "loss.not-detached": {"_detaching": "none"},
    "loss.wrong-side-detached": {"_detaching": "swapped"},
}


class _Answer(NamedTuple):
    value: float
    gradients: dict[str, Values]


@dataclass
class Loss:
    """`formula` works out in NumPy what the student's `function` should, from parameters of the same names.

    cases      arguments by name. Each network is a Linear, and arrays are handed over as tensors
    styles     for a keyword of the formula, all the values that are right
    mistakes   by id, the keywords that make the formula wrong in that way, or a list of such sets

    Any positive factor is accepted, such as a sum in place of a mean.
    """

    function: str
    formula: Callable[..., Any]
    cases: Sequence[Case]
    _: KW_ONLY
    styles: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    mistakes: Mapping[str, Options | Sequence[Options]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._parameters = set(inspect.signature(self.formula).parameters)

    def check(self, student: Student) -> Iterator[Finding]:
        """One mistake, or two together, are named only if they explain the value and all gradients of every case."""
        answers = [self._ask(student, case) for case in self.cases]
        if self._explains({}, answers):
            return
        # The first case that no style gets right, or else the first that the usual style does not.
        pairs = list(zip(self.cases, answers, strict=True))
        wrong = [pair for pair in pairs if not any(self._agrees(*pair, style) for style in self.right_options())]
        case, answer = (wrong or [pair for pair in pairs if not self._agrees(*pair, {})])[0]
        what = self._wording(case, answer)
        mistakes = self._mistakes(answers) or [self._symptom(student, answers)]
        for mistake in mistakes:
            yield student.finding(what, self.function, mistake, cost=1 / len(mistakes))
            what = "The same loss has this mistake too."

    def right_options(self) -> list[Options]:
        return [dict(zip(self.styles, values, strict=True)) for values in product(*self.styles.values())]

    def gradients(self, case: Case, options: Options) -> dict[str, Values]:
        """By central differences. What the formula takes from `detached` stays put meanwhile."""
        gradients = {}
        for name, network in networks_in(case).items():
            gradients[name] = np.zeros_like(network.weights)
            for index in np.ndindex(network.weights.shape):
                nudge = np.zeros_like(network.weights)
                nudge[index] = _NUDGE
                above = self._value({**case, name: replace(network, weights=network.weights + nudge)}, options)
                below = self._value({**case, name: replace(network, weights=network.weights - nudge)}, options)
                gradients[name][index] = (above - below) / (2 * _NUDGE)
        return gradients

    def _value(self, case: Case, options: Options) -> float:
        arguments = {name: value for name, value in {**case, **options}.items() if name in self._parameters}
        for name, network in networks_in(arguments).items():
            if options.get("_detaching") == "none":
                arguments[name] = Linear(network.weights, held=network.weights)
            elif options.get("_detaching") == "swapped":
                arguments[name] = Linear(network.held, held=network.weights)
        with np.errstate(all="ignore"):
            return float(options.get("_sign", 1) * self.formula(**arguments))

    def _ask(self, student: Student, case: Case) -> _Answer:
        networks = networks_in(case)
        kept = {name: student.keep(network) for name, network in networks.items()}
        arguments = arguments_for(student, self.function, {**case, **kept})
        loss = student.call(self.function, *arguments, returns=Instance)
        value = self._single_number(student, loss)
        if loss.get("__class__.__name__", str) == "Tensor" and loss.get("requires_grad", bool):
            loss.call("backward")
        return _Answer(value, {name: read_weights(student, kept[name], networks[name], "grad") for name in kept})

    def _single_number(self, student: Student, loss: Instance) -> float:
        try:
            return float(loss.read(Array()))
        except Fault as fault:
            if fault.kind != "shape":
                raise
            # One number in a tensor of shape (1,) does as well.
            if np.size(values := loss.read(list[Any])) != 1:
                fault.message = f"{self.function} gave shape {np.shape(values)}, where a loss is a single number."
                raise
            return float(np.ravel(values)[0])

    def _agrees(self, case: Case, answer: _Answer, options: Options) -> bool:
        return self._factor(case, answer, options) is not None

    def _factor(self, case: Case, answer: _Answer, options: Options) -> float | None:
        """The positive number by which the formula must be multiplied to give this answer, if there is one."""
        value = self._value(case, options)
        if not answer.value * value > 0:
            return None
        factor = answer.value / value
        # The slope in one direction rules out most forms, at a small part of the cost of a whole gradient.
        given = np.concatenate([gradient.ravel() for gradient in answer.gradients.values()])
        tolerance = _TOLERANCE * np.abs(given).max()
        name = max(answer.gradients, key=lambda name: np.abs(answer.gradients[name]).max())
        direction = answer.gradients[name] / (np.abs(given).max() or 1)
        moved = self._value(
            {**case, name: replace(case[name], weights=case[name].weights + _NUDGE * direction)}, options
        )
        slope = factor * (moved - value) / _NUDGE
        if not abs(slope - (answer.gradients[name] * direction).sum()) <= tolerance * direction.size:
            return None
        wanted = np.concatenate([gradient.ravel() for gradient in self.gradients(case, options).values()])
        return factor if np.abs(given - factor * wanted).max() <= tolerance else None

    def _explains(self, options: Options, answers: list[_Answer]) -> bool:
        """Whether the formula with these options, in one of the right styles, gives every answer."""
        pairs = list(zip(self.cases, answers, strict=True))
        return any(all(self._agrees(*pair, {**style, **options}) for pair in pairs) for style in self.right_options())

    def _mistakes(self, answers: list[_Answer]) -> list[str]:
        if not any(gradient.any() for answer in answers for gradient in answer.gradients.values()):
            return ["loss.no-gradient"]
        forms = [
            (mistake, options)
            for mistake, some in {**_GENERAL, **self.mistakes}.items()
            for options in ([some] if isinstance(some, Mapping) else some)
        ]
        for mistake, options in forms:
            if self._explains(options, answers):
                return [mistake]
        for (one, options), (other, more) in combinations(forms, 2):
            if one != other and not options.keys() & more.keys():
                with suppress(ValueError):  # together, their shapes may not fit
                    if self._explains({**options, **more}, answers):
                        return [one, other]
        return []

    def _symptom(self, student: Student, answers: list[_Answer]) -> str:
        """For a mistake that none of the formula's options makes."""
        if all(map(self._has_right_value, self.cases, answers)):
            return "loss.gradient-differs"
        alike = [{name: first_row_repeated(value) for name, value in case.items()} for case in self.cases]
        for style in self.right_options():
            if all(_is_usual(self._factor(case, self._ask(student, case), style), case) for case in alike):
                return "loss.rows-mixed"
        return ""

    def _has_right_value(self, case: Case, answer: _Answer) -> bool:
        return any(_is_usual(answer.value / self._value(case, style), case) for style in self.right_options())

    def _wording(self, case: Case, answer: _Answer) -> str:
        style = next(
            (one for one in self.right_options() if _is_usual(answer.value / self._value(case, one), case)), {}
        )
        value = self._value(case, style)
        used = {name: value for name, value in case.items() if name in self._parameters}
        start = f"On this batch of {rows_in(case)}:{described(used)}The loss is {number(value)}"
        if not self._has_right_value(case, answer):
            return f"{start}. Yours is {number(answer.value)}."
        wanted = self.gradients(case, style)
        factor = answer.value / value
        gaps = {name: np.abs(answer.gradients[name] - factor * wanted[name]).max(axis=0) for name in wanted}
        name = max(gaps, key=lambda name: gaps[name].max())
        # The biases are the easiest to follow, if they show it.
        column = -1 if gaps[name][-1] > 0.01 * gaps[name].max() else int(gaps[name].argmax())
        part = "biases" if column == -1 else f"weights on input {column}"
        return (
            f"{start}, and your value agrees. But the gradient for the {part} of `{name}` should be "
            f"{short(factor * wanted[name][:, column])}. Yours is {short(answer.gradients[name][:, column])}."
        )


def _is_usual(factor: float | None, case: Case) -> bool:
    """Whether it is that of a mean or a sum, which may be over a broadcast square, or halved."""
    usual = [half * rows_in(case) ** power for half in (0.5, 1, 2) for power in (0, 1, 2)]
    return factor is not None and bool(np.isclose(factor, usual, rtol=_TOLERANCE).any())
