"""How true CartPole's twin is: `python -m benchmarks.twin_accuracy`. It takes about ten CPU-minutes.

For new designs, it compares the twin with the real code, one course seed with another, and `check` with the grade.
It also follows the first advice in the real code, going by the advice's words alone.
"""

import re
from concurrent.futures import Executor
from dataclasses import dataclass
from random import Random
from statistics import fmean

from benchmarks.timing import verdict
from benchmarks.twin_class import sample
from environments.cartpole.physics import VARIABLES
from graders.config.lab import find_lab
from graders.distribution.hosted.stages import _Remembering
from graders.engine import learning, scoring, seeds
from graders.engine.pools import pool
from graders.engine.runs import Trainer
from graders.engine.student import Job, Substitutions
from graders.engine.twin_runs import TwinTrainer
from graders.sandbox.host.isolation import strongest
from graders.submission import Submission
from reports.model import Advice

LAB = find_lab("cartpole")
CHECK = LAB.check("learning")
SEED = 15
DESIGNS = 30
ADVISED = 20
MIDDLING = (3, 33)  # points. Designs that earn all or nothing would agree too easily
TWIN_RUNS = 512
REAL_RUNS = {"python": 32, "numpy": 12}
AS_WRITTEN = Substitutions()
NUMBER = r"-?\d+(?:\.\d+)?(?:e-?\d+)?"


def followed(source: str, advice: Advice) -> str:
    """The source, edited as the advice says."""
    text = advice.change.partition(", your average")[0]
    numbers = [float(number) for number in re.findall(NUMBER, text.replace(",", "", text.count("halving") * 9))]
    if advice.function == "GAMMA":
        return f"{source}\nGAMMA = {numbers[0]}\n"
    if advice.function == "discretize":
        axis = max((name for name in VARIABLES if f"the {name}" in text), key=len)
        edges = [float(number) for number in re.findall(NUMBER, text.partition("(")[2])]
        if " edges from " in text:
            count, low, high = edges
            edges = [low + (high - low) * index / (count - 1) for index in range(int(count))]
        return source.replace("SHAPE =", f"EDGES[{VARIABLES.index(axis)}] = {edges}\nSHAPE =", 1)
    rewritten = {
        "half as large": "own(episode) / 2",
        "a fifth as large": "own(episode) / 5",
        "twice as large": "min(1, 2 * own(episode))",
        "never below": "max({0}, own(episode))",
        "a third as fast": "own(episode / 3)",
        "three times as fast": "own(3 * episode)",
        "halving": "{0} * max(0.1, 0.5 ** (episode / {1}))",
        " = ": "{0}",
    }
    body = next(body for words, body in rewritten.items() if words in text).format(*numbers)
    return f"{source}\nown = {advice.function}\ndef {advice.function}(episode):\n    return {body}\n"


@dataclass
class Measured:
    gap_to_real: float
    agrees: bool
    gap_between_seeds: float
    gap_to_check: float
    kept_promise: bool | None


def measure(executor: Executor, source: str, style: str) -> Measured | None:
    executor = _Remembering(executor)

    def trainer(secret: str, text: str = source) -> Trainer:
        job = Job(LAB, Submission("sample", sources={"q_learning.py": text}), strongest())
        return Trainer(job, CHECK.id, secret, executor, lambda *_: None)

    graded = learning.score(trainer("one"), AS_WRITTEN, "normal", figures=False, advice=False)
    if graded.measure.trained_on == "code":
        print(f"  refused: {graded.measure.twin_refused}", flush=True)
        return None
    if not MIDDLING[0] <= graded.points <= MIDDLING[1]:
        return None
    other = learning.score(trainer("two"), AS_WRITTEN, "normal", figures=False, advice=False)
    checked = learning.score(trainer(seeds.PUBLIC), AS_WRITTEN, "public", figures=False, advice=False)

    runs = TwinTrainer(trainer("long"), AS_WRITTEN).runs(range(TWIN_RUNS))
    twin = [CHECK.points * CHECK.learning.share(run.value) for run in runs]
    real = trainer("real").points(range(REAL_RUNS[style]), AS_WRITTEN)
    twin_points, real_points = map(scoring.interquartile_mean, (twin, real))
    twin_low, twin_high = scoring.points_interval(twin, CHECK.points)
    real_low, real_high = scoring.points_interval(real, CHECK.points)
    line = (
        f"  {style:6} twin {twin_points:4.1f} real {real_points:4.1f} ({real_low:.1f}–{real_high:.1f}), "
        f"graded {graded.points} and {other.points}, check {checked.points}"
    )
    kept_promise = None
    # NumPy's runs are too slow to follow advice in.
    advised = learning.score(trainer("one"), AS_WRITTEN, "normal", figures=False).advice if style == "python" else []
    if advised:
        advice = advised[0]
        after = trainer("followed", followed(source, advice)).points(range(REAL_RUNS[style]), AS_WRITTEN)
        gain = scoring.interquartile_mean(after) - real_points
        kept_promise = gain >= advice.gain / 2
        line += f"; promised {advice.gain}, gained {gain:.1f}: {advice.change.partition(', your')[0]}"
    print(line, flush=True)
    return Measured(
        gap_to_real=twin_points - real_points,
        agrees=abs(twin_points - real_points) <= 1 or (twin_low <= real_high and real_low <= twin_high),
        gap_between_seeds=abs(graded.points - other.points),
        gap_to_check=abs(graded.points - checked.points),
        kept_promise=kept_promise,
    )


def main() -> None:
    random = Random(SEED)
    results: list[Measured] = []
    promises: list[bool] = []
    with pool(strongest(), 2) as executor:
        while len(results) < DESIGNS or len(promises) < ADVISED:
            style = "numpy" if len(results) % 6 == 5 else "python"
            if result := measure(executor, sample(random, style, "weak"), style):
                results.append(result)
            promises = [one.kept_promise for one in results if one.kept_promise is not None][:ADVISED]

    def report(what: str, outcomes: list[bool], share: float) -> None:
        print(f"{what}: {sum(outcomes)} of {len(outcomes)} (target {share:.0%}, {verdict(fmean(outcomes) >= share)})")

    report("Within 1 point of the real code, or within the intervals", [one.agrees for one in results], 1)
    print(f"On average, the twin is {fmean(one.gap_to_real for one in results):+.2f} points from the real code")
    report("Two course seeds within 1.5 points", [one.gap_between_seeds <= 1.5 + 1e-9 for one in results], 0.95)
    report("`check` within 2 points of the grade", [one.gap_to_check <= 2 + 1e-9 for one in results], 1)
    report("The first advice gained half of what it promised", promises, 0.9)


if __name__ == "__main__":
    main()
