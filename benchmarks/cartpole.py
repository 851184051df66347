"""Our CartPole against Gymnasium's: one step, and a whole training run."""

import runpy
import time
from itertools import count
from random import Random
from types import SimpleNamespace

import gymnasium

from benchmarks.timing import ROOT, STEPS, gymnasium_steps, report, side_by_side
from environments.cartpole.physics import CARTPOLE
from graders.calibration.variants import REFERENCE
from graders.config.lab import find_lab
from graders.engine.experiment import Plan
from graders.engine.student import Job, Student, Substitutions
from graders.labs.cartpole.experiment import Balancing
from graders.sandbox.host.isolation import strongest
from graders.sandbox.host.launcher_pool import close_launchers

BUDGET = 100_000
AGENT = SimpleNamespace(**runpy.run_path(str(ROOT / "reference/cartpole/q_learning.py")))


def our_steps() -> int:
    step, upright, pushes = CARTPOLE.step, CARTPOLE.start(Random(0)), [0, 1] * 5
    for _ in range(STEPS // 10):
        observation = upright
        for action in pushes:
            observation, _, _ = step(observation, action)
    return STEPS


def sandboxed_training() -> int:
    """All of it: the fork, the confinement, the import, the messages and the judge's replay."""
    job = Job(find_lab("cartpole"), REFERENCE.submission(find_lab("cartpole")), strongest())
    with Student(job, "learning", Substitutions()) as student:
        run = Balancing(student, Plan(BUDGET, 0))
        for episodes in run.train(BUDGET):
            run.spent = episodes.spent
    return run.spent


def gymnasium_training() -> int:
    """The same learner and loop. It gets plain floats, which are quicker for it than NumPy's."""
    env, q, steps = gymnasium.make("CartPole-v1"), AGENT.new_table(), 0
    discretize, choose, shape, update, gamma = (
        AGENT.discretize,
        AGENT.choose_action,
        AGENT.shape_reward,
        AGENT.update,
        AGENT.GAMMA,
    )
    for episode in count():
        alpha, epsilon = AGENT.learning_rate(episode), AGENT.exploration_rate(episode)
        state, terminated, truncated = discretize(env.reset()[0].tolist()), False, False
        while not (terminated or truncated):
            action = choose(q, state, epsilon)
            array, reward, terminated, truncated, _ = env.step(action)
            observation = array.tolist()
            next_state = discretize(observation)
            update(q, state, action, shape(observation, reward, terminated), next_state, terminated, alpha, gamma)
            state, steps = next_state, steps + 1
        if steps >= BUDGET:
            break
    return steps


if __name__ == "__main__":
    report("CartPole step", *side_by_side({"ours": our_steps, "theirs": gymnasium_steps}).values(), target=10)
    training = side_by_side({"ours": sandboxed_training, "theirs": gymnasium_training}, clock=time.perf_counter)
    report("Training step in the sandbox, wall time", *training.values(), target=3.5)
    close_launchers()
