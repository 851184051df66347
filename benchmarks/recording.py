"""Records results with a fixed seed, to show that a change to the code changes no grade.

    python -m benchmarks.recording rules FILE.json [LAB...]       every example's and variant's rule verdicts
    python -m benchmarks.recording learning FILE.json [LAB...]    every example's learning points

If FILE.json is there already, the results are compared with it, and it stays as it is.
"""

import json
import sys
from pathlib import Path

from graders.calibration.bench import Bench
from graders.calibration.variants import variants
from graders.config.lab import Lab, built_in_labs, find_lab
from graders.engine.pools import cores, pool
from graders.intake.folders import read_submission
from graders.sandbox.host.isolation import strongest

SEED = "1"
FEW_RUNS = ("rocket", "linecar")  # a full grading of their examples takes a quarter of an hour


def record(lab: Lab, part: str) -> dict[str, list]:
    """By "lab: sample: check". A rule check has its verdict, and a learning check its points and their interval."""
    samples = [read_submission(lab, folder, folder.name) for folder in sorted(lab.material("examples").iterdir())]
    if part == "rules":
        samples += [variant.submission(lab) for kind in ("wrong", "correct") for variant in variants(lab, kind)]
    checks = [check.id for check in lab.settings.checks if bool(check.learning) == (part == "learning")]
    effort = "public" if lab.name in FEW_RUNS else "normal"
    with pool(strongest(), cores()) as executor:
        bench = Bench(lab, strongest(), executor, cores())
        results = bench.each(lambda sample: bench.grade(sample, effort, checks, SEED), samples)
    found = {}
    for result in results:
        for check in result.checks:
            key = f"{lab.name}: {result.id}: {check.id}"
            if part == "rules":
                found[key] = [check.status, check.points, check.mistakes]
            elif check.measure:
                found[key] = [check.points, check.measure.points_low, check.measure.points_high]
            else:
                found[key] = [check.points] * 3
    return found


def agree(part: str, before: list, now: list) -> bool:
    """Learning points agree if their intervals overlap."""
    return before == now if part == "rules" else before[1] <= now[2] and now[1] <= before[2]


def main(part: str, file: str, *labs: str) -> None:
    results = {}
    for name in labs or built_in_labs():
        results |= record(find_lab(name), part)
    if not Path(file).exists():
        Path(file).write_text(json.dumps(results, indent=0))
        print(f"Recorded {len(results)} results.")
        return
    before = json.loads(Path(file).read_text())
    shared = [key for key in results if key in before]
    changed = [key for key in shared if not agree(part, before[key], results[key])]
    for key in changed:
        print(f"{key}: {before[key]} has become {results[key]}")
    print(f"{len(changed)} of {len(shared)} results have changed. {len(results) - len(shared)} are new.")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        print(__doc__)
    else:
        main(*sys.argv[1:])
