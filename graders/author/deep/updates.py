"""Checks a function that takes an optimizer's step, by how the weights move over several calls."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from graders.author.deep.cases import Case, arguments_for, networks_in
from graders.author.deep.linear import Linear, Values, read_weights
from graders.author.deep.losses import Loss
from graders.checks.properties import numbers
from graders.engine.named_calls import Instance
from graders.engine.student import Student
from graders.sandbox.guest.deep.networks import new_sgd
from reports.model import Finding

_RATE = 0.02
_TOLERANCE = 3e-3  # as a share of the largest move


@dataclass
class _Sgd:
    networks: list[Instance]

    def __reduce__(self) -> tuple[Any, ...]:
        return new_sgd, (self.networks, _RATE)


@dataclass
class _Call:
    """What one call did to one network."""

    move: Values
    downhill: list[Values]  # minus the gradient of its loss, in each right style
    has_gradient: bool  # afterwards


def check_update(
    student: Student, function: str, losses: Mapping[str, Loss], cases: Sequence[Case]
) -> Iterator[Finding]:
    """`losses` has the loss of each network that is trained, by its name in the cases.

    The function is called on each case in turn, with the networks of the first and an `optimizer` for those trained.
    A step may be scaled or clipped, and the gradients may be cleared before it or after it.
    """
    given = networks_in(cases[0])
    kept = {name: student.keep(network) for name, network in given.items()}
    optimizer = student.keep(_Sgd([kept[name] for name in losses]))
    now = _as_they_are(student, kept, given)  # in single precision
    calls: dict[str, list[_Call]] = {name: [] for name in losses}
    for case in cases:
        student.call(function, *arguments_for(student, function, {**case, **kept, "optimizer": optimizer}))
        after = _as_they_are(student, kept, given)
        for name, loss in losses.items():
            downhill = [-loss.gradients({**case, **now}, style)[name] for style in loss.right_options()]
            has_gradient = bool(read_weights(student, kept[name], given[name], "grad").any())
            calls[name].append(_Call(after[name].weights - now[name].weights, downhill, has_gradient))
        now = after

    steps = optimizer.get("steps", int)
    unmoved = [name for name in losses if not any(call.move.any() for call in calls[name])]
    if unmoved == list(losses):
        has_gradient = any(call.has_gradient for some in calls.values() for call in some)
        what = f"After {len(cases)} calls, no weight has changed."
        if not steps:
            yield student.without_effect(function, f"{what} optimizer.step() was never called.", "step.not-taken")
        else:
            when = "only after the step" if has_gradient else "neither at the step nor after it"
            yield student.finding(f"{what} There was a gradient {when}.", function, "step.without-gradient")
    elif not steps:
        yield student.finding(
            "The weights changed, but not through the optimizer given.", function, "step.own-optimizer"
        )
    elif unmoved:
        what = f"After {len(cases)} calls, no weight of `{unmoved[0]}` has changed."
        yield student.finding(what, function, "step.loss-left-out")
    else:
        findings = (_wrong_direction(student, function, name, some) for name, some in calls.items())
        if finding := next(filter(None, findings), None):
            yield finding


def _as_they_are(student: Student, kept: dict[str, Instance], given: dict[str, Linear]) -> dict[str, Linear]:
    found = {name: read_weights(student, kept[name], given[name]) for name in kept}
    return {name: Linear(weights, weights) for name, weights in found.items()}


def _wrong_direction(student: Student, function: str, name: str, calls: list[_Call]) -> Finding | None:
    styles = range(len(calls[0].downhill))
    if any(all(_is_along(call.move, call.downhill[style]) for call in calls) for style in styles):
        return None
    wrong = [number for number, call in enumerate(calls) if not any(_is_along(call.move, way) for way in call.downhill)]
    number = wrong[0] if wrong else len(calls) - 1
    what = (
        f"In call {number + 1} of {len(calls)}, with plain SGD, the biases of `{name}` should move in the direction "
        f"{numbers((_RATE * calls[number].downhill[0][:, -1]).round(4))}. "
        f"They moved by {numbers(calls[number].move[:, -1].round(4))}."
    )
    mistake = ""
    for style in styles:
        ways = [call.downhill[style] for call in calls]
        moves = [call.move for call in calls]
        if all(_is_along(move, -way) for move, way in zip(moves, ways, strict=True)):
            mistake = "step.uphill"
        elif _is_along(moves[0], ways[0]) and all(map(_is_mix, moves[1:], moves, ways[1:])):
            mistake = "step.no-zero-grad"
            what = f"The first call is right. {what}"
    if not calls[0].move.any() and all(call.move.any() for call in calls[1:]):
        mistake = "step.without-gradient"  # it steps with the gradient of the call before
    return student.finding(what, function, mistake)


def _is_along(move: Values, way: Values) -> bool:
    """Whether the move is a positive multiple of `way`, which may have been clipped at some size."""
    largest = np.abs(move).max()
    unclipped = np.abs(move) < largest * (1 - _TOLERANCE)
    if not largest > 0 or not way.any():
        return False
    basis = unclipped if np.count_nonzero(np.abs(way[unclipped]) > _TOLERANCE * np.abs(way).max()) else ~unclipped
    factor = np.abs(move[basis]).sum() / np.abs(way[basis]).sum()
    return bool(np.abs(move - np.clip(factor * way, -largest, largest)).max() <= _TOLERANCE * largest)


def _is_mix(move: Values, earlier_move: Values, way: Values) -> bool:
    """Whether the move is made of the earlier one and the right direction, as when gradients pile up."""
    parts = np.stack([earlier_move.ravel(), way.ravel()], axis=1)
    if not np.isfinite(parts).all():
        return False
    shares = np.linalg.lstsq(parts, move.ravel())[0]
    return bool((shares > 0).all() and np.abs(parts @ shares - move.ravel()).max() <= _TOLERANCE * np.abs(move).max())
