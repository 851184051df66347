"""Dyna-Q. The model is never read: any order of planning is right if some remembered steps explain the new table."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from graders.checks.agents.one_step import (
    ONE_STEP_MISTAKES,
    ONE_STEP_SYMPTOMS,
    WRONG_BEST_VALUES,
    NextValue,
    best_value,
    learn_from,
)
from graders.checks.agents.td_step import TD_COSTS, joined
from graders.checks.agents.trials import Case, Trial, Values, table_trials
from graders.checks.agents.update_rule import Mistakes, Parts, UpdateRule, observe
from graders.engine.hooks import sent
from graders.engine.student import Student
from graders.sandbox.guest.agent_probes import AgentProbes, TestedAgent
from graders.sandbox.guest.learners.hooks import Step
from reports.model import Finding

_PLANNING_COST = 0.6  # of a mistake that leaves the real step right
_NO_PARTS: Parts = {}


def _latest(steps: list[Step]) -> list[Step]:
    return list({(step.observation, step.action): step for step in steps}.values())


def _rule(
    q: Values,
    case: Case,
    *,
    model: Callable[[Case], list[Step | None]] = lambda case: [*_latest(case.steps)],
    count: Callable[[Case], int] = lambda case: case.settings.planning_steps,
    recall: Callable[[Step, Step], Step] = lambda remembered, real: remembered,
    order: str = "real, planned",
    when_real: Parts = _NO_PARTS,
    when_planned: Parts = _NO_PARTS,
    next_value: NextValue = best_value,
    **parts: Any,
) -> None:
    """A draw of None is a planning step that does nothing."""
    parts["next_value"] = next_value
    if order.startswith("real"):
        learn_from(q, case.step, case, **{**parts, **when_real})
    options = model(case)
    for _ in range(count(case) if options else 0):
        if remembered := case.pick(options):
            learn_from(q, recall(remembered, case.step), case, **{**parts, **when_planned})
    if order.endswith("real"):
        learn_from(q, case.step, case, **{**parts, **when_real})


def _mixed_in(*fields: str) -> Parts:
    """Planning takes these fields from the real step."""
    return {"recall": lambda remembered, real: remembered._replace(**{name: getattr(real, name) for name in fields})}


def _with_untried(outcome: Callable[[int, int], Step | None], *, every_state: bool) -> Parts:
    """Planning draws any action, and takes `outcome` for one that was never tried."""

    def model(case: Case) -> list[Step | None]:
        known = {(step.observation, step.action): step for step in case.steps}
        states = range(case.settings.states) if every_state else sorted({state for state, _ in known})
        pairs = [(state, action) for state in states for action in range(case.settings.actions)]
        return list(dict.fromkeys(known.get(pair) or outcome(*pair) for pair in pairs))

    return {"model": model}


def _nothing_happens(state: int, action: int, next_state: int) -> Step:
    return Step(state, action, 0.0, next_state, False, False, None)


def _only(when: str, mistakes: Mistakes) -> Mistakes:
    return {mistake: [{when: parts} for parts in forms] for mistake, forms in mistakes.items()}


_Q_LEARNING = joined(ONE_STEP_MISTAKES, WRONG_BEST_VALUES)
# Those that explain less come first.
_PLANNING: Mistakes = {
    "planning.end-forgotten": [{"recall": lambda remembered, real: remembered._replace(terminated=False)}],
    "planning.none": [{"count": lambda case: 0}],
    "planning.count": [
        {"count": lambda case: max(0, case.settings.planning_steps - 1)},
        {"count": lambda case: min(1, case.settings.planning_steps)},
        {"count": lambda case: 1},
        {"count": lambda case: min(case.settings.planning_steps, len(_latest(case.steps)))},
        {
            "count": lambda case: (
                case.settings.planning_steps * (len(_latest(case.steps)) >= case.settings.planning_steps)
            )
        },
        {"count": lambda case: case.settings.planning_steps + 1},
    ],
    "planning.not-after-every-step": [
        {"count": lambda case: case.settings.planning_steps * (not case.step.terminated)},
        {"count": lambda case: case.settings.planning_steps * case.step.terminated},
    ],
    "planning.real-step-skipped": [{"order": "planned"}],
    "planning.order": [
        {"order": "planned, real"},
        {"model": lambda case: _latest(case.steps[:-1])},
    ],
    "planning.last-steps-forgotten": [
        {"model": lambda case: _latest([step for step in case.steps if not step.terminated])},
        {
            "model": lambda case: _latest([step for step in case.steps if not step.terminated]),
            "count": lambda case: case.settings.planning_steps * (not case.step.terminated),
        },
    ],
    "planning.real-step-mixed-in": [
        _mixed_in("terminated"),
        _mixed_in("reward"),
        _mixed_in("next_observation"),
        _mixed_in("action"),
        _mixed_in("observation"),
        _mixed_in("observation", "action"),
        _mixed_in("next_observation", "terminated"),
        _mixed_in("reward", "next_observation", "terminated"),
    ],
    "planning.old-outcome": [
        {"model": lambda case: _latest(case.steps[::-1])},
        {"model": lambda case: list(dict.fromkeys(case.steps))},
    ],
    "planning.untried-pairs": [
        _with_untried(lambda state, action: None, every_state=False),
        _with_untried(lambda state, action: _nothing_happens(state, action, state), every_state=False),
        _with_untried(lambda state, action: _nothing_happens(state, action, 0), every_state=False),
        _with_untried(lambda state, action: _nothing_happens(state, action, 0), every_state=True),
    ],
}


def check_dyna_q(student: Student, agent: TestedAgent, function: str) -> Iterator[Finding]:
    """The settings are `states`, `actions`, `alpha`, `gamma` and `planning_steps`."""
    in_one_place = [_only("when_planned", _Q_LEARNING), _only("when_real", _Q_LEARNING)]
    rule = UpdateRule(
        _rule,
        table_trials(alpha=(0.5, 0.25, 0.1), gamma=(0.5, 0.9, 1.0), planning_steps=(1, 0, 2, 2)),
        mistakes=joined(_PLANNING, _Q_LEARNING, *in_one_place),
        symptoms={**ONE_STEP_SYMPTOMS, "planning.wrong-update": lambda case, q: case.settings.planning_steps > 0},
        costs={
            **TD_COSTS,
            **dict.fromkeys([*_PLANNING, "planning.wrong-update"], _PLANNING_COST),
            "planning.end-forgotten": TD_COSTS["terminal.bootstraps"],
        },
    )
    found = list(rule.check(student, agent, function))
    yield from found or _draws(student, agent, function)


def _draws(student: Student, agent: TestedAgent, function: str) -> Iterator[Finding]:
    """Whether every remembered pair gets its turn. Each leads to a state worth 0, so each draw moves its entry."""
    draws = 8
    later_steps = 80
    pairs = [(0, 0), (0, 1), (1, 1), (1, 0), (2, 0), (2, 1)]
    endings = [False, True, False, False, False, True]
    early = [Step(*pair, 1.0, 4, is_end, truncated=not is_end) for pair, is_end in zip(pairs, endings, strict=True)]
    later = [Step(3, 0, 1.0, 4, False, True, None)] * later_steps
    settings = {"states": 5, "actions": 2, "alpha": 0.002, "gamma": 0.5, "planning_steps": draws}
    tables = observe(
        student, student.create(AgentProbes, sent(agent)), Trial(settings, np.zeros((5, 2)), early + later)
    )
    changes = np.diff(tables[len(early) :], axis=0)[:, :3] != 0
    start = f"With planning_steps = {draws}, it took both actions in states 0 to 2, and then {later_steps} more steps."
    never = [f"({state}, {action})" for state, action in np.argwhere(~changes.any(axis=0))]
    if not changes.any():
        what = f"{start} During those, it planned with none of the first six pairs."
        yield student.finding(what, function, "planning.only-recent", cost=_PLANNING_COST)
    elif never:
        what = f"{start} During those, it never planned with (s, a) = {' or '.join(never)}."
        is_one_each = (changes.any(axis=0).sum(axis=1) == 1).all()
        mistake = "planning.one-action-for-each-state" if is_one_each else "planning.some-never-drawn"
        yield student.finding(what, function, mistake, cost=_PLANNING_COST)
    elif changes.sum(axis=(1, 2)).max() == 1:
        what = f"{start} After each, all {draws} planning steps used the same pair."
        yield student.finding(what, function, "planning.drawn-once", cost=_PLANNING_COST)
