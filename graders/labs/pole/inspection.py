"""Pictures of a trained pole agent, and the reasons for a poor one."""

import math
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean

import numpy as np

from environments.cartpole.physics import SECONDS_PER_STEP
from environments.pole.physics import FAILURE_REWARD, FLAT, POLE, PUSHES, WALL
from environments.pole.scene import picture
from graders.author import Episode, Finding, Student
from graders.author.figures import Cells, Chart, Replay, replay
from graders.author.tabular import StateSweep, Story, Variable, explain

from .learner import PoleLearner
from .probes import PoleProbes

VARIABLES = (
    Variable("position", "m", WALL, (1.0, 5.0, 10.0), sign_matters=False),
    Variable("velocity", "m/s", 20.0, (1.0, 5.0, 10.0), sign_matters=False),
    Variable("angle", "rad", FLAT, (0.1, 0.5, 1.0)),
    Variable("angular velocity", "rad/s", 7.0, (0.5, 1.0, 2.0, 5.0)),
)
ANGLE, SPIN = 2, 3


def state_sweep(student: Student, *, forgiving: bool = False) -> StateSweep:
    return StateSweep(student, student.shared(PoleProbes), "state_number", VARIABLES, forgiving=forgiving)


def game_replay(learner: PoleLearner, game: Episode) -> Replay:
    moments = []
    verdicts = learner.verdicts(game.observations)
    for step, (observation, (state, _)) in enumerate(zip(game.observations, verdicts, strict=False)):
        action = game.actions[step] if step < len(game.actions) else None
        doing = "the game ends" if action is None else f"pushes with {PUSHES[action]} N"
        text = f"Step {step} · angle {math.degrees(observation[ANGLE]):+.1f}° · state {state} · {doing}"
        moments.append((picture(observation, action), text))
    caption = "A fresh game, always taking the best action."
    return replay("Your agent after one training run", moments, 1 / SECONDS_PER_STEP, caption)


def policy_chart(learner: PoleLearner) -> Chart:
    angles, spins = np.linspace(-40, 40, 33).tolist(), np.linspace(-90, 90, 37).tolist()
    grid = [
        (0.001, 0.001, math.radians(fmean(angle)), math.radians(fmean(spin)))
        for spin in pairwise(spins)
        for angle in pairwise(angles)
    ]
    verdicts = learner.verdicts(grid)
    actions = [action if action in range(POLE.actions) else None for _, action in verdicts]
    rows = [actions[start : start + len(angles) - 1] for start in range(0, len(actions), len(angles) - 1)]
    cells = Cells(angles, spins, rows, [f"{push} N" for push in PUSHES])
    caption = "The best push, with the cart at rest in the middle. Blank states were never met."
    return Chart("The policy", "angle (°)", "angular velocity (°/s)", cells=cells, caption=caption)


def reasons(student: Student, learner: PoleLearner) -> Iterator[Finding]:
    trained = learner.history()
    if len(trained.chances) != 100 or min(trained.visits, default=1) < 1:
        student.reject()
    story = Story(trained.visits, [], [], trained.gamma, trained.largest_value, -FAILURE_REWARD)
    yield from explain(student, story, state="DESIGNS", epsilon="", alpha="update", horizon=5)
    if max(trained.chances[75:]) < 0.5:
        what = f"p starts at {trained.chances[0]:.2g}, and is {trained.chances[-1]:.2g} when training ends."
        yield student.finding(what, "greedy_chance", "learning.exploration-stays-high", cost=0)
    sweep = state_sweep(student, forgiving=True)
    for axis in (ANGLE, SPIN):
        if not sweep.sees(axis):
            yield student.finding(sweep.blind_to(axis), "DESIGNS", "learning.state-too-coarse", cost=0)
