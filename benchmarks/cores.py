"""Two cores against one. Each command is held to its cores, since even one judge has a second process beside it."""

import sys
import tempfile
from pathlib import Path

from benchmarks.timing import CLASS, class_of, compare, cost_of, grading

TARGET = 1.8
SPIN = "import os; child = os.fork(); sum(i * i for i in range(40_000_000)); child and os.wait()"

if __name__ == "__main__":
    ceiling = [cost_of(sys.executable, "-c", SPIN, cores=cores).wall for cores in (2, 1)]
    print(f"This machine, on two plain loops: {ceiling[1] / ceiling[0]:.2f}×", flush=True)
    with tempfile.TemporaryDirectory() as name:
        cases = {"The plain-Python half of the class": class_of(Path(name), "python-*")}
        cases |= {id: CLASS / id for id in sys.argv[1:] or ["python-middling-1"]}
        for what, path in cases.items():
            two, one = (grading("cartpole", path, cores=cores) for cores in (2, 1))
            compare(f"{what} ({one.cpu:.0f} CPU-seconds)", two.wall, one.wall, TARGET)
