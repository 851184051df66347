"""A new CartPole class of 30 in CPU time: `python -m benchmarks.twin_speed [RELEASED]`.

RELEASED is a checkout of af7fa30 with its own `.venv`. Without it, only the plain script is compared.
The script is timed with no runs and with a few, and its time is extended along that line.
"""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import ROOT, compare, cost_of, grading, verdict
from benchmarks.twin_class import write_class

SEED = 104
SAMPLED_RUNS = 2
SCRIPT_RUNS = 304


def served(out: Path) -> None:
    results = json.loads((out / "results.json").read_text())["submissions"]
    measures = {one["id"]: check["measure"] for one in results for check in one["checks"] if check["measure"]}
    for id, measure in measures.items():
        if measure["trained_on"] == "code":
            print(f"  {id}: {measure['twin_refused']}")
    count = sum(measure["trained_on"] == "twin" for measure in measures.values())
    is_met = count >= 0.85 * len(measures)
    print(f"The twin served {count} of the {len(measures)} that train (target 85%, {verdict(is_met)})", flush=True)


def main(scratch: Path, released: list[str]) -> None:
    folder = write_class(scratch / "class", SEED)
    grading("cartpole", ROOT / "reference/cartpole")  # so that the world is compiled, as after any first use
    ours = grading("cartpole", folder, out=scratch / "out").cpu
    print(f"Bellmark, with advice and pages: {ours:.1f} CPU-seconds", flush=True)
    served(scratch / "out")
    for tree in map(Path, released):
        command = (tree / ".venv/bin/python", tree / "graders/run.py", "grade", "cartpole", folder)
        compare("Against af7fa30", ours, cost_of(*command, "--out", scratch / "released", "--seed", 1).cpu, 10)
    script = ROOT / "benchmarks/baselines/plain_script.py"
    none, few = (cost_of(sys.executable, script, folder, runs).cpu for runs in (0, SAMPLED_RUNS))
    print(f"The plain script: {none:.1f} CPU-seconds with no runs, {few:.1f} with {SAMPLED_RUNS}")
    compare("Against the plain script", ours, none + (few - none) * SCRIPT_RUNS / SAMPLED_RUNS, 70)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), sys.argv[1:])
