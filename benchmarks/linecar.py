"""The line car's reference against Stable-Baselines3's DQN, and what grading the examples costs.

`python -m benchmarks.linecar [speed] [cost]`. The first part needs benchmarks/linecar-requirements.txt.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import importlib.util
import random
import runpy
import sys
import time
from collections.abc import Callable, Iterator
from itertools import islice
from types import SimpleNamespace

import gymnasium
import numpy as np

from benchmarks.timing import ROOT, cost_of_examples
from environments.linecar.floors import CENTRED
from environments.linecar.learner import Learner, Pilot
from environments.linecar.network import HIDDEN
from environments.linecar.physics import Drive
from environments.linecar.tracks import tracks
from graders.config.lab import find_lab
from graders.sandbox.guest.seeding import seed_everything

AGENT = SimpleNamespace(**runpy.run_path(str(ROOT / "reference/linecar/line_follower.py")))
LEARNING = find_lab("linecar").check("clean").learning
TEST_TRACKS = list(islice(tracks(random.Random("benchmark")), 50))
SEEDS, TEST_EVERY, TARGET = range(5), 1000, 3

Policy = Callable[[np.ndarray], list[int]]
Training = Iterator[tuple[int, Policy]]  # the steps taken and the greedy policy, about every TEST_EVERY steps


class AsTheReferenceSeesIt(gymnasium.Wrapper):
    """With the reference's noise, state and reward."""

    def __init__(self) -> None:
        super().__init__(gymnasium.make("bellmark/LineCar-v0"))
        self.observation_space = gymnasium.spaces.Box(-np.inf, np.inf, Pilot(AGENT).see(CENTRED).shape)
        self.episode = -1

    def reset(self, **options):
        readings, info = self.env.reset(**options)
        self.pilot, self.memory, self.episode = Pilot(AGENT), {}, self.episode + 1
        return self.pilot.see(AGENT.add_noise(readings.tolist())), info

    def step(self, action):
        _, _, terminated, truncated, info = self.env.step(action)
        state = self.pilot.see(AGENT.add_noise(info["move"].readings))
        return state, AGENT.reward(info["move"], self.memory), terminated, truncated, {}


def ours(seed: int) -> Training:
    learner, due = Learner(AGENT, seed), TEST_EVERY
    for _ in learner.train(LEARNING.budget):
        if learner.steps >= due or learner.stopped:
            due += TEST_EVERY
            yield learner.steps, learner.best_actions


def theirs(seed: int) -> Training:
    """Its loss is Huber's, which is not a setting. Everything else is the reference's."""
    from stable_baselines3 import DQN

    env = AsTheReferenceSeesIt()
    model = DQN(
        "MlpPolicy",
        env,
        learning_rate=AGENT.LEARNING_RATE,
        buffer_size=AGENT.BUFFER_SIZE,
        learning_starts=AGENT.BATCH_SIZE,
        batch_size=AGENT.BATCH_SIZE,
        tau=AGENT.TAU,
        gamma=AGENT.GAMMA,
        train_freq=AGENT.LEARN_EVERY,
        target_update_interval=AGENT.LEARN_EVERY,
        max_grad_norm=float("inf"),
        policy_kwargs={"net_arch": list(HIDDEN)},
        seed=seed,
        device="cpu",
    )
    model.exploration_schedule = lambda _: AGENT.exploration_rate(env.episode)
    while model.num_timesteps < LEARNING.budget:
        model.learn(TEST_EVERY, reset_num_timesteps=False)
        yield model.num_timesteps, lambda states: model.predict(states, deterministic=True)[0].tolist()


def completion(policy: Policy) -> float:
    drives = [Drive(track) for track in TEST_TRACKS]
    driving = [(drive, Pilot(AGENT)) for drive in drives]
    while driving:
        actions = policy(np.array([pilot.see(drive.readings) for drive, pilot in driving]))
        for (drive, _), action in zip(driving, actions, strict=True):
            drive.step(action)
        driving = [(drive, pilot) for drive, pilot in driving if not drive.over]
    return 100 * sum(drive.completed for drive in drives) / len(drives)


def to_threshold(training: Training) -> tuple[float, int]:
    """The CPU seconds and steps until the policy earns full marks on the clean floor. Testing it is not timed."""
    seconds, began = 0.0, time.process_time()
    for steps, policy in training:
        seconds += time.process_time() - began
        if completion(policy) >= LEARNING.full_marks:
            return seconds, steps
        began = time.process_time()
    raise SystemExit("A run did not reach the threshold within the budget, so the times cannot be compared.")


def speed() -> None:
    if not importlib.util.find_spec("stable_baselines3"):
        print("Line car against Stable-Baselines3: NOT RUN. It needs benchmarks/linecar-requirements.txt installed.")
        return
    import torch

    torch.set_num_threads(1)
    results = {ours: [], theirs: []}
    for rival in results:
        next(rival(0))  # imports and first calls are not timed
    for seed in SEEDS:
        for rival, runs in results.items():
            seed_everything(seed)
            runs.append(to_threshold(rival(seed)))
    (our_time, our_steps), (their_time, their_steps) = (np.mean(runs, axis=0) for runs in results.values())
    ratio = their_time / our_time
    print(
        f"Line car, training to {LEARNING.full_marks:g}% of clean tracks, mean of {len(SEEDS)} seeds: "
        f"{our_time:.2f} CPU-seconds ({our_steps:,.0f} steps) against {their_time:.2f} ({their_steps:,.0f} steps), "
        f"{ratio:.1f}× (target {TARGET}×, {'met' if ratio >= TARGET else 'NOT MET'})"
    )


if __name__ == "__main__":
    parts = {"speed": speed, "cost": lambda: cost_of_examples("linecar", cpu_limit=240)}
    if strange := set(sys.argv[1:]) - set(parts):
        raise SystemExit(f"There is no part called {strange.pop()}. The parts are: {', '.join(parts)}.")
    for part in sys.argv[1:] or parts:
        parts[part]()
