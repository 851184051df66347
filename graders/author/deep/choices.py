"""Checks how a function picks actions from a network's outputs, by counting many picks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from graders.author.deep.cases import parameters_of
from graders.author.deep.linear import Linear, Values, log_softmax
from graders.checks.properties import number, numbers
from graders.engine.arguments import LabError
from graders.engine.student import Student
from graders.sandbox.host.faults import Fault
from reports.model import Finding

_OBSERVATION = np.array([0.5, -1, 0.25, 2, -0.75], dtype=np.float32)
_PICKS = 400
_PICKS_IF_CERTAIN = 20
_STANDARD_ERRORS = 5.5  # right code is beyond this about once in ten million counts

Cases = Sequence[tuple[Sequence[float], float]]  # the network's outputs, and epsilon
Chances = Callable[[Values, float], Values]  # of each action, from the network's outputs and epsilon


def _uniform(outputs: Values) -> Values:
    return np.full(len(outputs), 1 / len(outputs))


def _only(action: Any, outputs: Values) -> Values:
    chances: Values = np.eye(len(outputs))[action]
    return chances


def _best(outputs: Values) -> Values:
    return _only(outputs.argmax(), outputs)


def _softmax(outputs: Values) -> Values:
    return np.exp(log_softmax(outputs))


def _mixed(greedy: Callable[[Values], Values] = _best, random: Callable[[Values], Values] = _uniform) -> Chances:
    return lambda outputs, epsilon: (1 - epsilon) * greedy(outputs) + epsilon * random(outputs)


def _among_first(count: int) -> Callable[[Values], Values]:
    return lambda outputs: np.eye(len(outputs))[:count].mean(axis=0)


_GREEDY_CASES: Cases = [
    ([0.5, 2.25, -1], 0),
    ([-3, -2, -4, -2.5, -0.5], 0),
    ([1.5, 0.25], 0),
    ([0.5, 2.25, -1, 1, 0], 1),
    ([-3, -2, -1], 0.3),
    ([4, 0.5, 3], 0.75),
]
_GREEDY_MISTAKES: dict[str, list[Chances]] = {
    "explore.inverted": [lambda outputs, epsilon: _mixed()(outputs, 1 - epsilon)],
    "explore.epsilon-ignored": [lambda outputs, _: _best(outputs), lambda outputs, _: _uniform(outputs)],
    "select.worst-action": [_mixed(greedy=lambda outputs: _best(-outputs))],
    "select.magnitudes": [_mixed(greedy=lambda outputs: _best(np.abs(outputs)))],
    "select.constant": [_mixed(greedy=lambda outputs: _only(0, outputs))],
    "select.random": [_mixed(greedy=_softmax)],
    "explore.action-unreachable": [
        *(_mixed(random=_among_first(count)) for count in (-1, 1, 2)),
        _mixed(random=lambda outputs: _among_first(-1)(outputs)[::-1]),
        _mixed(random=lambda outputs: (1 - _best(outputs)) / (len(outputs) - 1)),
    ],
}

# All logits are positive, so that code which takes them for probabilities gives an answer that can be named.
_SAMPLING_CASES: Cases = [([3.5, 5.5, 2.5], 0), ([5, 1], 0), ([2, 2, 1, 2, 3.5], 0)]
_SAMPLING_MISTAKES: dict[str, list[Chances]] = {
    "sample.always-best": [lambda outputs, _: _best(outputs)],
    "sample.softmax-twice": [lambda outputs, _: _softmax(_softmax(outputs))],
    "sample.logits-for-probabilities": [lambda outputs, _: outputs / outputs.sum()],
    "sample.policy-ignored": [lambda outputs, _: _uniform(outputs)],
}


def check_epsilon_greedy(student: Student, function: str) -> Iterator[Finding]:
    """The starter's function takes a network, an observation, epsilon, and perhaps the number of actions."""
    return _check(student, function, _GREEDY_CASES, _mixed(), _GREEDY_MISTAKES)


def check_sampling(student: Student, function: str) -> Iterator[Finding]:
    """The starter's function takes a network that gives logits, and an observation."""
    return _check(student, function, _SAMPLING_CASES, lambda outputs, _: _softmax(outputs), _SAMPLING_MISTAKES)


def _check(
    student: Student,
    function: str,
    cases: Cases,
    right: Chances,
    mistakes: Mapping[str, list[Chances]],
) -> Iterator[Finding]:
    taken = len(parameters_of(student, function))
    if not 2 <= taken <= 4:
        raise LabError(f"The starter's {function} must take a network and an observation, and at most two more.")
    counted = []
    for listed, epsilon in cases:
        outputs = np.array(listed, dtype=float)
        setting = f"Where the network gives {numbers(outputs)}" + (f" and ε = {number(epsilon)}" if taken > 2 else "")
        network = student.keep(Linear.giving(outputs, _OBSERVATION))
        arguments = [network, _OBSERVATION, float(epsilon), len(outputs)][:taken]
        picks = _PICKS_IF_CERTAIN if right(outputs, epsilon).max() == 1 else _PICKS
        try:
            actions = [student.call(function, *arguments, returns=float) for _ in range(picks)]
        except Fault as fault:
            fault.context = f"{setting}:"
            raise
        if strays := [action for action in actions if action not in range(len(outputs))]:
            is_a_value = np.isclose(strays, outputs.max(), atol=1e-4).all() or set(strays) == {int(outputs.max())}
            mistake = "select.value-for-action" if is_a_value else "explore.action-out-of-range"
            what = f"{setting}, yours gave {number(strays[0])}. The actions are 0 to {len(outputs) - 1}."
            yield student.finding(what, function, mistake)
            return
        counted.append((setting, outputs, epsilon, np.bincount(np.array(actions, dtype=int), minlength=len(outputs))))

    def misfit(form: Chances) -> float:
        return max(_misfit(counts, form(outputs, epsilon)) for _, outputs, epsilon, counts in counted)

    for setting, outputs, epsilon, counts in counted:
        if _misfit(counts, right(outputs, epsilon)) > _STANDARD_ERRORS:
            least, mistake = min((misfit(form), mistake) for mistake, forms in mistakes.items() for form in forms)
            what = (
                f"{setting}, the actions have the chances {numbers(right(outputs, epsilon).round(2))}. "
                f"In {counts.sum()} calls, your shares were {numbers((counts / counts.sum()).round(2))}."
            )
            yield student.finding(what, function, mistake if least <= _STANDARD_ERRORS else "")
            return


def _misfit(counts: Any, chances: Values) -> float:
    """In standard errors, for the action whose count is furthest off. The arcsine makes that hold for rare ones too."""
    if counts[chances < 1e-9].any():
        return np.inf
    shares = counts / counts.sum()
    gaps = np.arcsin(np.sqrt(shares)) - np.arcsin(np.sqrt(chances.clip(0, 1)))
    return float(2 * np.sqrt(counts.sum()) * np.abs(gaps).max())
