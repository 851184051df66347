"""Real training code, by Bellmark and by the plain script, for the same steps: `python -m benchmarks.script`."""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import ROOT, class_of, compare, cost_of, grading
from graders.config.lab import find_lab
from graders.gradebook.ledger import Folder
from reports.model import Trained

LAB = find_lab("cartpole")
CHECK = LAB.check("learning")
SAME_RUNS = 8
UNREACHABLE = 501
TARGETS = {"python": 4, "numpy": 1.5}


def plain_script(folder: Path, runs: int, solved: float = 195) -> float:
    return cost_of(sys.executable, ROOT / "benchmarks/baselines/plain_script.py", folder, runs, solved).wall


def trained_in(out: Path) -> dict[str, Trained]:
    folder = Folder(out)
    found = {one.id: folder.graded(one.result).trained.get(CHECK.id) for one in folder.ledger().hand_ins}
    return {id: trained for id, trained in found.items() if trained}


def same_steps(scratch: Path) -> None:
    """The good submissions, with full marks out of reach, so that every run takes its whole budget on both sides."""
    lab = shutil.copytree(LAB.folder, scratch / "unstopped")
    shutil.copytree(LAB.material("starter"), lab / "starter")
    settings = (lab / "lab.yaml").read_text().replace("value: 195", f"value: {UNREACHABLE}")
    (lab / "lab.yaml").write_text(settings.replace("most: 1280", f"most: {SAME_RUNS}"))
    experiment = lab / "experiment.py"
    experiment.write_text(experiment.read_text().replace("twin = BalancingTwin", "twin = None"))
    for half, target in TARGETS.items():
        folder, out = class_of(scratch / f"{half}-good", f"{half}-good-*"), scratch / f"{half}-good-out"
        ours = grading(lab, folder, out=out).wall
        assert {len(one.values) for one in trained_in(out).values()} == {SAME_RUNS}
        compare(f"The same steps, {half}", ours, plain_script(folder, SAME_RUNS, UNREACHABLE), target)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        same_steps(Path(name))
