"""How long a student waits for `check` to show the first rule failure, against importing Gymnasium."""

import subprocess
import sys
import time
from statistics import median

from benchmarks.timing import BELLMARK, CLASS, ROOT, cost_of, verdict

ROUNDS, TARGET = 15, 3
CASES = {
    "the starter, at `state`": ROOT / "starter/cartpole",
    "a wrong `select`": CLASS / "python-middling-3",
    "a wrong `update`": CLASS / "python-middling-4",
    "a wrong `terminal`, the last rule": CLASS / "numpy-middling-2",
}


def first_failure(*arguments: object) -> float:
    began = time.perf_counter()
    with subprocess.Popen([*BELLMARK, "check", *arguments], stdout=subprocess.PIPE, text=True) as check:
        next(line for line in check.stdout if line.startswith(("✗", "◐")))
        waited = time.perf_counter() - began
        check.terminate()
    time.sleep(0.2)  # for its worker to end
    return waited


if __name__ == "__main__":
    times = {name: [] for name in ("import", *CASES)}
    for _ in range(ROUNDS):
        times["import"].append(cost_of(sys.executable, "-c", "import gymnasium").wall)
        for name, path in CASES.items():
            times[name].append(first_failure("cartpole", path))
    yardstick = median(times.pop("import"))
    for name, waited in zip(times, map(median, times.values()), strict=True):
        ratio = f"{waited / yardstick:.1f}× (target at most {TARGET}×, {verdict(waited <= TARGET * yardstick)})"
        print(f"check on {name}: {waited:.3f} s against {yardstick:.3f} s, {ratio}")
