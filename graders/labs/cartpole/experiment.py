"""CartPole's learning runs. The sandbox sends actions, and the judge replays them to see what they achieve."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from random import Random

from environments.cartpole.physics import CARTPOLE
from environments.episodes import Streak, World, replay
from graders.grading.experiment import Experiment, Run
from graders.grading.work import Evidence, Work
from graders.labs.cartpole import inspection
from graders.sandbox.faults import Fault

_UNTRAINED_EPISODES = 8
_CURVE_POINTS = 80


@dataclass
class Verified:
    """Episodes as the judge's own simulation has them."""

    streak: Streak = field(default_factory=Streak)
    recent: list[float] = field(default_factory=list)  # the moving average after each episode
    log: bytearray = field(default_factory=bytearray)

    def follow(self, work: Work, world: World, seed: int, budget: int, chunks: Iterator[bytes]) -> None:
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


def train(
    work: Work,
    verified: Verified,
    budget: int,
    enough: float,
    *,
    permuted: bool = False,
    progress: Callable[[int], object] = lambda steps: None,
) -> None:
    def chunks() -> Iterator[bytes]:
        for chunk in work.session.stream("train", work.seed, budget, enough, permuted, yields=bytes):
            yield chunk
            progress(len(chunk))

    verified.follow(work, _world(permuted), work.seed, budget, chunks())


def exploit(work: Work, count: int, enough: float = math.inf, *, permuted: bool = False) -> Verified:
    verified, seed = Verified(), work.seed + 1
    chunks = work.session.stream("exploit", seed, count, enough, permuted, yields=bytes)
    verified.follow(work, _world(permuted), seed, count * CARTPOLE.max_steps, chunks)
    if len(verified.streak.lengths) > count:
        work.session.reject()
    return verified


def _world(permuted: bool) -> World:
    return CARTPOLE.with_actions_permuted() if permuted else CARTPOLE


class Balancing(Experiment):
    """the agent learns to balance the pole"""

    def run(self, work: Work, *, permuted: bool) -> Run:
        enough, training, run = work.learning.full_marks, Verified(), Run(0.0)
        try:
            train(work, training, work.learning.budget, enough, permuted=permuted)
            if training.streak.best < enough:  # heavy exploration may hide a good table
                run.value = exploit(work, Streak.EPISODES, enough, permuted=permuted).streak.best
        except Fault as fault:
            run.fault = work.finding_for(fault)
        run.value, run.curve = max(run.value, training.streak.best), training.curve()
        run.stopped_early = run.value >= enough
        return run

    def untrained(self, work: Work) -> float:
        best = 0.0
        for function in ("select", "choose_action"):
            verified = Verified()
            try:
                chunks = work.session.stream("untrained", work.seed, _UNTRAINED_EPISODES, function, yields=bytes)
                verified.follow(work, CARTPOLE, work.seed, _UNTRAINED_EPISODES * CARTPOLE.max_steps, chunks)
            except Fault:
                work.restart()  # other checks report it
            best = max(best, len(verified.log) / _UNTRAINED_EPISODES)
        return best

    def inspect(self, work: Work, *, struggling: bool) -> Iterator[Evidence]:
        training = Verified()
        work.session.run("watch")
        train(work, training, work.learning.budget, work.learning.full_marks)
        yield from inspection.inspect(work, training.log, exploit(work, 1).log, struggling=struggling)
