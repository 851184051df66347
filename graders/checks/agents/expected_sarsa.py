"""Expected SARSA under an ε-greedy policy. How ties are broken makes no difference to the expectation."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from graders.checks.agents.one_step import ONE_STEP_MISTAKES, ONE_STEP_SYMPTOMS, NextValue, best_value, learn_from
from graders.checks.agents.td_step import TD_COSTS, joined
from graders.checks.agents.trials import Case, Values, table_trials
from graders.checks.agents.update_rule import Mistakes, Parts, UpdateRule
from graders.engine.student import Student
from graders.sandbox.guest.agent_probes import TestedAgent
from graders.sandbox.guest.learners.hooks import Step
from reports.model import Finding

Chances = Callable[[Values, float], Values]  # of each action, given a row and ε


def _first_best(row: Values) -> Values:
    return np.where(np.arange(len(row)) == row.argmax(), 1.0, 0.0)


def _all_best(row: Values) -> Values:
    return np.where(row == row.max(), 1.0, 0.0)


def _shared(row: Values) -> Values:
    return _all_best(row) / np.count_nonzero(row == row.max())


def _epsilon_greedy(row: Values, epsilon: float, greedy: Callable[[Values], Values] = _shared) -> Values:
    return epsilon / len(row) + (1 - epsilon) * greedy(row)


def _expectation(
    chances: Chances = _epsilon_greedy, *, policy_at: str = "next_observation", values_at: str = "next_observation"
) -> NextValue:
    def value(q: Values, step: Step, case: Case) -> float:
        return float(chances(q[getattr(step, policy_at)], case.settings.epsilon) @ q[getattr(step, values_at)])

    return value


_EXPECTED = _expectation()


def _with_chances(*several: Chances) -> list[Parts]:
    return [{"next_value": _expectation(chances)} for chances in several]


def _split(best: Callable[[float, int], float], other: Callable[[float, int], float]) -> list[Parts]:
    """One chance for the best action and one for each other, as functions of ε and the number of actions."""

    def to_the_first(row: Values, epsilon: float) -> Values:
        return np.where(_first_best(row), best(epsilon, len(row)), other(epsilon, len(row)))

    def among_ties(row: Values, epsilon: float) -> Values:
        return np.where(_all_best(row), best(epsilon, len(row)) * _shared(row), other(epsilon, len(row)))

    def on_top(row: Values, epsilon: float) -> Values:
        rest = other(epsilon, len(row))
        return rest + (best(epsilon, len(row)) - rest) * _shared(row)

    return _with_chances(to_the_first, among_ties, on_top)


def _greedy_at_old_state(q: Values, step: Step, case: Case) -> float:
    """With any tie rule."""
    best = case.pick(np.flatnonzero(_all_best(q[step.observation])).tolist())
    row = q[step.next_observation]
    return float(case.settings.epsilon * row.mean() + (1 - case.settings.epsilon) * row[best])


def _rule(q: Values, case: Case, next_value: NextValue = _EXPECTED, **parts: Any) -> None:
    learn_from(q, case.step, case, next_value, **parts)


_MISTAKES: Mistakes = {
    "expected.maximum": [{"next_value": best_value}],
    "expected.ties": _with_chances(
        lambda row, epsilon: _epsilon_greedy(row, epsilon, _all_best),
        lambda row, epsilon: np.where(
            _all_best(row), (1 - epsilon + epsilon / len(row)) * _shared(row), epsilon / len(row)
        ),
    ),
    "expected.best-not-explored": [
        *_split(lambda epsilon, n: 1 - epsilon, lambda epsilon, n: epsilon / n),
        *_split(lambda epsilon, n: 1 - epsilon, lambda epsilon, n: epsilon / (n - 1)),
        *_with_chances(lambda row, epsilon: np.where(_all_best(row), 1 - epsilon, epsilon / len(row))),
    ],
    "expected.epsilon-not-shared": [
        *_split(lambda epsilon, n: 1 - epsilon, lambda epsilon, n: epsilon),
        *_split(lambda epsilon, n: 1, lambda epsilon, n: epsilon),
    ],
    "expected.chances-do-not-add-up": [
        *_split(lambda epsilon, n: 1 - epsilon, lambda epsilon, n: 0),
        *_split(lambda epsilon, n: epsilon / n, lambda epsilon, n: epsilon / n),
        *_split(lambda epsilon, n: 1, lambda epsilon, n: epsilon / n),
        *_split(lambda epsilon, n: 1 + epsilon / n, lambda epsilon, n: epsilon / n),
        *_split(lambda epsilon, n: 1 - epsilon / n, lambda epsilon, n: epsilon / n),
        *_split(lambda epsilon, n: 1 - epsilon + epsilon / n, lambda epsilon, n: 0),
        *_split(lambda epsilon, n: 1 - epsilon + epsilon / (n - 1), lambda epsilon, n: epsilon / (n - 1)),
        *_with_chances(lambda row, epsilon: _epsilon_greedy(row, epsilon) / len(row)),
    ],
    "expected.inverted": _with_chances(lambda row, epsilon: _epsilon_greedy(row, 1 - epsilon)),
    "expected.uniform": _with_chances(
        lambda row, epsilon: _epsilon_greedy(row, 1.0), lambda row, epsilon: np.ones(len(row))
    ),
    "expected.policy-at-old-state": [
        {"next_value": _expectation(policy_at="observation")},
        {"next_value": _greedy_at_old_state},
    ],
    "update.max-at-old-state": [{"next_value": _expectation(policy_at="observation", values_at="observation")}],
    "update.max-seeded-with-zero": [
        *_with_chances(lambda row, epsilon: epsilon / len(row) + (1 - epsilon) * _shared(row) * (row.max() > 0)),
    ],
    "update.min-for-max": _with_chances(lambda row, epsilon: _epsilon_greedy(-row, epsilon)),
    "update.index-for-value": [
        {
            "next_value": lambda q, step, case: (
                case.settings.epsilon * q[step.next_observation].mean()
                + (1 - case.settings.epsilon) * q[step.next_observation].argmax()
            )
        }
    ],
    "expected.sampled": [{"next_value": lambda q, step, case: case.pick(q[step.next_observation])}],
}


def check_expected_sarsa(student: Student, agent: TestedAgent, function: str) -> Iterator[Finding]:
    """The settings are `states`, `actions`, `alpha`, `gamma` and `epsilon`."""
    rule = UpdateRule(
        _rule,
        table_trials(alpha=(0.5, 0.25, 0.1), gamma=(0.5, 0.9, 1.0), epsilon=(0.2, 0.6, 0.1, 0.0)),
        mistakes=joined(ONE_STEP_MISTAKES, _MISTAKES),
        symptoms={
            **ONE_STEP_SYMPTOMS,
            "expected.ties": lambda case, q: _all_best(q[case.step.next_observation]).sum() > 1,
            "update.max-seeded-with-zero": lambda case, q: q[case.step.next_observation].max() <= 0,
        },
        costs={**TD_COSTS, "expected.ties": 0.4},
    )
    return rule.check(student, agent, function)
