"""Learning runs in which the judge steps every episode itself. The sandbox never holds the environment."""

from collections.abc import Callable, Iterator
from functools import cached_property
from random import Random
from statistics import fmean
from typing import Any

from graders.author.gymnasium_table import Transition, take_step
from graders.author.gymnasium_world import GymnasiumWorld, Lane, Observation
from graders.checks.properties import number
from graders.checks.tabular.poor_learning import explain_watched
from graders.engine.episodes import Policy
from graders.engine.experiment import Experiment, Plan
from graders.engine.student import Evidence, Student
from graders.sandbox.guest.tabular.gymnasium_learner import Step, SteppedLearner, TaskFacts
from graders.sandbox.guest.training import Progress, Setup
from graders.text.untrusted import plain
from graders.twin.guest.task_probes import RecordedLearner
from reports.figures import TableFigure

LANES = 16  # episodes under way at once, so that one message carries that many steps
TEST_SHARE = 0.2  # of the budget, for the test that counts
SHORT_TEST_SHARE = 0.01  # for each earlier point of the curve
SHORT_TEST_LANES = 4
_UNTRAINED_STEPS = 2000
_STEPS_SHOWN = 15
_VALUES_SHOWN = 8
_LONGEST_HORIZON = 10


def rounds_in(budget: int) -> int:
    """A round is one step in each lane."""
    return max(budget // LANES, 1)


def mean_return(policy: Policy, lanes: list[Lane], steps: float) -> float:
    """Episodes begin until `steps` are spent, and all are finished, so that long ones count like short ones."""
    playing = lanes
    returns = []
    while playing:
        steps -= len(playing)
        going_on = []
        for lane, action in zip(playing, policy([lane.observation for lane in playing]), strict=True):
            if is_over := lane.step(action)[2]:
                returns.append(lane.total)
                lane.restart()
            if steps > 0 or not is_over:
                going_on.append(lane)
        playing = going_on
    return fmean(returns)


class Returns(Experiment[SteppedLearner]):
    """the agent learns to earn a high return"""

    # A Task sets these, and `actions`, in a subclass.
    world: GymnasiumWorld
    facts: Callable[[Student], TaskFacts]

    checkpoint_count = 8

    def __init__(self, student: Student, plan: Plan) -> None:
        super().__init__(student, plan)
        self._lanes: list[Lane] = []
        self._next_actions: list[int] = []
        self._rounds = rounds_in(plan.budget)
        self._rounds_done = 0
        self.transitions: list[Transition] = []  # of training, if it is recorded

    def start(self, setup: Setup) -> SteppedLearner:
        kind = RecordedLearner if setup.recording else SteppedLearner
        return self.student.create(kind, setup, self.facts(self.student))

    def train(self, until: int) -> Iterator[Progress]:
        if not self._lanes:
            self._lanes = self.new_lanes(LANES)
            self._next_actions = self.learner.first_actions([lane.observation for lane in self._lanes])
        while self._rounds_done < self._rounds * until // self.plan.budget:
            steps: list[Step] = []
            for lane, action in zip(self._lanes, self.meant(self._next_actions, LANES), strict=True):
                step = take_step(lane, action)
                steps.append((step.after, step.reward, step.terminated, step.restart))
                if self.plan.recording:
                    self.transitions.append(step)
            self._rounds_done += 1
            self._next_actions = self.learner.next_actions(self._rounds_done / self._rounds, steps)
        if until > self.spent:
            yield Progress(until)

    def test(self, *, final: bool) -> float:
        if final:
            return mean_return(self._act, self.new_lanes(LANES), TEST_SHARE * self.plan.budget)
        steps = SHORT_TEST_SHARE * self.plan.budget if self.spent else _UNTRAINED_STEPS
        return mean_return(self._act, self._short_test_lanes, steps)

    def inspect(self, *, struggling: bool) -> Iterator[Evidence]:
        [lane] = self.new_lanes(1)
        steps = list(self.episode(lane))
        if struggling:
            horizon = min(len(steps) + 1, _LONGEST_HORIZON)
            yield from explain_watched(self.student, self.learner.watched(), state="discretize", horizon=horizon)
        verdicts = self.learner.verdicts([observation for observation, _, _ in steps[:_STEPS_SHOWN]])
        rows = [
            [str(index), plain(state, 80), _values_text(values), str(action), number(reward)]
            for index, ((state, values), (_, action, reward)) in enumerate(zip(verdicts, steps, strict=False), 1)
        ]
        caption = f"Always taking the best action, it lasts {len(steps)} steps and returns {number(lane.total)}."
        if len(steps) > _STEPS_SHOWN:
            caption += f" These are the first {_STEPS_SHOWN}."
        yield TableFigure(
            "An episode after one training run", ["step", "state", "values", "action", "reward"], rows, caption
        )

    @classmethod
    def baselines(cls, seed: int) -> dict[str, float]:
        random = Random(seed)
        lanes = [Lane(cls.world, random.getrandbits(32)) for _ in range(SHORT_TEST_LANES)]

        def among(choices: range) -> float:
            return mean_return(lambda seen: random.choices(choices, k=len(seen)), lanes, _UNTRAINED_STEPS)

        return {
            "random actions": among(range(cls.actions)),
            "the best single action": max(among(range(action, action + 1)) for action in range(cls.actions)),
        }

    def new_lanes(self, count: int, **options: Any) -> list[Lane]:
        return [Lane(self.world, self.random.getrandbits(32), **options) for _ in range(count)]

    def episode(self, lane: Lane) -> Iterator[tuple[Observation, int, float]]:
        """Each observation, best action and reward, until the lane's episode is over."""
        is_over = False
        while not is_over:
            observation = lane.observation
            [action] = self._act([observation])
            reward, _, is_over = lane.step(action)
            yield observation, action, reward

    @cached_property
    def _short_test_lanes(self) -> list[Lane]:
        return self.new_lanes(SHORT_TEST_LANES)

    def _act(self, observations: list[Observation]) -> list[int]:
        return self.meant(self.learner.act(observations), len(observations))


def _values_text(values: list[float | None]) -> str:
    texts = ["–" if value is None else number(float(f"{value:.3g}")) for value in values[:_VALUES_SHOWN]]
    if len(values) > _VALUES_SHOWN:
        texts.append("…")
    return ", ".join(texts)
