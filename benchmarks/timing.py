"""What the benchmarks share."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import gymnasium
import numpy
import psutil

from graders.config.lab import find_lab

ROOT = Path(__file__).parents[1]
BELLMARK = (sys.executable, ROOT / "graders/run.py")
CLASS = ROOT / "benchmarks/class"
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
    compare(what, ours, theirs, target, "µs")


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


class Cost(NamedTuple):
    """Of a command's processes together."""

    wall: float
    cpu: float
    memory: float = 0  # MB at the peak, if it was watched


def cost_of(*command: object, cores: int | None = None, watch: bool = False, ok=(0,), **options) -> Cost:
    """With `cores`, it is held to that many. Watching the memory takes a little CPU time from it."""
    pinned = ["taskset", "-c", ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))] if cores else []
    options.setdefault("stdout", subprocess.DEVNULL)
    before, began, peak = _children_cpu(), time.perf_counter(), 0
    process = psutil.Popen([*pinned, *map(str, command)], **options)
    while watch and process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(one.memory_info().rss for one in (process, *process.children(recursive=True))))
        time.sleep(0.1)
    process.communicate()
    assert process.returncode in ok, command
    return Cost(time.perf_counter() - began, _children_cpu() - before, peak / 2**20)


def _children_cpu() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def grading(lab: object, path: Path, *options: object, out: Path | None = None, **how) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        return cost_of(*BELLMARK, "grade", lab, path, "--out", out or scratch, "--seed", 1, *options, **how)


def class_of(folder: Path, pattern: str, size: int | None = None) -> Path:
    """The benchmark class's submissions that match. To reach `size` they repeat, each with a comment of its own."""
    chosen = sorted(path.parent for path in CLASS.glob(f"{pattern}/q_learning.py"))
    for number, original in enumerate(islice(cycle(chosen), size or len(chosen))):
        copy = folder / (f"{original.name}-{number}" if size else original.name)
        copy.mkdir(parents=True)
        (copy / "q_learning.py").write_text(f"{(original / 'q_learning.py').read_text()}# {number}\n")
    return folder


def verdict(is_met: bool) -> str:
    return "met" if is_met else "NOT MET"


def compare(what: str, ours: float, theirs: float, target: float, unit: str = "s") -> None:
    ratio = f"{theirs / ours:.1f}× (target {target:g}×, {verdict(theirs / ours >= target)})"
    print(f"{what}: {ours:.4g} {unit} against {theirs:.4g} {unit}, {ratio}", flush=True)


def cost_of_examples(lab: str, cpu_limit: float, memory_limit: float = 500) -> None:
    """Grades each example alone, with one judge."""
    costs = []
    for example in sorted(find_lab(lab).material("examples").iterdir()):
        costs.append(grading(lab, example, "--jobs", 1, watch=True))
        print(f"  {example.name}: {costs[-1].cpu:.1f} CPU-seconds, {costs[-1].memory:.0f} MB", flush=True)
    _, cpu, memory = map(max, zip(*costs, strict=True))
    print(
        f"{lab}, the worst example: {cpu:.0f} CPU-seconds, {memory:.0f} MB "
        f"(target {cpu_limit:g} and {memory_limit:g}, {verdict(cpu <= cpu_limit and memory <= memory_limit)})"
    )
