"""CartPole's learning runs. A run's value is its best 100 episodes in a row, or a greedy test if that is higher."""

from collections.abc import Iterator
from itertools import accumulate
from random import Random

from environments.cartpole.physics import CARTPOLE, Observation
from environments.episodes import Streak, is_episode
from graders.author import Evidence, Experiment, Fault, Plan, Run, Student, mean_length, play_episode
from graders.author.probes import Setup

from . import inspection
from .learner import Balancer, Episodes

_SHORT_TEST = 8  # episodes
_CURVE_POINTS = 80


class Balancing(Experiment[Balancer]):
    """the agent learns to balance the pole"""

    actions = CARTPOLE.actions
    checkpoint_count = 1

    def __init__(self, student: Student, plan: Plan) -> None:
        super().__init__(student, plan)
        self.episodes: list[bytes] = []  # the actions of each training episode
        self.streak = Streak()
        self.greedy_length = 0.0
        self._moving_average: list[float] = []

    def start(self, setup: Setup) -> Balancer:
        return self.student.create(Balancer, setup)

    def train(self, until: int) -> Iterator[Episodes]:
        try:
            for report in self.learner.train(until):
                self._take(report)
                yield report
        finally:  # a run that is cut short counts for what it had reached
            self._replay_best_streak()

    def test(self, *, final: bool) -> float:
        if not self._is_enough(self.streak.best):  # heavy exploration may hide a good table
            count = Streak.EPISODES if final else _SHORT_TEST
            self.greedy_length = mean_length(CARTPOLE, self._act, self.random, count, self.plan.enough)
        return self.greedy_length

    def result(self) -> Run:
        value = max(self.streak.best, self.greedy_length)
        points = list(zip(map(float, accumulate(self.streak.lengths)), self._moving_average, strict=True))
        curve = points[:: len(points) // _CURVE_POINTS + 1] + points[-1:]
        return Run(value, curve, stopped_early=self._is_enough(value))

    def inspect(self, *, struggling: bool) -> Iterator[Evidence]:
        training_log = bytes(self.meant(log := b"".join(self.episodes), len(log)))
        greedy = play_episode(CARTPOLE, self._act, self.random)
        return inspection.inspect(self.student, self.learner, training_log, greedy, struggling=struggling)

    def _act(self, observations: list[Observation]) -> list[int]:
        return self.meant(self.learner.act(observations), len(observations))

    def _is_enough(self, value: float) -> bool:
        return self.plan.enough is not None and value >= self.plan.enough

    def _take(self, report: Episodes) -> None:
        lengths = [len(actions) for actions in report.actions]
        has_lengths = min(lengths, default=0) > 0 and max(lengths) <= CARTPOLE.max_steps
        adds_up = self.spent + sum(lengths) == report.spent <= self.plan.budget
        if not (has_lengths and adds_up) or b"".join(report.actions).strip(bytes(range(self.actions))):
            self.student.reject()
        self.episodes += report.actions
        for length in lengths:
            self.streak.add(length)
            self._moving_average.append(self.streak.recent)

    def _replay_best_streak(self) -> None:
        """Only what can earn points is replayed. The rest counts against the budget, and is drawn in the curve."""
        world = CARTPOLE.with_meanings(self.meanings)
        random = Random(self.student.seed)
        best = self.streak.best_episodes
        starts = [world.start(random) for _ in range(best.stop)]
        if not all(is_episode(world, starts[number], self.episodes[number]) for number in best):
            self.streak = Streak()
            self._moving_average = []
            raise Fault("world-changed", "The episodes that your code played do not match the grader's simulation.")
