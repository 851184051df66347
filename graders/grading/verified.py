"""Takes actions from the sandbox, and finds out for itself what they achieve."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from random import Random

from environments.episodes import Streak, World, is_episode
from graders.grading.work import Work
from graders.sandbox.faults import Fault

_CURVE_POINTS = 80


@dataclass
class Verified:
    """Episodes whose best streak the judge's own simulation has confirmed."""

    streak: Streak = field(default_factory=Streak)
    recent: list[float] = field(default_factory=list)  # the moving average after each episode
    log: bytearray = field(default_factory=bytearray)

    def follow(
        self,
        work: Work,
        world: World,
        seed: int,
        budget: int,
        messages: Iterable[list[bytes]],
        *,
        all_count: bool = False,
    ) -> None:
        """A message has the actions of some episodes. Unless `all_count`, only the best streak can earn points.

        Only what can earn points is replayed. The rest counts against the budget, and is drawn in the curve.
        """
        episodes: list[bytes] = []
        try:
            for message in messages:
                self._take(work, world, budget, message)
                episodes += message
        finally:  # a run that is cut short counts for what it had reached
            random, counted = Random(seed), range(len(episodes)) if all_count else self.streak.best_episodes
            starts = [world.start(random) for _ in range(counted.stop)]
            if not all(is_episode(world, starts[index], episodes[index]) for index in counted):
                self.streak, self.recent, self.log = Streak(), [], bytearray()
                raise Fault("world-changed", "The episodes that your code played do not match the grader's simulation.")

    def _take(self, work: Work, world: World, budget: int, message: list[bytes]) -> None:
        actions, lengths = b"".join(message), list(map(len, message))
        is_possible = min(lengths, default=0) > 0 and max(lengths) <= world.max_steps
        if not is_possible or actions.strip(bytes(range(world.actions))) or len(self.log) + len(actions) > budget:
            work.session.reject()
        self.log += actions
        for length in lengths:
            self.streak.add(length)
            self.recent.append(self.streak.recent)

    def curve(self) -> list[tuple[float, float]]:
        points = list(zip(map(float, accumulate(self.streak.lengths)), self.recent, strict=True))
        return points[:: len(points) // _CURVE_POINTS + 1] + points[-1:]


def checked_policy(work: Work, policy: bytes, situations: int, actions: int) -> bytes:
    """A policy from the sandbox has one action for each situation."""
    if len(policy) != situations or max(policy, default=0) >= actions:
        work.session.reject()
    return policy


def best_untrained(work: Work, play: Callable[[str], float], worst: float = 0.0) -> float:
    """The better of `play(function)` for the two functions that could hide a controller, or `worst` if both fail."""
    best = worst
    for function in ("select", "choose_action"):
        try:
            best = max(best, play(function))
        except Fault:
            work.restart()  # other checks report it
    return best
