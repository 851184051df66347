"""Two fencers, each with a table of its own, who learn by fighting each other."""

from collections.abc import Sequence
from random import Random
from types import SimpleNamespace
from typing import Any

from environments.agents import with_given
from environments.duel.physics import ACTIONS, ONGOING, REVERSED, Fencer, Tick, View, fence, start, view
from environments.episodes import Moment, as_action, as_number, learn_from_record


def completed(module: Any) -> Any:
    return with_given(
        module,
        len(ACTIONS),
        GAMMA=0.9,
        learning_rate=lambda bout: max(0.02, 0.3 * 0.997**bout),
        exploration_rate=lambda bout: max(0.4, 0.997**bout),
    )


class Sparring:
    """`functions` has the starter's names. `meanings` says what each of the agent's actions does."""

    def __init__(self, functions: Any, meanings: Sequence[int] = range(len(ACTIONS))) -> None:
        encode, reward = functions.encode, functions.reward
        # What a fencer learns from is a view, and how the bout stood by then.
        self.agent = SimpleNamespace(**vars(functions))
        self.agent.discretize = lambda seen: encode(*seen[0])
        self.agent.shape_reward = lambda seen, _, ended: as_number(reward(seen[1], seen[0][0]), "reward")
        self.tables = [functions.new_table(), functions.new_table()]
        self.bouts = 0
        self._meanings = list(meanings)

    def fencer(self, side: int, *, exploring: bool) -> Fencer:
        agent = self.agent
        q = self.tables[side]
        actions = len(ACTIONS)
        meanings = self._meanings
        encode = agent.encode
        epsilon = agent.exploration_rate(self.bouts) if exploring else 0.0
        as_number(epsilon, "exploration_rate", finite=True)

        def act(seen: View) -> int:
            action = agent.choose_action(q, encode(*seen), epsilon) if exploring else agent.select(q, encode(*seen))
            if action.__class__ is not int or not 0 <= action < actions:
                action = as_action(action, actions, "choose_action" if exploring else "select")
            return meanings[action]

        return act

    def spar(self, random: Random) -> list[Tick]:
        """One bout, from which both learn."""
        ticks = list(fence(self.fencer(0, exploring=True), self.fencer(1, exploring=True), start(random)))
        self.learn_from(ticks)
        return ticks

    def learn_from(self, ticks: list[Tick]) -> None:
        for side, q in enumerate(self.tables):
            first = view(ticks[0][0], side), ONGOING
            learn_from_record(self.agent, q, len(ACTIONS), first, self._steps(ticks, side), self.bouts)
        self.bouts += 1

    def _steps(self, ticks: list[Tick], side: int) -> list[Moment]:
        """A fencer's step runs from one choice until it is free to choose again, or the bout has ended."""
        steps: list[Moment] = []
        action = 0
        for _, left, right, after, outcome in ticks:
            if (chosen := right if side else left) is not None:
                action = self._meanings.index(chosen)
            if outcome != ONGOING or not after[2 * side + 1]:
                seen = view(after, side), REVERSED[outcome] if side else outcome
                steps.append((action, seen, 0.0, outcome != ONGOING))
        return steps
