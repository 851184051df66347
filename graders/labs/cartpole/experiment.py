"""CartPole's learning runs. A run's value is how long its episodes last late in training, or in a greedy test."""

from collections.abc import Iterator
from random import Random

from environments.cartpole.measure import curve, measured_by, solved_at, training_measure
from environments.cartpole.physics import CARTPOLE, Observation
from environments.episodes import Streak, is_episode
from graders.author import Evidence, Experiment, Fault, Plan, Run, Student, mean_length, play_episode
from graders.author.probes import Setup

from . import inspection
from .learner import Balancer, Episodes
from .twin import BalancingTwin

_SHORT_TEST = 8  # episodes


class Balancing(Experiment[Balancer]):
    """the agent learns to balance the pole"""

    actions = CARTPOLE.actions
    checkpoint_count = 1
    twin = BalancingTwin

    def __init__(self, student: Student, plan: Plan) -> None:
        super().__init__(student, plan)
        self.episodes: list[bytes] = []  # the actions of each training episode
        self.streak = Streak()
        self.greedy_length = 0.0
        self.training_length = 0.0

    def start(self, setup: Setup) -> Balancer:
        return self.student.create(Balancer, setup)

    def train(self, until: int) -> Iterator[Episodes]:
        cut_short = True
        try:
            for report in self.learner.train(until):
                self._take(report)
                yield report
            cut_short = False
        finally:  # a run that is cut short counts for what it had reached
            self._replay_what_counts(cut_short=cut_short)

    def test(self, *, final: bool) -> float:
        if not self._is_enough(self.training_length):  # heavy exploration may hide a good table
            count = Streak.EPISODES if final else _SHORT_TEST
            self.greedy_length = mean_length(CARTPOLE, self._act, self.random, count, self.plan.enough)
        return self.greedy_length

    def result(self) -> Run:
        value = max(self.training_length, self.greedy_length)
        source = measured_by(self.training_length, value)
        return Run(value, curve(self.streak.lengths), stopped_early=self._is_enough(value), measured_by=source)

    def starts(self, count: int) -> list[Observation]:
        """Of the first training episodes."""
        random = Random(self.student.seed)
        return [CARTPOLE.start(random) for _ in range(count)]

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

    def _replay_what_counts(self, *, cut_short: bool) -> None:
        """Only what can earn points is replayed. The rest counts against the budget, and is drawn in the curve."""
        world = CARTPOLE.with_meanings(self.meanings)
        solved = solved_at(self.student.learning.full_marks)
        counted, self.training_length = training_measure(self.streak.lengths, solved, cut_short=cut_short)
        starts = self.starts(counted.stop)
        if not all(is_episode(world, starts[number], self.episodes[number]) for number in counted):
            self.streak = Streak()
            self.training_length = 0.0
            raise Fault("world-changed", "The episodes that your code played do not match the grader's simulation.")
