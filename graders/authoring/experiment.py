"""Learning runs in which the judge steps every episode itself. The sandbox never holds the environment."""

import math
from collections.abc import Callable, Iterator
from random import Random
from statistics import fmean
from typing import Any

from graders.authoring.world import Lane, Observation, World
from graders.grading.experiment import Experiment, Run
from graders.grading.verified import best_untrained
from graders.grading.work import Evidence, Work
from graders.rules.poor_learning import explain_watched
from graders.rules.properties import number
from graders.sandbox.faults import Fault
from graders.text.untrusted import plain
from reports.figures import Table

Policy = Callable[[list[Observation]], list[int]]

_LANES = 16  # episodes under way at once, so that one message carries that many steps
_STAGES = 8
_TEST_SHARE, _GLANCE_SHARE = 0.2, 0.01  # of the budget: the test that counts, and each point of the curve
_GLANCE_LANES = 4
_UNTRAINED_STEPS = 2000
_STEPS_SHOWN, _VALUES_SHOWN = 15, 8
_LONGEST_HORIZON = 10


def mean_return(policy: Policy, lanes: list[Lane], steps: float) -> float:
    """Episodes begin until `steps` are spent, and all are finished, so that long ones count like short ones."""
    playing, returns = lanes, []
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


class Schooling:
    """One agent's training and tests, in a session that has been set up."""

    def __init__(self, world: World, work: Work, *, permuted: bool = False) -> None:
        self._world, self._work, self._permuted, self._seeds = world, work, permuted, Random(work.seed)
        self.run = Run(work.learning.thresholds[0].value, [])

    def train(self, budget: int, *, watching: bool = False) -> None:
        """Fills in `run` as it goes, so that a fault does not lose the stages before it."""
        self._work.session.run("begin", watching, "select")
        lanes, glancing = self.lanes(_LANES), self.lanes(_GLANCE_LANES)
        rounds = max(budget // _LANES, _STAGES)
        glances = {rounds * stage // _STAGES for stage in range(1, _STAGES)}
        actions = self._ask("first_actions", [lane.observation for lane in lanes])
        for done in range(1, rounds + 1):
            steps = []
            for lane, action in zip(lanes, actions, strict=True):
                reward, terminated, is_over = lane.step(action)
                steps.append((lane.observation, reward, terminated, lane.restart() if is_over else None))
            actions = self._ask("next_actions", done / rounds, steps)
            if done in glances:
                self._record(done * _LANES, mean_return(self.best_actions, glancing, _GLANCE_SHARE * budget))
        self._record(rounds * _LANES, mean_return(self.best_actions, self.lanes(_LANES), _TEST_SHARE * budget))

    def lanes(self, count: int, **options: Any) -> list[Lane]:
        seeds = [self._seeds.getrandbits(32) for _ in range(count)]
        return [Lane(self._world, seed, permuted=self._permuted, **options) for seed in seeds]

    def best_actions(self, observations: list[Observation]) -> list[int]:
        return self._ask("best_actions", observations)

    def episode(self, lane: Lane) -> Iterator[tuple[Observation, int, float]]:
        """Each observation, best action and reward, until the lane's episode is over."""
        is_over = False
        while not is_over:
            observation = lane.observation
            [action] = self.best_actions([observation])
            reward, _, is_over = lane.step(action)
            yield observation, action, reward

    def inspection(self, *, struggling: bool) -> Iterator[Evidence]:
        """The agent has been trained, with `watching`."""
        [lane] = self.lanes(1)
        steps = list(self.episode(lane))
        if struggling:
            yield from explain_watched(self._work, state="discretize", horizon=min(len(steps) + 1, _LONGEST_HORIZON))
        observations = [observation for observation, _, _ in steps[:_STEPS_SHOWN]]
        verdicts = self._work.session.each("verdicts", observations, returns=tuple[str, list[float | None]])
        rows = [
            [str(index), plain(state, 80), _values_text(values), str(action), number(reward)]
            for index, ((state, values), (_, action, reward)) in enumerate(zip(verdicts, steps, strict=False), 1)
        ]
        caption = f"Always taking the best action, it lasts {len(steps)} steps and returns {number(lane.total)}."
        caption += f" These are the first {_STEPS_SHOWN}." * (len(steps) > _STEPS_SHOWN)
        yield Table("An episode after a typical run", ["step", "state", "values", "action", "reward"], rows, caption)

    def _record(self, steps: int, value: float) -> None:
        self.run.value = value
        self.run.curve.append((float(steps), value))

    def _ask(self, function: str, *arguments: Any) -> list[int]:
        actions = self._work.session.each(function, *arguments, returns=int)
        if min(actions) < 0 or max(actions) >= self._world.actions:
            self._work.session.reject()
        return actions


def _values_text(values: list[float | None]) -> str:
    texts = ["–" if value is None else number(float(f"{value:.3g}")) for value in values[:_VALUES_SHOWN]]
    return ", ".join(texts) + ", …" * (len(values) > _VALUES_SHOWN)


class Returns(Experiment):
    """the agent learns to earn a high return"""

    def __init__(self, world: World, set_up: Callable[[Work], None]) -> None:
        self._world, self._set_up = world, set_up

    def schooling(self, work: Work, *, permuted: bool = False) -> Schooling:
        self._set_up(work)
        return Schooling(self._world, work, permuted=permuted)

    def run(self, work: Work, *, permuted: bool) -> Run:
        schooling = self.schooling(work, permuted=permuted)
        try:
            schooling.train(work.learning.budget)
        except Fault as fault:
            schooling.run.fault = work.finding_for(fault)
        return schooling.run

    def untrained(self, work: Work) -> float:
        def play(function: str) -> float:
            schooling = self.schooling(work)
            work.session.run("begin", False, function)
            return mean_return(schooling.best_actions, schooling.lanes(_GLANCE_LANES), _UNTRAINED_STEPS)

        return best_untrained(work, play, -math.inf)

    def inspect(self, work: Work, *, struggling: bool) -> Iterator[Evidence]:
        schooling = self.schooling(work)
        schooling.train(work.learning.budget, watching=True)
        return schooling.inspection(struggling=struggling)

    def baselines(self, seed: int) -> dict[str, float]:
        random, actions = Random(seed), range(self._world.actions)
        lanes = [Lane(self._world, random.getrandbits(32)) for _ in range(_GLANCE_LANES)]

        def among(choices: range) -> float:
            return mean_return(lambda seen: random.choices(choices, k=len(seen)), lanes, _UNTRAINED_STEPS)

        return {
            "random actions": among(actions),
            "the best single action": max(among(range(action, action + 1)) for action in actions),
        }
