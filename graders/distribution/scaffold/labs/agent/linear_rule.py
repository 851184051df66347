"""A rule of the lab's own: semi-gradient TD(0) on tiles. Copy this for n-step SARSA, double Q-learning or traces.

The rule is a function whose parts are keywords. A mistake is the same function with a part replaced.
"""

from itertools import pairwise
from random import Random

import numpy as np

from graders.author import number
from graders.author.agents import TD_COSTS, TD_MISTAKES, Step, Trial, UpdateRule, td_step


def rule(
    w,
    case,
    old_value=lambda w, step, tile: w[step.observation].sum(),
    next_value=lambda w, step: w[step.next_observation].sum(),
    tiles=lambda w, step: step.observation,
    shared_by=lambda w, step: len(step.observation),
    write=lambda weight, change: weight + change,
    reads_old=np.copy,
    reads_next=np.copy,
    **parts,
):
    step = case.step
    settings = case.settings
    for_old = reads_old(w)
    for_next = reads_next(w)
    for tile in tiles(w, step):
        old = old_value(for_old, step, tile)
        future = next_value(for_next, step)
        new = td_step(old, step.reward, future, step.terminated, settings.alpha, settings.gamma, **parts)
        w[tile] = write(w[tile], (new - old) / shared_by(w, step))


MISTAKES = {
    "linear.step-not-shared": [{"shared_by": lambda w, step: 1}],
    "linear.step-shared-wrongly": [
        {"shared_by": lambda w, step: len(w)},
        {"shared_by": lambda w, step: len(step.observation) ** 2},
        {"shared_by": lambda w, step: 1 / len(step.observation)},
    ],
    "linear.error-changes-on-the-way": [
        {"reads_old": lambda w: w},
        {"reads_old": lambda w: w, "reads_next": lambda w: w},
    ],
    "linear.wrong-weights": [
        {"tiles": lambda w, step: step.next_observation},
        {"tiles": lambda w, step: range(len(w))},
        {"tiles": lambda w, step: range(len(step.observation))},
        {"tiles": lambda w, step: step.observation[:1]},
        {"tiles": lambda w, step: step.observation[-1:]},
    ],
    "linear.weights-replaced": [{"write": lambda weight, change: change}],
    "linear.wrong-gradient": [{"write": lambda weight, change: weight + change * weight}],
    "linear.mean-for-sum": [
        {
            "old_value": lambda w, step, tile: w[step.observation].mean(),
            "next_value": lambda w, step: w[step.next_observation].mean(),
        }
    ],
    "linear.weight-for-value": [{"old_value": lambda w, step, tile: w[tile]}],
    "linear.future-from-old-state": [{"next_value": lambda w, step: w[step.observation].sum()}],
}


def trials():
    """The simplest come first, and make the examples in feedback. The last have numbers that rule out coincidence."""
    random = Random(0)
    made = []
    for size, tilings, numbers in [(4, 2, [0, 1, 2, 4]), (6, 3, np.arange(-8, 8, 1 / 16).tolist())]:
        for alpha, gamma in [(0.5, 0.5), (0.25, 0.9), (0.1, 1.0)] * 4:
            # The states come from few tiles, so that s and s′ often share some.
            states = [sorted(random.sample(range(size), tilings)) for _ in range(4)]
            steps = []
            for state, next_state in pairwise(states):
                is_end = random.random() < 0.3
                steps.append(Step(state, 0, float(random.choice(numbers)), next_state, is_end, truncated=False))
            start = np.array(random.choices(numbers, k=size), dtype=float)
            made.append(Trial({"size": size, "alpha": alpha, "gamma": gamma}, start, steps))
    return made


def describe(step):
    return (
        f"active = {step.observation}, reward = {number(step.reward)}, "
        f"next_active = {step.next_observation}, terminated = {step.terminated}"
    )


LINEAR_TD = UpdateRule(rule, trials(), mistakes=MISTAKES | TD_MISTAKES, costs=TD_COSTS, name="w", describe=describe)
