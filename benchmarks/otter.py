"""A submission that needs no training, against `otter run`. It needs benchmarks/otter-requirements.txt.

Otter gets the broken submissions once each, on every core. Bellmark gets them as a class of 300, pages included.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.timing import CLASS, ROOT, class_of, compare, cost_of, grading

SIZE, BROKEN = 300, "*-broken-*"


def otter_seconds(otter: str, scratch: Path) -> float:
    """By the clock, for each submission."""
    (scratch / "tests").mkdir()
    shutil.copy(ROOT / "benchmarks/baselines/otter_tests.py", scratch / "tests/rules.py")
    cost_of(otter, "generate", "--output-path", "autograder.zip", cwd=scratch)

    def run(submission: Path) -> None:
        with tempfile.TemporaryDirectory() as out:
            command = [otter, "run", "-a", scratch / "autograder.zip", "-o", out, submission]
            subprocess.run(command, check=True, capture_output=True)

    submissions = sorted(CLASS.glob(f"{BROKEN}/q_learning.py"))
    run(submissions[0])  # so that its files are cached, as ours are
    began = time.perf_counter()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(run, submissions))
    return (time.perf_counter() - began) / len(submissions)


if __name__ == "__main__":
    os.environ["PATH"] += os.pathsep + str(Path(sys.executable).parent)
    if not (otter := shutil.which("otter")):
        sys.exit("This needs `pip install -r benchmarks/otter-requirements.txt`.")
    with tempfile.TemporaryDirectory() as name:
        theirs = otter_seconds(otter, Path(name))
        ours = grading("cartpole", class_of(Path(name, "class"), BROKEN, SIZE))
        compare(f"Each of {SIZE} submissions that need no training", ours.wall / SIZE, theirs, 30)
        print(f"One of them alone, with Bellmark's start: {grading('cartpole', CLASS / 'python-broken-2').wall:.2f} s")
