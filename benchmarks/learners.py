"""What one step of a student's own loop costs in CPU time, sandbox and judge together.

python -m benchmarks.learners
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import grading

RUNS = 5  # four are scored, and one is made again for its replay
STEPS = 20_000
FEW_STEPS = 100

LOOP = """
import gymnasium

def train(env, budget):
    env.reset()
    for step in range(budget):
        if any(env.step(step % 2)[2:4]):
            env.reset()
"""
CHECKS = """
from graders.author.learners import Loop, TrainingReturn, World, learning_check

loop = Loop(train=lambda code, env, budget: code.train(env, budget))
steps = learning_check("steps", World("CartPole-v1", public={public}), loop, TrainingReturn(last=None))
"""
SETTINGS = """
title: Steps
credit: A benchmark
files: [agent.py]
checks:
  - id: steps
    points: 100
    summary: Steps.
    learning: {{measure: return, unit: steps, budget: {budget}, budget_unit: steps, runs: {{pilot: 4, most: 4}},
               thresholds: [{{value: 0, share: 0}}, {{value: 1, share: 1}}]}}
"""


def graded_cpu(budget: int, *, public: bool) -> float:
    with TemporaryDirectory() as folder:
        lab = Path(folder, "lab")
        (lab / "reference").mkdir(parents=True)
        (lab / "reference/agent.py").write_text(LOOP)
        (lab / "checks.py").write_text(CHECKS.format(public=public))
        (lab / "lab.yaml").write_text(SETTINGS.format(budget=budget))
        return grading(lab, lab / "reference", "--jobs", 1, out=Path(folder, "out"), watch=True).cpu


def bare_cpu() -> float:
    names: dict[str, object] = {}
    exec(f"{LOOP}\nenv = gymnasium.make('CartPole-v1')", names)
    began = time.process_time()
    exec(f"train(env, {STEPS})", names)
    return time.process_time() - began


def main() -> None:
    print(f"bare Gymnasium: {bare_cpu() / STEPS * 1e6:.0f} µs a step")
    for name, public in (("in a copy", True), ("stepped by the judge", False)):
        more = graded_cpu(STEPS + FEW_STEPS, public=public) - graded_cpu(FEW_STEPS, public=public)
        print(f"{name}: {more / (RUNS * STEPS) * 1e6:.0f} µs a step")


if __name__ == "__main__":
    main()
