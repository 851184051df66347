"""The pole lab's learning runs. The student's loop trains, and the judge replays the greedy games in between."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from environments.cartpole.physics import SECONDS_PER_STEP
from environments.episodes import observations
from environments.pole.physics import FAILURE_REWARD, FLAT, MAX_STEPS, POLE, PUSHES, WALL
from environments.pole.scene import picture
from graders.grading.experiment import Experiment, Run
from graders.grading.verified import Verified, best_untrained
from graders.grading.work import Evidence, Work
from graders.rules.poor_learning import Story, explain
from graders.rules.survey import Survey, Variable
from graders.sandbox.faults import Fault
from reports.figures import Cells, Chart, Replay, replay
from reports.model import Finding

VARIABLES = (
    Variable("position", "m", WALL, (1.0, 5.0, 10.0), sign_matters=False),
    Variable("velocity", "m/s", 20.0, (1.0, 5.0, 10.0), sign_matters=False),
    Variable("angle", "rad", FLAT, (0.1, 0.5, 1.0)),
    Variable("angular velocity", "rad/s", 7.0, (0.5, 1.0, 2.0, 5.0)),
)
ANGLE, SPIN = 2, 3

_EVALUATIONS, _GAMES_EACH, _IN_A_ROW = 10, 17, 3
_UNTRAINED_GAMES = 8


class Verdict(NamedTuple):
    state: int
    action: int | None  # the best, if training ever met the state


class Trained(Struct):
    visits: list[int]
    chances: list[float]  # p, at even intervals
    gamma: float
    largest_value: float


def greedy_games(work: Work, seed: int, count: int, *, permuted: bool = False, through: str = "select") -> Verified:
    verified, world = Verified(), POLE.with_actions_permuted() if permuted else POLE
    games = work.session.call("greedy_games", seed, count, through, returns=list[bytes])
    verified.follow(work, world, seed, count * MAX_STEPS, [games], all_count=True)
    if len(verified.streak.lengths) != count:
        work.session.reject()
    return verified


def evaluations(
    work: Work,
    games: int,
    every: int,
    games_each: int,
    *,
    design: int = 0,
    permuted: bool = False,
    progress: Callable[[int], object] = lambda games: None,
) -> Iterator[tuple[float, float]]:
    """Train, and yield the number of games so far with the average length of fresh greedy games."""
    work.session.run("begin", design, work.seed, games, permuted)
    for before in range(0, games, every):
        stretch = min(every, games - before)
        for done, _ in enumerate(work.session.stream("train", stretch, yields=type(None)), 1):
            if done > stretch:
                work.session.reject()
            progress(1)
        played = greedy_games(work, work.seed + before + 1, games_each, permuted=permuted)
        yield before + stretch, len(played.log) / games_each


class Surviving(Experiment):
    """the agent learns to keep the pole up"""

    def run(self, work: Work, *, permuted: bool) -> Run:
        run, budget = Run(0.0, []), work.learning.budget
        try:
            for point in evaluations(work, budget, budget // _EVALUATIONS, _GAMES_EACH, permuted=permuted):
                run.curve.append(point)
                run.value = max(run.value, sum(steps for _, steps in run.curve[-_IN_A_ROW:]) / _IN_A_ROW)
                if run.value >= work.learning.full_marks:
                    run.stopped_early = True
                    break
        except Fault as fault:
            run.fault = work.finding_for(fault)
        return run

    def untrained(self, work: Work) -> float:
        def play(function: str) -> float:
            work.session.run("begin", 0, work.seed, 0, False)
            return len(greedy_games(work, work.seed, _UNTRAINED_GAMES, through=function).log) / _UNTRAINED_GAMES

        return best_untrained(work, play)

    def inspect(self, work: Work, *, struggling: bool) -> Iterator[Evidence]:
        self.run(work, permuted=False)
        if struggling:
            yield from _reasons(work)
        yield _replay(work)
        yield _policy(work)


def _replay(work: Work) -> Replay:
    log = greedy_games(work, work.seed, 1).log
    game, moments = next(observations(POLE, Random(work.seed), log)), []
    verdicts = work.session.each("verdicts", game, returns=Verdict)
    for step, (observation, (state, _)) in enumerate(zip(game, verdicts, strict=True)):
        action = log[step] if step < len(log) else None
        doing = "the game ends" if action is None else f"pushes with {PUSHES[action]} N"
        text = f"Step {step} · angle {math.degrees(observation[ANGLE]):+.1f}° · state {state} · {doing}"
        moments.append((picture(observation, action), text))
    caption = "A fresh game, always taking the best action."
    return replay("Your agent after a typical run", moments, 1 / SECONDS_PER_STEP, caption)


def _policy(work: Work) -> Chart:
    angles, spins = np.linspace(-40, 40, 33).tolist(), np.linspace(-90, 90, 37).tolist()
    grid = [
        (0.001, 0.001, math.radians(fmean(angle)), math.radians(fmean(spin)))
        for spin in pairwise(spins)
        for angle in pairwise(angles)
    ]
    verdicts = work.session.each("verdicts", grid, returns=Verdict)
    actions = [action if action in range(POLE.actions) else None for _, action in verdicts]
    rows = [actions[start : start + len(angles) - 1] for start in range(0, len(actions), len(angles) - 1)]
    cells = Cells(angles, spins, rows, [f"{push} N" for push in PUSHES])
    caption = "The best push, with the cart at rest in the middle. Blank states were never met."
    return Chart("The policy", "angle (°)", "angular velocity (°/s)", cells=cells, caption=caption)


def _reasons(work: Work) -> Iterator[Finding]:
    trained = work.session.call("story", work.learning.budget, returns=Trained)
    if len(trained.chances) != 100 or min(trained.visits, default=1) < 1:
        work.session.reject()
    story = Story(trained.visits, [], [], trained.gamma, trained.largest_value, -FAILURE_REWARD)
    yield from explain(work, story, state="DESIGNS", epsilon="", alpha="update", gamma="GAMMA", horizon=5)
    if max(trained.chances[75:]) < 0.5:
        what = f"p starts at {trained.chances[0]:.2g}, and is {trained.chances[-1]:.2g} when training ends."
        yield work.finding(what, "greedy_chance", "learning.exploration-stays-high", cost=0)
    survey = Survey(work, "state_number", VARIABLES)
    survey.forgiving = True
    for axis in (ANGLE, SPIN):
        if not survey.sees(axis):
            what = f"Your state does not change with the {VARIABLES[axis].name}."
            yield work.finding(what, "DESIGNS", "learning.state-too-coarse", cost=0)
