"""The benchmark class, by Bellmark and by the plain script: `python -m benchmarks.script [class] [steps] [full]`.

The script needs hours for the runs that make it as repeatable as Bellmark. So it is timed with none and with a few,
and its time is extended along that line. With `full`, it makes them all.
"""

import importlib.util
import math
import shutil
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from types import SimpleNamespace

from benchmarks.timing import ROOT, class_of, compare, cost_of, grading, verdict
from environments import episodes
from environments.cartpole.agent import completed
from environments.cartpole.physics import CARTPOLE
from graders.config.lab import find_lab
from graders.engine.scoring import standard_error
from graders.gradebook.ledger import Folder
from reports.model import Trained

LAB = find_lab("cartpole")
CHECK = LAB.check("learning")
SAMPLED_RUNS, SAME_RUNS, UNREACHABLE = 8, 8, 501
HALVES = {"python": (8, 4), "numpy": (None, 1.5)}  # the targets for the class's grades, and for the same steps


def plain_script(folder: Path, runs: int, solved: float = 195) -> float:
    return cost_of(sys.executable, ROOT / "benchmarks/baselines/plain_script.py", folder, runs, solved).wall


def trained_in(out: Path) -> dict[str, Trained]:
    folder = Folder(out)
    found = {one.id: folder.graded(one.result).trained.get(CHECK.id) for one in folder.ledger().hand_ins}
    return {id: trained for id, trained in found.items() if trained}


def runs_as_repeatable(trained: list[Trained]) -> int:
    """The fixed number of runs that leaves no score with a larger standard error than Bellmark's largest."""
    points = [[CHECK.points * CHECK.learning.share(value) for value in one.values] for one in trained]
    largest = max(map(standard_error, points))
    return math.ceil(max(len(one) * (standard_error(one) / largest) ** 2 for one in points))


def own_seconds_a_step(submission: Path, steps: int = 100_000) -> float:
    """A training step's CPU time, less that of the same step with built-in functions in place of the student's."""
    spec = importlib.util.spec_from_file_location("q_learning", submission / "q_learning.py")
    spec.loader.exec_module(agent := importlib.util.module_from_spec(spec))
    log = bytearray()

    def seconds(agent: object, q: object, log: bytearray) -> float:
        began = time.process_time()
        sum(episodes.learn(CARTPOLE, agent, q, Random(0), steps, log))
        return time.process_time() - began

    whole = seconds(completed(agent), agent.new_table(), log)
    nothing, actions = "".format, iter(log)
    idle = SimpleNamespace(
        GAMMA=0,
        learning_rate=float,
        exploration_rate=float,
        discretize=id,
        shape_reward=nothing,
        update=nothing,
        choose_action=lambda q, state, epsilon: next(actions),
    )
    return (whole - seconds(idle, None, bytearray())) / steps


def whole_class(scratch: Path, *, full: bool) -> None:
    """Each half is timed apart. The class's time is their sum, on both sides."""
    halves = {half: class_of(scratch / half, f"{half}-*") for half in HALVES}
    ours = {half: grading(LAB.name, folder, out=scratch / f"{half}-out") for half, folder in halves.items()}
    trained = {half: trained_in(scratch / f"{half}-out") for half in HALVES}
    needed = {half: runs_as_repeatable(list(found.values())) for half, found in trained.items()}
    needed["all"] = runs_as_repeatable([one for found in trained.values() for one in found.values()])
    made = sorted(len(one.values) for found in trained.values() for one in found.values())
    print(f"Bellmark's runs: {made}. The script needs {needed}.", flush=True)

    sampled = {} if full else {h: (plain_script(f, 0), plain_script(f, SAMPLED_RUNS)) for h, f in halves.items()}
    for half, (none, few) in sampled.items():
        print(f"The script on the {half} half: {none:.1f} s with no runs, {few:.1f} s with {SAMPLED_RUNS}", flush=True)

    def theirs(half: str, runs: int) -> float:
        if full:
            return plain_script(halves[half], runs)
        none, few = sampled[half]
        return none + (few - none) * runs / SAMPLED_RUNS

    compare("The plain-Python half", ours["python"].wall, theirs("python", needed["python"]), HALVES["python"][0])
    compare("The class", sum(c.wall for c in ours.values()), sum(theirs(half, needed["all"]) for half in HALVES), 4)
    own = {
        half: sum(one.spent * own_seconds_a_step(halves[half] / id) for id, one in found.items())
        for half, found in trained.items()
    }
    share = sum(own.values()) / sum(cost.cpu for cost in ours.values())
    parts = ", ".join(f"{own[half] / ours[half].cpu:.0%} of {ours[half].cpu:.0f} s for {half}" for half in HALVES)
    print(f"CPU time in the submissions' own training code: {share:.0%} (target 70%, {verdict(share >= 0.7)}); {parts}")


def same_steps(scratch: Path) -> None:
    """The good submissions, with full marks out of reach, so that every run takes its whole budget on both sides."""
    lab = shutil.copytree(LAB.folder, scratch / "unstopped")
    shutil.copytree(LAB.material("starter"), lab / "starter")
    settings = (lab / "lab.yaml").read_text().replace("value: 195", f"value: {UNREACHABLE}")
    (lab / "lab.yaml").write_text(settings.replace("most: 1280", f"most: {SAME_RUNS}"))
    for half, (_, target) in HALVES.items():
        folder, out = class_of(scratch / f"{half}-good", f"{half}-good-*"), scratch / f"{half}-good-out"
        ours = grading(lab, folder, out=out).wall
        assert {len(one.values) for one in trained_in(out).values()} == {SAME_RUNS}
        compare(f"The same steps, {half}", ours, plain_script(folder, SAME_RUNS, UNREACHABLE), target)


if __name__ == "__main__":
    parts = {*sys.argv[1:]} - {"full"} or {"class", "steps"}
    with tempfile.TemporaryDirectory() as name:
        if "steps" in parts:
            same_steps(Path(name))
        if "class" in parts:
            whole_class(Path(name), full="full" in sys.argv)
