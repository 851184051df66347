"""The rocket's twin and measures, on a folder of submissions, such as benchmarks/rocket_class.

    python -m benchmarks.rocket_twin served FOLDER [NAME...]  whether the twin reproduces a short run of each
    python -m benchmarks.rocket_twin cost FOLDER [NAME...]    what grading each costs. --check also compares `check`
    python -m benchmarks.rocket_twin agree FOLDER [NAME...]   the twin against the real code, at short budgets
    python -m benchmarks.rocket_twin spread FOLDER [NAME...]  how far apart two seeds' scores are, by resampling
    python -m benchmarks.rocket_twin luck                     random rewards with no future term

`cost` leaves out the training of a submission that the twin refuses, and counts it as the dearest.
So it does with a grading that passes one and a half times the target, which it stops.
"""

import json
import math
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from benchmarks.timing import BELLMARK
from graders.calibration.bench import Bench
from graders.calibration.spread import work_out
from graders.calibration.variants import Variant
from graders.config.lab import Lab, find_lab
from graders.engine import scoring, seeds, twin_tasks
from graders.engine.pools import pool
from graders.engine.runs import Trainer
from graders.engine.student import Substitutions
from graders.engine.twin_runs import TwinTrainer
from graders.intake.folders import read_submission
from graders.sandbox.host.isolation import strongest
from graders.submission import Submission
from graders.twin.design import Refused
from reports.calibration import CheckRuns, Sample
from reports.model import Measure

TASKS = ("angle", "hover")
SHORT_BUDGETS = "lab: rocket\nchecks: {angle: {budget: 100000}, hover: {budget: 300000}}\n"
TARGET_SECONDS = 30
REAL_RUNS = 16
TWIN_RUNS = 128
SPREAD_RUNS = 48
LUCK = Variant(
    "random rewards, and no future term",
    {
        "1 / (1 + 4 * abs(angle))": "__import__('random').random()",
        "math.exp(-5 * abs(angle)) + math.exp(-3 * abs(vy) - 2 * abs(angle))": "__import__('random').random()",
        "FACTOR = 0.95": "FACTOR = 0",
    },
    {},
)


def short_lab() -> Lab:
    with tempfile.TemporaryDirectory() as scratch:
        course = Path(scratch, "course.yaml")
        course.write_text(SHORT_BUDGETS)
        return find_lab(str(course))


def trainer_for(bench: Bench, submission: Submission, task: str) -> Trainer:
    return Trainer(bench.job(submission), task, "benchmark", bench.pool, lambda done, planned: None)


def tasks_that_train(bench: Bench, submission: Submission) -> Iterator[tuple[str, Substitutions]]:
    """With the stand-ins that the rule checks call for."""
    checks = bench.lab.settings.checks
    results = bench.grade(submission, "public", [check.id for check in checks if not check.learning]).checks
    failed = [bench.lab.check(one.id) for one in results if one.points < one.max_points]
    unwritten = {one.id for one in results if one.status == "skipped" or "code.stub" in one.mistakes}
    for task in TASKS:
        if not unwritten & set(bench.lab.check(task).needs):
            yield task, Substitutions([name for check in failed for name in check.textbook])


def refusals_of(short: Bench, submission: Submission) -> list[str]:
    """For each task that trains. One that the twin serves has an empty text."""
    job = short.job(submission)
    return [twin_tasks.confirm(job, *one, seed=1).refusal for one in tasks_that_train(short, submission)]


def served(short: Bench, folders: list[Path]) -> None:
    verdicts = []
    for folder in folders:
        if refusals := refusals_of(short, read_submission(short.lab, folder, folder.name)):
            verdicts.append(not any(refusals))
            print(f"{folder.name}: {'served' if verdicts[-1] else refusals}", flush=True)
    print(f"Served in every task: {sum(verdicts)} of {len(verdicts)}")


