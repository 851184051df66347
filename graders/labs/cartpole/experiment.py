"""CartPole's learning runs. The sandbox sends actions, and the judge replays them to see what they achieve."""

import math
from collections.abc import Callable, Iterator

from environments.cartpole.physics import CARTPOLE
from environments.episodes import Streak, World
from graders.grading.experiment import Experiment, Run
from graders.grading.verified import Verified
from graders.grading.work import Evidence, Work
from graders.labs.cartpole import inspection
from graders.sandbox.faults import Fault

_UNTRAINED_EPISODES = 8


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
