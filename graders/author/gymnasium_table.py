"""The table of transitions that Gymnasium's toy-text worlds publish, and the check that their `step` keeps to it."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from random import Random
from typing import Any, NamedTuple

from gymnasium.spaces import Discrete

from graders.author.gymnasium_world import GymnasiumWorld, Lane
from graders.twin.design import Refused, is_by_chance
from graders.twin.finite import Outcome, table_of

_RANDOM_STEPS = 20_000
_MOST_OBSERVATIONS = 100_000
_NOT_THE_WORLD = "the environment's own steps do not keep to its table of transitions"


class Transition(NamedTuple):
    """One step that the environment itself took."""

    before: int
    action: int
    after: int
    reward: float
    terminated: bool
    ticks: int  # of its episode, so far
    restart: int | None  # where the next episode began, if this one was over


def has_table(world: GymnasiumWorld) -> bool:
    space = world.space
    if not isinstance(space, Discrete) or space.start != 0 or space.n > _MOST_OBSERVATIONS:
        return False
    inner = world.make().unwrapped
    return hasattr(inner, "P") and hasattr(inner, "initial_state_distrib")


def take_step(lane: Lane, action: int) -> Transition:
    """It restarts the lane if the episode is over."""
    before: Any = lane.observation
    reward, terminated, is_over = lane.step(action)
    after: Any = lane.observation
    ticks = lane.length
    restart: Any = lane.restart() if is_over else None
    return Transition(before, action, after, reward, terminated, ticks, restart)


class Table:
    def __init__(self, world: GymnasiumWorld) -> None:
        assert isinstance(world.space, Discrete)
        self.observations = int(world.space.n)
        self._max_steps = world.max_steps
        inner: Any = world.make().unwrapped
        actions = range(world.first_action, world.first_action + world.actions)
        try:
            starts = [(chance, cell, 0.0, False) for cell, chance in enumerate(inner.initial_state_distrib)]
            self._starts = self._merged(starts)
            self._outcomes = [
                [self._merged(inner.P[cell][action]) for action in actions] for cell in range(self.observations)
            ]
        except (LookupError, TypeError, ValueError):
            raise Refused("the environment's table of transitions cannot be read") from None
        self.data = table_of(self._starts, self._outcomes)

    def require_borne_out(self, transitions: Iterable[Transition]) -> None:
        """Each of these must be in the table, and they must come about as often as it says."""
        seen: dict[tuple[int, int] | None, Counter[Any]] = {}  # by the cell and the action. None is for the starts
        for step in transitions:
            if (step.restart is not None) != (step.terminated or step.ticks == self._max_steps):
                raise Refused("the environment cuts episodes short in a way of its own")
            seen.setdefault((step.before, step.action), Counter())[step.after, step.reward, step.terminated] += 1
            if step.restart is not None:
                seen.setdefault(None, Counter())[step.restart, 0.0, False] += 1

        # Outcomes of one chance are also counted together, which shows a small bias that is the same everywhere.
        totals: dict[Any, list[float]] = {}
        for key, counts in seen.items():
            if key and not 0 <= key[0] < self.observations:
                raise Refused(_NOT_THE_WORLD)
            listed = self._outcomes[key[0]][key[1]] if key else self._starts
            if not counts.keys() <= {outcome[1:] for outcome in listed}:
                raise Refused(_NOT_THE_WORLD)
            draws = counts.total()
            for rank, outcome in enumerate(listed):
                chance = outcome.chance
                parts = counts[outcome[1:]], draws * chance, draws * chance * max(1 - chance, 0)
                for group in ((key, rank), (chance, rank)):
                    totals[group] = [sum(pair) for pair in zip(totals.get(group, (0, 0, 0)), parts, strict=True)]
        if not all(is_by_chance(*total) for total in totals.values()):
            raise Refused(_NOT_THE_WORLD)

    def _merged(self, listed: Iterable[Any]) -> list[Outcome]:
        """Equal outcomes become one."""
        chances: dict[tuple[int, float, bool], float] = {}
        for chance, cell, reward, terminated in listed:
            if chance > 0:
                key = int(cell), float(reward), bool(terminated)
                chances[key] = chances.get(key, 0.0) + float(chance)
        if abs(sum(chances.values()) - 1) > 1e-6 or not all(0 <= key[0] < self.observations for key in chances):
            raise ValueError
        return [Outcome(chance, *key) for key, chance in chances.items()]


@cache
def checked_table(world: GymnasiumWorld) -> Table:
    """Raises Refused unless random play bears it out."""
    table = Table(world)
    random = Random(0)
    lane = Lane(world, 0)
    table.require_borne_out(take_step(lane, random.randrange(world.actions)) for _ in range(_RANDOM_STEPS))
    return table