def seconds_to_grade(folder: Path, out: str) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [*BELLMARK, "grade", "rocket", folder, "--out", out, "--seed", "1", "--jobs", "1"]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            if sum(sum(one.cpu_times()[:4]) for one in (process, *process.children(True))) > 1.5 * TARGET_SECONDS:
                process.terminate()
                process.wait()
                return math.inf
        time.sleep(1)
    assert process.returncode == 0, command
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def cost(short: Bench, folders: list[Path]) -> None:
    full = Bench(find_lab("rocket"), short.method, short.pool, 1)
    costs = []
    gaps = []
    refused = 0
    for folder in folders:
        submission = read_submission(full.lab, folder, folder.name)
        refusals = refusals_of(short, submission)
        if not refusals:
            continue
        if any(refusals):
            print(f"{folder.name}: refused, {refusals}", flush=True)
            costs.append(math.inf)
            refused += 1
            continue
        with tempfile.TemporaryDirectory() as out:
            costs.append(seconds_to_grade(folder, out))
            if math.isinf(costs[-1]):
                print(f"{folder.name}: stopped after {1.5 * TARGET_SECONDS:g} CPU-seconds", flush=True)
                continue
            [result] = json.loads(Path(out, "results.json").read_text())["submissions"]
        learning = [
            (one["points"], one["measure"]["trained_on"], one["measure"]["runs"], len(one["advice"]))
            for one in result["checks"]
            if one.get("measure")
        ]
        print(f"{folder.name}: {costs[-1]:.1f} CPU-seconds; points, way, runs and advice: {learning}", flush=True)
        if "--check" in sys.argv:
            gaps.append(abs(full.grade(submission, "public", secret=seeds.PUBLIC).score - result["score"]))
            print(f"{folder.name}: `check`, which has another seed, is {gaps[-1]:.1f} points away", flush=True)
    print(f"Served: {len(costs) - refused} of {len(costs)}. Median: {median(costs):.1f} CPU-seconds")
    if gaps:
        print(f"Gaps between two seeds: {sorted(round(gap, 1) for gap in gaps)}")


def agree(short: Bench, folders: list[Path]) -> None:
    verdicts = []
    for folder in folders:
        submission = read_submission(short.lab, folder, folder.name)
        for task, substitutions in tasks_that_train(short, submission):
            trainer = trainer_for(short, submission, task)
            most = trainer.check.points
            try:
                runs = TwinTrainer(trainer, substitutions).runs(range(TWIN_RUNS))
            except Refused as refused:
                print(f"{folder.name} {task}: refused, as {refused}", flush=True)
                continue
            both = (
                [most * trainer.learning.share(run.value) for run in runs],
                trainer.points(range(REAL_RUNS), substitutions),
            )
            twin, real = map(scoring.interquartile_mean, both)
            lows, highs = zip(*(scoring.points_interval(points, most) for points in both), strict=True)
            verdicts.append(abs(twin - real) <= 1 or max(lows) <= min(highs))
            span = f"{lows[1]:.1f} to {highs[1]:.1f}"
            print(f"{folder.name} {task}: twin {twin:.1f}, code {real:.1f} ({span}), {verdicts[-1]}", flush=True)
    print(f"Within 1 point, or with intervals that overlap: {sum(verdicts)} of {len(verdicts)}")


def spread(short: Bench, folders: list[Path]) -> None:
    """As `calibrate` works it out, but with fewer runs and without advice. `check` follows the same stopping rule."""
    full = Bench(find_lab("rocket"), short.method, short.pool, 1)
    for folder in folders:
        submission = read_submission(full.lab, folder, folder.name)
        sample = Sample(folder.name, "design", 0, [])
        try:
            for task, substitutions in tasks_that_train(short, submission):
                runs = TwinTrainer(trainer_for(full, submission, task), substitutions).runs(range(SPREAD_RUNS))
                measure = Measure(0, 0, 0, SPREAD_RUNS, 0, 0, at_least=False, settled=False, trained_on="twin")
                sample.checks.append(CheckRuns(task, 0, measure, [run.value for run in runs]))
        except Refused as refused:
            print(f"{folder.name}: refused, as {refused}", flush=True)
            continue
        work_out(full, sample)
        points = [round(check.long_run_points, 1) for check in sample.checks]
        if sample.default:
            print(f"{folder.name}: {points} points; 95% of gaps are within {sample.default.gap:.2f}", flush=True)


def luck(short: Bench) -> None:
    """The twin refuses a random reward, so this is real code, at the full budgets."""
    full = Bench(find_lab("rocket"), short.method, short.pool, 1)
    for task, count in zip(TASKS, (24, 8), strict=True):
        trainer = trainer_for(full, LUCK.submission(full.lab), task)
        shares = [points / trainer.check.points for points in trainer.points(range(count), Substitutions())]
        earned = scoring.interquartile_mean(shares)
        print(f"{task}: {earned:.1%} of the points, and {max(shares):.0%} in the luckiest of {count} runs", flush=True)


if __name__ == "__main__":
    part, *paths = [word for word in sys.argv[1:] if word != "--check"]
    with pool(strongest(), 1) as executor:
        bench = Bench(short_lab(), strongest(), executor, 1)
        if part == "luck":
            luck(bench)
        else:
            root = Path(paths[0])
            chosen = [root / name for name in paths[1:]] or sorted(one for one in root.iterdir() if one.is_dir())
            {"served": served, "cost": cost, "agree": agree, "spread": spread}[part](bench, chosen)
