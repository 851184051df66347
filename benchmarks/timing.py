"""What the benchmarks share."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import gymnasium
import numpy
import psutil

from graders.lab import find_lab

ROOT = Path(__file__).parents[1]
STEPS = 50_000


def side_by_side(rivals: dict[str, Callable[[], int]], rounds: int = 9, clock=time.process_time) -> dict[str, float]:
    """Microseconds a step: the best of several turns each. A rival returns how many steps it took."""
    best = dict.fromkeys(rivals, float("inf"))
    for _ in range(rounds):
        for name, run in rivals.items():
            began = clock()
            steps = run()
            best[name] = min(best[name], (clock() - began) / steps * 1e6)
    return best


def report(what: str, ours: float, theirs: float, target: float) -> None:
    verdict = "met" if theirs / ours >= target else "NOT MET"
    print(f"{what}: {ours:.2f} µs against {theirs:.2f} µs, {theirs / ours:.1f}× (target {target:g}×, {verdict})")


def gymnasium_steps() -> int:
    """The yardstick: `gymnasium.make("CartPole-v1").step`, with no reset among the steps that are timed."""
    env = _GYMNASIUM
    step, core, upright = env.step, env.unwrapped, numpy.zeros(4)
    for _ in range(STEPS // 10):
        core.state = upright
        for action in _TEN_PUSHES:
            step(action)
    return STEPS


_GYMNASIUM = gymnasium.make("CartPole-v1")
_GYMNASIUM.reset(seed=0)
_TEN_PUSHES = list(islice(cycle((0, 1)), 10))


def cost_of_examples(lab: str, cpu_limit: float, memory_limit: float = 500) -> None:
    """Grades each example alone on one core. CPU and memory are those of all its processes together."""
    costs = {}
    for example in sorted(find_lab(lab).material("examples").iterdir()):
        with tempfile.TemporaryDirectory() as out:
            command = [
                sys.executable,
                ROOT / "graders/run.py",
                "grade",
                lab,
                example,
                "--out",
                out,
                "--seed",
                "1",
                "--jobs",
                "1",
            ]
            before, peak = sum(psutil.Process().cpu_times()[2:4]), 0
            grader = psutil.Popen(command, stdout=subprocess.DEVNULL)
            while grader.poll() is None:
                try:
                    peak = max(peak, sum(one.memory_info().rss for one in (grader, *grader.children(recursive=True))))
                except psutil.Error:
                    continue
                time.sleep(0.1)
            assert grader.returncode == 0
            costs[example.name] = sum(psutil.Process().cpu_times()[2:4]) - before, peak / 2**20
        print(
            f"  {example.name}: {costs[example.name][0]:.1f} CPU-seconds, {costs[example.name][1]:.0f} MB", flush=True
        )
    cpu, memory = map(max, zip(*costs.values(), strict=True))
    verdict = "met" if cpu <= cpu_limit and memory <= memory_limit else "NOT MET"
    print(
        f"{lab}, the worst example: {cpu:.0f} CPU-seconds, "
        f"{memory:.0f} MB (target {cpu_limit:g} and {memory_limit:g}, {verdict})"
    )
