"""A bandit's estimates: the sample average, and the constant step size."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

import numpy as np

from graders.checks.agents.trials import Case, Trial, Values
from graders.checks.agents.update_rule import Mistakes, Parts, UpdateRule
from graders.checks.properties import number, numbers
from graders.engine.hooks import sent
from graders.engine.student import Student
from graders.sandbox.guest.agent_probes import AgentProbes, TestedAgent, pull
from graders.sandbox.guest.learners.hooks import Step
from reports.model import Finding

Move = Callable[[float, float, float], float]  # of (old estimate, reward, step)
Size = Callable[[Case], float]


def _move(old: float, reward: float, step: float) -> float:
    return old + step * (reward - old)


def _pulls(case: Case) -> np.float64:
    """Of the arm that was just pulled, this one included."""
    return np.float64(sum(step.action == case.step.action for step in case.steps))


def _rule(
    q: Values,
    case: Case,
    *,
    average_move: Move = _move,
    average_size: Size = lambda case: 1 / _pulls(case),
    constant_move: Move = _move,
    constant_size: Size = lambda case: case.settings.step_size,
) -> None:
    arm = case.step.action
    if case.settings.step_size is None:
        q[arm] = average_move(q[arm], case.step.reward, average_size(case))
    else:
        q[arm] = constant_move(q[arm], case.step.reward, constant_size(case))


def _moves(*moves: Move) -> list[Parts]:
    """In both branches, or in one."""
    branches = (["average_move", "constant_move"], ["average_move"], ["constant_move"])
    return [dict.fromkeys(names, move) for move in moves for names in branches]


def _average_sizes(*sizes: Size) -> list[Parts]:
    return [{"average_size": size} for size in sizes]


def _constant_sizes(*sizes: Size) -> list[Parts]:
    return [{"constant_size": size} for size in sizes]


_MISTAKES: Mistakes = {
    "average.count-off-by-one": _average_sizes(
        lambda case: 1 / (_pulls(case) + 1),
        lambda case: 1 / (_pulls(case) - 1),
        lambda case: 1 / max(1, _pulls(case) - 1),
    ),
    "average.wrong-count": _average_sizes(
        lambda case: 1 / len(case.steps),
        lambda case: 1 / case.settings.arms,
        lambda case: 1 / (2 * _pulls(case)),
    ),
    "average.latest-only": [*_average_sizes(lambda case: 1), *_moves(lambda old, reward, step: reward)],
    "average.whole-division": [
        *_average_sizes(lambda case: 1 // _pulls(case)),
        {"average_move": lambda old, reward, step: old + (reward - old) // round(1 / step)},
    ],
    "average.constant-step": [{"average_size": lambda case, size=size: size} for size in (0.1, 0.01, 0.05, 0.2)],
    "average.step-size-ignored": _constant_sizes(lambda case: 1 / _pulls(case)),
    "average.step-size-mixed-with-count": _constant_sizes(
        lambda case: case.settings.step_size / _pulls(case),
        lambda case: max(case.settings.step_size, 1 / _pulls(case)),
        lambda case: min(case.settings.step_size, 1 / _pulls(case)),
        lambda case: 1 if _pulls(case) == 1 else case.settings.step_size,
    ),
    "average.step-inverted": _moves(lambda old, reward, step: old + (reward - old) / step),
    "average.weights-swapped": _moves(lambda old, reward, step: step * old + (1 - step) * reward),
    "average.old-value-not-subtracted": _moves(
        lambda old, reward, step: old + step * reward,
    ),
    "average.old-value-underweighted": [
        *_moves(
            lambda old, reward, step: step * (reward - old),
            lambda old, reward, step: step * (old + reward),
            lambda old, reward, step: step * reward,
        ),
        {"average_move": lambda old, reward, step: (old + reward) / 2},
    ],
    "update.reward-ignored": _moves(lambda old, reward, step: old - step * old),
    "average.sum": _moves(lambda old, reward, step: old + reward),
    "average.wrong-sign": _moves(
        lambda old, reward, step: old - step * (reward - old),
        lambda old, reward, step: old + step * (reward + old),
        lambda old, reward, step: old + step * abs(reward - old),
    ),
    "update.rounded": _moves(
        lambda old, reward, step: np.trunc(_move(old, reward, step)),
        lambda old, reward, step: round(_move(old, reward, step), 2),
    ),
}


def _trials(step_sizes: Sequence[float | None]) -> list[Trial]:
    random = Random(0)
    trials = []
    for step_size in step_sizes:
        for arms, initial in ((2, 0.0), (2, 1.0), (3, 0.0), (4, 5.0), (3, -1.5)):
            if arms == 2:  # round numbers, for the examples
                pulls = [pull(0, 4.0), pull(0, 2.0), pull(1, 4.0), pull(0, 0.0), pull(1, -2.0)]
            else:
                pulls = [pull(random.randrange(arms), random.randrange(-80, 80) / 16) for _ in range(16)]
            settings = {"arms": arms, "initial": initial, "step_size": step_size}
            trials.append(Trial(settings, np.full(arms, initial), pulls))
    return trials


def _pull_text(step: Step) -> str:
    return f"arm {step.action}, reward = {number(step.reward)}"


def check_estimates(
    student: Student, agent: TestedAgent, function: str, *, step_sizes: Sequence[float | None] = (None, 0.25, 0.1)
) -> Iterator[Finding]:
    """The settings are `arms`, `initial` and `step_size`, which is None for the sample average."""
    trials = _trials(step_sizes)
    costs = {"average.step-size-ignored": 0.5, "average.step-size-mixed-with-count": 0.5}
    rule = UpdateRule(_rule, trials, mistakes=_MISTAKES, costs=costs, describe=_pull_text)
    found = list(rule.check(student, agent, function))
    yield from found
    if found or not agent.counts:
        return
    probes = student.create(AgentProbes, sent(agent))
    for trial in trials:
        arms = [step.action for step in trial.steps]
        wanted = [float(arms.count(arm)) for arm in range(trial.settings["arms"])]
        counts = probes.counts_after(trial.settings, trial.steps)
        if counts != wanted:
            what = (
                f"With step_size = {trial.settings['step_size']}, after pulls of the arms {arms}, "
                f"the counts should be {numbers(wanted)}. Yours are {numbers(counts[: len(wanted)])}."
            )
            yield student.finding(what, function, "average.pulls-not-counted", cost=0.5)
            return
