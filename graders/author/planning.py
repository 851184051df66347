"""Small MDPs for labs on planning and prediction, and their true values. docs/templates/planning.md is the guide.

Every kit has this file. So it finds values by linear algebra, and not by the sweeps that students are to write.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = ["MDP", "Outcome", "random_mdp"]

_CHANCES = ((1.0,), (0.75, 0.25), (0.2, 0.8), (0.5, 0.3, 0.2), (0.1, 0.5, 0.4))


class Outcome(NamedTuple):
    probability: float
    next_state: int
    reward: float
    terminated: bool  # if so, nothing follows, whatever next_state is worth


class MDP:
    """`P[state][action]` lists an action's outcomes, as in Gymnasium's toy-text environments."""

    def __init__(self, P: Mapping[int, Mapping[int, Iterable[Sequence[Any]]]], name: str = "an MDP") -> None:
        self.name = name
        self.states = len(P)
        self.actions = len(P[0])
        # Plain tuples, so that it can be handed to student code.
        self.P = {s: {a: [tuple(one) for one in P[s][a]] for a in range(self.actions)} for s in range(self.states)}
        self._rewards = np.zeros((self.states, self.actions))
        self._moves = np.zeros((self.states, self.actions, self.states))
        for pair in np.ndindex(self.states, self.actions):
            for outcome in self.outcomes(*pair):
                self._rewards[pair] += outcome.probability * outcome.reward
                if not outcome.terminated:
                    self._moves[pair][outcome.next_state] += outcome.probability

    def outcomes(self, state: int, action: int) -> list[Outcome]:
        return [Outcome(*one) for one in self.P[state][action]]

    def changed(self, change: Callable[[list[Outcome], int], list[Outcome]]) -> "MDP":
        """With `change(outcomes, state)` for each action's outcomes. Many a mistake solves such another MDP."""
        return MDP({s: {a: change(self.outcomes(s, a), s) for a in row} for s, row in self.P.items()}, self.name)

    def action_values(self, values: ArrayLike, gamma: float) -> NDArray[Any]:
        """Of shape (states, actions), if the states have these values."""
        return np.asarray(self._rewards + gamma * self._moves @ np.asarray(values, float))

    def best_actions(self, values: ArrayLike, gamma: float, slack: float = 1e-3) -> list[list[int]]:
        """For each state, all the actions that are within `slack` of the best."""
        return [np.flatnonzero(row >= row.max() - slack).tolist() for row in self.action_values(values, gamma)]

    def policy_values(self, policy: ArrayLike, gamma: float) -> NDArray[Any]:
        """A policy is an action for each state, or a row of probabilities. At gamma = 1, its episodes must end."""
        chances = np.asarray(policy)
        if chances.ndim == 1:
            chances = np.eye(self.actions)[chances.astype(int)]
        moves = np.einsum("sa,san->sn", chances, self._moves)
        return np.linalg.solve(np.eye(self.states) - gamma * moves, (chances * self._rewards).sum(axis=1))

    def optimal_values(self, gamma: float) -> NDArray[Any]:
        """The least values that no action improves on."""
        from scipy.optimize import linprog  # here, since it takes half a second to load

        gains = (gamma * self._moves - np.eye(self.states)[:, None, :]).reshape(-1, self.states)
        solved = linprog(np.ones(self.states), A_ub=gains, b_ub=-self._rewards.ravel(), bounds=(None, None))
        if not solved.success:
            raise ValueError(f"With gamma = {gamma}, {self.name} has no definite optimal values. Use a gamma below 1.")
        return np.asarray(solved.x)


def random_mdp(
    seed: int,
    states: int = 6,
    actions: int = 3,
    *,
    rewards: tuple[int, int] = (-4, 4),
    terminal_states: int = 0,
    ending: float = 0.0,
    ties: int = 0,
    loops: bool = True,
) -> MDP:
    """An MDP with round numbers, named by the call that makes it. An action has one to three outcomes.

    rewards           the least and the greatest. They are whole numbers
    terminal_states   how many of the last states end the episode, and are worth 0
    ending            the share of other outcomes that end it too, although their next_state has a value
    ties              how many of the first states have an action twice
    loops             if false, every move leads to a later state, so even a wrong sweep tends to settle
    """
    if not 0 <= terminal_states < states or actions < 2 or not (loops or terminal_states):
        raise ValueError(
            "An MDP needs two actions, a state that is not terminal, and either loops or a terminal state."
        )
    random = Random(seed)
    first_terminal = states - terminal_states

    def pick(low: int, high: int) -> int:
        return low + int(random.random() * (high - low + 1))  # only random() stays the same between Pythons

    def outcome(state: int, probability: float) -> Outcome:
        next_state = pick(0, states - 1) if loops else pick(state + 1, min(state + 2, states - 1))
        terminated = random.random() < ending or next_state >= first_terminal
        return Outcome(probability, next_state, float(pick(*rewards)), terminated)

    def outcomes(state: int) -> list[Outcome]:
        if state >= first_terminal:
            return [Outcome(1.0, state, 0.0, True)]
        return [outcome(state, probability) for probability in _CHANCES[pick(0, len(_CHANCES) - 1)]]

    P = {state: {action: outcomes(state) for action in range(actions)} for state in range(states)}
    for state in range(min(ties, states)):
        twin = pick(1, actions - 1)
        P[state][twin] = P[state][twin - 1]
    options = {"rewards": rewards, "terminal_states": terminal_states, "ending": ending, "ties": ties, "loops": loops}
    usual = random_mdp.__kwdefaults__ or {}
    chosen = "".join(f", {name}={value}" for name, value in options.items() if value != usual[name])
    return MDP(P, f"random_mdp({seed}, {states}, {actions}{chosen})")
