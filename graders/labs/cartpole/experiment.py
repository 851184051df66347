"""CartPole's learning runs. The sandbox sends actions, and the judge replays them to see what they achieve."""

import math
from collections.abc import Callable, Iterator

from environments.cartpole.physics import CARTPOLE
from environments.episodes import Streak, World
from graders.grading.experiment import Experiment, Run
from graders.grading.verified import Verified, best_untrained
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
    def messages() -> Iterator[list[bytes]]:
        for message in work.session.stream("train", work.seed, budget, enough, permuted, yields=list[bytes]):
            yield message
            progress(sum(map(len, message)))

    verified.follow(work, _world(permuted), work.seed, budget, messages())


def exploit(work: Work, count: int, enough: float = math.inf, *, permuted: bool = False) -> Verified:
    verified, seed = Verified(), work.seed + 1
    messages = work.session.stream("exploit", seed, count, enough, permuted, yields=list[bytes])
    verified.follow(work, _world(permuted), seed, count * CARTPOLE.max_steps, messages)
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
        def play(function: str) -> float:
            verified, budget = Verified(), _UNTRAINED_EPISODES * CARTPOLE.max_steps
            messages = work.session.stream("untrained", work.seed, _UNTRAINED_EPISODES, function, yields=list[bytes])
            verified.follow(work, CARTPOLE, work.seed, budget, messages, all_count=True)
            return len(verified.log) / _UNTRAINED_EPISODES

        return best_untrained(work, play)

    def inspect(self, work: Work, *, struggling: bool) -> Iterator[Evidence]:
        training = Verified()
        work.session.run("watch")
        train(work, training, work.learning.budget, work.learning.full_marks)
        yield from inspection.inspect(work, training.log, exploit(work, 1).log, struggling=struggling)
