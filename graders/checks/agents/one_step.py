"""One entry of a table learns from one step: Q-learning, and rules that take another value from the next state."""

from collections.abc import Callable
from functools import partial
from typing import Any

from graders.checks.agents.td_step import TD_MISTAKES, by_id, joined, td_step
from graders.checks.agents.trials import Case, Values
from graders.checks.agents.update_rule import Mistakes
from graders.checks.tabular.transitions import Transition
from graders.checks.tabular.update_formulas import wrong_best_values
from graders.sandbox.guest.learners.hooks import Step

NextValue = Callable[[Values, Step, Case], float]


def best_value(q: Values, step: Step, case: Case) -> float:
    return float(q[step.next_observation].max())


def learn_from(
    q: Values,
    step: Step,
    case: Case,
    next_value: NextValue,
    *,
    ends: Callable[[Step], bool] = lambda step: step.terminated,
    **parts: Any,
) -> None:
    entry = step.observation, step.action
    settings = case.settings
    q[entry] = td_step(
        q[entry], step.reward, next_value(q, step, case), ends(step), settings.alpha, settings.gamma, **parts
    )


def _from_rows(value: Callable[[Transition], float], q: Values, step: Step, case: Case) -> float:
    here = tuple(q[step.observation])
    there = tuple(q[step.next_observation])
    return value(Transition(here, there, step.action, step.reward, case.settings.alpha, case.settings.gamma))


ONE_STEP_MISTAKES = joined(TD_MISTAKES, {"terminal.time-limit": [{"ends": lambda step: step.done}]})
ONE_STEP_SYMPTOMS: dict[str, Callable[[Case, Values], bool]] = {
    "terminal.wrong-target": lambda case, q: case.step.terminated,
    "update.wrong-when-staying": lambda case, q: case.step.next_observation == case.step.observation,
}
WRONG_BEST_VALUES: Mistakes = joined(
    by_id((mistake, {"next_value": partial(_from_rows, value)}) for mistake, value in wrong_best_values()),
    {
        "update.max-over-all-states": [{"next_value": lambda q, step, case: q.max()}],
        "update.one-next-action": [{"next_value": lambda q, step, case: case.pick(q[step.next_observation])}],
    },
)
