"""Grades solutions that were written from the starter and handout alone, with labels given beforehand.

    python -m benchmarks.unseen [FOLDER] [LAB or TEMPLATE...]

A built-in lab runs only its rule checks. It prints each verdict beside its label.
Whether a mistake's name fits its label is for the reader to judge.
"""

import json
import sys
from contextlib import nullcontext
from pathlib import Path

from benchmarks.templates import TEMPLATES, new_lab
from benchmarks.timing import ROOT
from graders.calibration.bench import Bench
from graders.config.lab import Lab, find_lab
from graders.engine.pools import cores, pool
from graders.intake.folders import read_submission
from graders.sandbox.host.isolation import strongest

NOT_A_NAME = {"code.exception"}


def measure(lab: Lab, folder: Path) -> None:
    labels = json.loads((folder / "labels.json").read_text())
    # In a template, some mistakes show only in training, and a correct solution has to earn those points too.
    checks = [check.id for check in lab.settings.checks if not (check.learning and lab.is_built_in)]
    with pool(strongest(), cores()) as executor:
        bench = Bench(lab, strongest(), executor, cores())
        results = bench.each(
            lambda name: bench.grade(read_submission(lab, folder / name, name), "normal", checks, "unseen"), labels
        )
    marked_down = named = 0
    for (name, label), result in zip(labels.items(), results, strict=True):
        losing = {check.id: check.mistakes for check in result.checks if check.points < check.max_points}
        if label["correct"] and losing:
            marked_down += 1
            print(f"  {name} is correct, but loses {losing}")
        elif not label["correct"]:
            named += any(set(mistakes) - NOT_A_NAME for mistakes in losing.values())
            print(f"  {name} {label['check']}: {label['mistake']}\n     loses {losing or 'nothing'}")
    correct = sum(label["correct"] for label in labels.values())
    print(f"{lab.name}: {marked_down} of {correct} correct marked down; {named} of {len(labels) - correct} wrong named")


if __name__ == "__main__":
    samples = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "benchmarks/unseen_solutions"
    for lab_name in sys.argv[2:] or sorted(file.parent.name for file in samples.glob("*/labels.json")):
        with new_lab(lab_name) if lab_name in TEMPLATES else nullcontext(find_lab(lab_name)) as chosen:
            measure(chosen, samples / lab_name)
