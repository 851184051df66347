"""One training run of an `Agent` or a `Loop`. The judge makes or replays every move in its own copy of the world."""

import math
import pickle
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from statistics import fmean
from typing import Any, ClassVar

from graders.author.gymnasium_world import DEFAULT_MAX_STEPS
from graders.author.learners.measures import (
    FinalReturn,
    Measure,
    PredictionError,
    Regret,
    TrainingReturn,
    root_mean_square,
)
from graders.author.learners.pictures import episode_figures, pulls_figure, values_chart
from graders.author.learners.sandboxed import SandboxedAgent
from graders.config.settings import Learning
from graders.engine.experiment import Plan, Run
from graders.engine.seeds import run_seed
from graders.engine.student import Evidence, Student
from graders.sandbox.guest.learners.actions import Action
from graders.sandbox.guest.learners.hooks import Agent, Loop
from graders.sandbox.guest.learners.lane import Env, Lane, Terms
from graders.sandbox.guest.learners.link import Report
from graders.sandbox.guest.learners.trainee import Trainee
from graders.sandbox.guest.training import Progress, Setup
from graders.sandbox.host.faults import Fault
from reports.model import Note

# In every second run of a prediction. True values that were typed in are then as far off as knowing nothing.
_HALVED = 0.5


class TrainingRun(SandboxedAgent):
    # `learning_check` sets these in a subclass.
    hooks: ClassVar[Agent | Loop]
    measure: ClassVar[Measure]
    repeats: ClassVar[int]

    def __init__(self, student: Student, plan: Plan) -> None:
        super().__init__(student, plan)
        self.learning: Learning = student.learning
        self.regret = 0.0  # of all lanes
        self._steps_a_copy = self.world.is_public and self.measure.allows_a_copy(self.world)
        self._results = b""  # for the sandbox, of its last moves
        self._is_finished = False
        self._is_paused = False
        self._has_overrun = False
        self._stopped_early = False
        self._value: float | None = None  # once it is final

    @cached_property
    def lanes(self) -> list[Lane]:
        lanes = [Lane(self.world.make(), self._terms(number)) for number in range(self.repeats)]
        if isinstance(self.measure, Regret):
            for lane in lanes:
                lane.before_step = self._add_regret
        return lanes

    @property
    def has_agent(self) -> bool:
        """A loop that returns its agent has none to test until it does."""
        return bool(self.hooks.make) or self._is_finished

    def start(self, setup: Setup) -> Trainee:
        parts: dict[str, Any] = {}
        if self._steps_a_copy:
            parts = {"make_copy": self.world.make, "copies": tuple(lane.terms for lane in self.lanes)}
        return self.create_trainee(learner=self.hooks, ask=self.measure.ask, lanes=self.repeats, **parts)

    def checkpoints(self) -> list[int]:
        return sorted({*super().checkpoints()} - {0})

    def train(self, until: int) -> Iterator[Progress]:
        while True:
            report = self.learner.advance(until, self._results)
            self._follow(report, until)
            if (spent := min(lane.spent for lane in self.lanes)) > self.spent:
                yield Progress(spent)
            if report.state != "stepping":
                break
        if report.state == "finished":
            self._finish()
        elif self.spent != until or until == self.plan.budget:
            self.student.reject()

    def has_finished(self) -> bool:
        return self._is_finished or self._stopped_early

    def test(self, *, final: bool) -> float:
        if self.plan.limit == 0 and not (self.has_agent and self.measure.ask):
            return self._chance()
        value = self._measured(final=final)
        self._stopped_early = not final and self.spent > 0 and self.is_enough(value)
        if final or self._stopped_early:
            self._value = value
            self._leave_the_loop()
        return value

    def result(self) -> Run:
        """A run that was cut short counts for its last test, or else for what its training had come to."""
        curve = [(spent, value) for spent, value in self.tests if not math.isnan(value)]
        value = self._value
        if value is None and self.spent and not self.measure.ask:
            value = self._measured(final=True)
        if value is None:
            # The curve of a loop that returns its agent shows training, and no test.
            value = curve[-1][1] if curve and self.hooks.make else self.learning.no_marks
        return Run(value, curve, self._stopped_early, measured_by=self._measured_by())

    def inspect(self, *, struggling: bool) -> Iterator[Evidence]:
        unit = self.learning.budget_unit
        if self._has_overrun:
            yield Note(
                "learning.over-budget", f"Your loop went on after its {self.plan.budget:,} {unit}, and was ended there."
            )
        elif struggling and self.spent < self.plan.budget / 2 and not self._stopped_early:
            yield Note(
                "learning.budget-unused", f"Your loop used only {self.spent:,} of its {self.plan.budget:,} {unit}."
            )
        if isinstance(self.measure, PredictionError):
            yield values_chart(self.measure.compared(self, 0))
        elif self.world.is_bandit:
            yield pulls_figure(self.world, self.lanes[0])
        elif isinstance(self.measure, FinalReturn):
            yield from self.show_an_episode("An episode after a typical run")
        else:
            yield from episode_figures(self.world, self.lanes[0], "The last episode of a typical run")

    def turn(self, lane: int) -> int:
        if isinstance(self.measure, PredictionError):
            return 0  # the true values are those of a policy, which must keep its meaning
        # Each of a bandit's repeats has its arms in other places, so that no arm is a good first guess.
        return super().turn(lane) + (lane if self.world.is_bandit else 0)

    # For the measures:

    def is_enough(self, value: float) -> bool:
        """Whether the run may stop at this value."""
        enough = self.plan.enough
        may_stop = self.measure.stop_early and (self.has_agent or not self.measure.ask)
        return may_stop and enough is not None and self.learning.reaches(value, enough)

    def test_return(self, episodes: int) -> float:
        return fmean(lane.total for agent in range(self.repeats) for lane in self.play(agent, episodes))

    def recent_return(self, episodes: int | None) -> float:
        """Of the last training episodes, or of all. While none is over, the first counts for what it has so far."""
        return fmean(fmean(lane.returns[-(episodes or 0) :] or [lane.total]) for lane in self.lanes)

    def values(self, lane: int, states: list[Any]) -> list[float]:
        values = self.learner.values(lane, pickle.dumps(states))
        if len(values) != len(states):
            self.student.reject()
        return values

    @classmethod
    def baselines(cls, seed: int) -> dict[str, float]:
        """Where the measure is no return of an episode that ends, `_chance` stands for them."""
        is_a_return = isinstance(cls.measure, FinalReturn | TrainingReturn)
        return super().baselines(seed) if is_a_return and cls.max_steps else {}

    def _terms(self, lane: int) -> Terms:
        is_halved = self.plan.permuted and isinstance(self.measure, PredictionError)
        counts_episodes = "episode" in self.learning.budget_unit.lower()
        return Terms(
            seed=run_seed(str(self.plan.test_seed), "world", lane),
            max_steps=self.max_steps or (DEFAULT_MAX_STEPS if counts_episodes else None),
            budget=self.plan.budget,
            counts_episodes=counts_episodes,
            turn=self.turn(lane),
            reward_scale=_HALVED if is_halved else 1.0,
            finishes_episodes=isinstance(self.measure, TrainingReturn),
            # Otherwise a single step could use up an episode that would have counted against the learner.
            allows_overtime=not self.measure.is_of_all_training,
        )

    def _add_regret(self, env: Env, action: Any) -> None:
        assert isinstance(self.measure, Regret)
        self.regret += float(self.measure.of_action(env.unwrapped, action))

    def _follow(self, report: Report, until: int) -> None:
        """Make the reported moves in the judge's own lanes."""
        self._note_pause(report)
        if len(report.moves) != self.repeats:
            self.student.reject()
        results = []
        for lane, moves in zip(self.lanes, report.moves, strict=True):
            for move in moves:
                if lane.spent >= until or (move is not None and lane.last.needs_reset):
                    raise self._world_changed()
                lane.make(None if move is None else self.checked(move))
            if moves:
                results.append(tuple(lane.last))
        if not self._steps_a_copy:
            self._results = pickle.dumps(results)
        elif report.paid != [lane.paid for lane in self.lanes]:
            raise self._world_changed()

    def _world_changed(self) -> Fault:
        return Fault(
            "world-changed", "Your actions give other episodes in the grader's own world than beside your code."
        )

    def _note_pause(self, report: Report) -> None:
        self._is_paused = report.is_paused
        self.student.sessions[-1].is_paused = report.is_paused

    def _finish(self) -> None:
        if not any(move is not None for move in self.lanes[0].moves):
            raise Fault("env-unused", "Your training ended without a single step in the env that it was handed.")
        self._has_overrun = self._is_paused
        if self._has_overrun and self.measure.ask and not self.learner.has_agent():
            budget = f"{self.plan.budget:,} {self.learning.budget_unit}"
            raise Fault("over-budget", f"Your loop went on after its {budget}, so it never returned its agent.")
        self._is_finished = True

    def _measured(self, *, final: bool) -> float:
        if final and self.measure.is_of_all_training:
            for lane in self.lanes:
                lane.spend_the_rest()
        return self.measure.take(self, final=final)

    def _chance(self) -> float:
        """What stands for an untrained agent, where none can be tested: knowing nothing, or not choosing at all."""
        for lane in self.lanes:
            lane.spend_the_rest()
        if isinstance(self.measure, PredictionError):
            return root_mean_square([(0.0, true) for true in self.measure.true_values(self.lanes[0].env).values()])
        at_random = self.measure.take(self, final=True)
        if not isinstance(self.measure, Regret):
            return at_random
        return min([at_random, *map(self._regret_of, self.world.single_actions())])

    def _regret_of(self, action: Action) -> float:
        """Of taking this one action all the time."""
        self.regret = 0.0
        lane = Lane(self.world.make(), self._terms(0))
        lane.before_step = self._add_regret
        lane.spend_the_rest(action)
        return self.regret

    def _leave_the_loop(self) -> None:
        """Only to spare the process. Whatever the code does on its way out changes no result."""
        if self._is_paused and not self.plan.watching:
            with suppress(Fault):
                self._note_pause(self.learner.stop())

    def _measured_by(self) -> str:
        if isinstance(self.measure, FinalReturn) and not self.hooks.make:
            return f"{self.measure.episodes} test episodes of the agent that training returned"
        return ""
