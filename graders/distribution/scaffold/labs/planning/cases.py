"""The worlds that the checks use. Each kind is there to tell one mistake from another."""

from dataclasses import dataclass

import numpy as np

from graders.author import recorded
from graders.author.planning import MDP, random_mdp

TOLERANCE = 1e-6


@dataclass
class Case:
    kind: str
    mdp: MDP
    gamma: float

    def __str__(self):
        return f"{self.mdp.name} and gamma = {self.gamma}"

    @property
    def values(self):
        """Some values to look ahead to. In the world of costs, they are all negative."""
        values = np.arange(self.mdp.states) * 7 % 11 + 0.5
        return -values if self.kind == "costs" else values - 4

    @property
    def policy(self):
        """Some policy to evaluate or to start from."""
        return (np.arange(self.mdp.states) * 5 + 1) % self.mdp.actions


# Every move leads on, so a sweep settles here even if it would grow for ever in a world with loops.
ONE_WAY = [
    Case("one-way", random_mdp(1, 5, 2, terminal_states=1, ending=0.2, loops=False), 0.5),
    Case("one-way", random_mdp(2, 9, 3, terminal_states=1, ending=0.2, ties=2, loops=False), 0.9),
    Case("one-way", random_mdp(3, 8, 4, rewards=(-5, -1), terminal_states=2, ending=0.1, loops=False), 0.8),
]
WITH_LOOPS = [
    Case("gains", random_mdp(4, 6, 3, rewards=(1, 5)), 0.7),  # values only rise, and all at about the same pace
    Case("costs", random_mdp(5, 6, 4, rewards=(-5, -1)), 0.7),  # values only fall
    Case("endings", random_mdp(8, 7, 2, rewards=(1, 5), ending=0.15), 0.6),  # but no state is terminal
    Case("mixed", random_mdp(6, 12, 3, terminal_states=1, ending=0.05, ties=3), 0.85),
    Case("slow", random_mdp(7, 5, 2, rewards=(0, 2)), 0.98),  # it takes hundreds of sweeps
]
CASES = ONE_WAY + WITH_LOOPS


@recorded
def optimal_values(reference):
    """By the name of each case's MDP."""
    return {case.mdp.name: case.mdp.optimal_values(case.gamma) for case in CASES}
