"""Grades a CartPole class without Bellmark: `plain_script.py CLASS RUNS [SOLVED]` prints a line for each submission.

One pytest process for each submission, on every core. It has no sandbox, diagnosis or pages.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

POINTS = {"state": 10, "select": 10, "explore": 10, "update": 25, "terminal": 5, "learning": 40}
TESTS = Path(__file__).with_name("plain_tests.py")


def grade(submission: Path, runs: str, solved: str = "195") -> float:
    settings = {"SUBMISSION": str(submission.resolve()), "RUNS": runs, "SOLVED": solved}
    quick = {"OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": "1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    with tempfile.TemporaryDirectory() as folder:
        options = ["-c", os.devnull, "-p", "no:cacheprovider", "-o", "junit_family=legacy", "--junitxml", "report.xml"]
        command = [sys.executable, "-m", "pytest", "--tb=line", *options, TESTS]
        subprocess.run(command, cwd=folder, env=os.environ | settings | quick, capture_output=True, check=False)
        cases = ElementTree.parse(Path(folder, "report.xml")).iter("testcase")
    return sum(POINTS[case.attrib["name"].removeprefix("test_")] * share_of(case) for case in cases)


def share_of(case: ElementTree.Element) -> float:
    if any(child.tag in ("failure", "error", "skipped") for child in case):
        return 0
    return next((float(share.attrib["value"]) for share in case.iter("property")), 1)


if __name__ == "__main__":
    submissions = sorted(Path(sys.argv[1]).iterdir())
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for submission, score in zip(
            submissions, pool.map(lambda s: grade(s, *sys.argv[2:]), submissions), strict=True
        ):
            print(f"{submission.name},{score:.1f}", flush=True)
