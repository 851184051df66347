"""Checks a student's network by what it does, whatever its layers are."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from graders.checks.properties import numbers
from graders.engine.answers import Tensor
from graders.engine.arguments import tensor
from graders.engine.student import Student
from graders.sandbox.guest.deep.networks import Behaviour, behaviour
from reports.model import Finding

_INPUTS = 3
_OUTPUTS = 5
Meaning = Literal["values", "logits"]


def check_network(student: Student, name: str, meaning: Meaning) -> Iterator[Finding]:
    """`name(inputs, outputs)` makes it. `meaning` says what its outputs are."""
    network = student.new(name, _INPUTS, _OUTPUTS)
    network.call("__call__", tensor(np.eye(2, _INPUTS)), returns=Tensor(2, _OUTPUTS))
    seen = student.probe(behaviour, name, _INPUTS, _OUTPUTS)
    try:
        fault = _first_fault(seen, meaning)
    except (ValueError, IndexError):  # the rows are not of the shapes that the probe has checked
        student.reject()
    if fault:
        mistake, what = fault
        yield student.finding(what, name, mistake)


def _first_fault(seen: Behaviour, meaning: Meaning) -> tuple[str, str] | None:
    outputs = np.array(seen.outputs)
    scrambled = np.array(seen.scrambled)
    if not np.isfinite(outputs).all():
        return "", "For ordinary observations, some outputs are infinite or NaN."
    if not seen.has_gradient:
        return "network.no-gradient", "The outputs have no gradient, so no loss could train this network."
    if not _close(seen.again, outputs):
        what = f"One observation gave {_row(outputs[0])}, and then {_row(seen.again[0])}."
        return "network.not-repeatable", what
    if seen.unlisted_tensors:
        what = f"The outputs depend on {seen.unlisted_tensors} tensors of weights that parameters() does not list."
        return "network.layers-unlisted", what
    if not _close(seen.alone, outputs[: len(seen.alone)]):
        what = f"One observation gave {_row(outputs[0])} in a large batch, and {_row(seen.alone[0])} in a small one."
        return "network.rows-mixed", what
    if _close(outputs, outputs[:1]):
        return "network.input-ignored", f"Every observation gives {_row(outputs[0])}."
    if scrambled.min() >= 0 and _close(scrambled.sum(axis=1), 1):
        return "network.probabilities", f"The outputs are never negative and add up to 1, as in {_row(outputs[0])}."
    # A log-softmax is never above 0, and yet its outputs are good logits.
    is_log_softmax = scrambled.max() <= 0 and _close(np.exp(scrambled).sum(axis=1), 1)
    if (scrambled.min() >= -1 or scrambled.max() <= 1) and not (is_log_softmax and meaning == "logits"):
        bound = "below" if scrambled.min() >= -1 else "above"
        edge = scrambled.min() if bound == "below" else scrambled.max()
        return "network.output-squashed", f"Even with large random weights, no output was {bound} {round(edge)}."
    # The inputs came in rounds, each with weights of its own.
    rounds = scrambled.reshape(-1, *outputs.shape)
    halfway = (rounds + np.roll(rounds, -1, axis=1)) / 2
    if _close(seen.scrambled_between, halfway.reshape(scrambled.shape)):
        return "network.linear", "Halfway between two observations, the outputs are always exactly halfway too."
    return None


def _close(one: object, other: object) -> bool:
    values = np.asarray(one, dtype=float)
    return bool(np.allclose(values, np.asarray(other), rtol=0, atol=1e-4 * max(np.abs(values).max(), 1e-3)))


def _row(outputs: object) -> str:
    return numbers(np.asarray(outputs).round(3))
