"""Takes actions from the sandbox, and finds out for itself what they achieve."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from random import Random

from environments.episodes import Streak, World, replay
from graders.grading.work import Work
from graders.sandbox.faults import Fault

_CURVE_POINTS = 80


@dataclass
class Verified:
    """Episodes as the judge's own simulation has them."""

    streak: Streak = field(default_factory=Streak)
    recent: list[float] = field(default_factory=list)  # the moving average after each episode
    log: bytearray = field(default_factory=bytearray)

    def follow(self, work: Work, world: World, seed: int, budget: int, chunks: Iterable[bytes]) -> None:
        starts = Random(seed)
        for chunk in chunks:
            if not chunk or max(chunk) >= world.actions or len(self.log) + len(chunk) > budget:
                work.session.reject()
            lengths = replay(world, starts, chunk)
            if sum(lengths) != len(chunk):
                raise Fault(
                    "world-changed",
                    "The episodes that your code played do not match the grader's simulation.",
                )
            self.log += chunk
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
