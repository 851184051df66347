"""The maze lab's learning runs. The sandbox hands over its greedy policy, and the judge follows it."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from environments.maze.maps import written
from environments.maze.physics import ACTIONS
from environments.maze.solving import Route, follow
from graders.author import Evidence, Experiment, Finding, Plan, Run, Student, train
from graders.author.probes import Setup
from graders.author.tabular import explain_watched

from . import inspection
from .learner import Robot
from .trials import Trial, checkpoints, generated_trials
from .twin import NavigatingTwin

# Nothing in a maze is random, and episodes begin everywhere.
_HARMLESS_HERE = ("learning.exploration-stays-high", "learning.steps-too-large")


class Navigating(Experiment[Robot]):
    """the robot learns the best route"""

    actions = len(ACTIONS)
    twin = NavigatingTwin

    def __init__(self, student: Student, plan: Plan, trials: list[Trial] | None = None) -> None:
        super().__init__(student, plan)
        self.trials = trials or generated_trials(plan.test_seed)
        self.routes: dict[int, Route] = {}  # the latest greedy one through each maze
        self._solved: set[int] = set()

    def start(self, setup: Setup) -> Robot:
        return self.student.create(Robot, setup, [written(trial.maze) for trial in self.trials])

    def checkpoints(self) -> list[int]:
        return checkpoints(self.plan.budget)

    def test(self, *, final: bool) -> float:
        """A maze is left alone once its route is the best."""
        for number, trial in enumerate(self.trials):
            if number not in self._solved:
                situations = trial.maze.situations
                policy = dict(zip(situations, self.meant(self.learner.policy(number), len(situations)), strict=True))
                self.routes[number] = follow(trial.maze, policy.__getitem__)
                if trial.share(self.routes[number]) == 100:
                    self._solved.add(number)
                    self.learner.stop_training(number)
        return fmean(trial.share(route) for trial, route in self._outcomes())

    def has_finished(self) -> bool:
        return len(self._solved) == len(self.trials)

    def result(self) -> Run:
        run = super().result()
        if self.has_finished() and self.spent < self.plan.budget:
            run.curve = [*run.curve, (float(self.plan.budget), run.value)]
        return run

    def inspect(self, *, struggling: bool) -> Iterator[Evidence]:
        outcomes = self._outcomes()
        worst, worst_route = min(outcomes, key=lambda outcome: inspection.interest(*outcome))
        if struggling:
            yield from self._reasons(worst)
        yield inspection.returns_table(outcomes)
        yield inspection.route_replay(worst, worst_route)

    def _outcomes(self) -> list[tuple[Trial, Route]]:
        return [(self.trials[number], route) for number, route in self.routes.items()]

    def _reasons(self, worst: Trial) -> Iterator[Finding]:
        for trial, route in self._outcomes():
            if trial.share(route) < 100 and (finding := inspection.needs_memory(self.student, trial, route)):
                yield finding
                return
        again = Navigating(self.student, replace(self.plan, watching=True), [worst])
        train(again)
        for reason in explain_watched(self.student, again.learner.watched(), state="encode", horizon=8):
            if reason.mistake not in _HARMLESS_HERE:
                yield reason
