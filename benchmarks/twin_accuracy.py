"""How true CartPole's twin is: `python -m benchmarks.twin_accuracy`. It takes about eight CPU-minutes.

For new designs, it compares the twin with the real code, one course seed with another, and `check` with the grade.
It also follows the first advice in the real code, going by the advice's words alone.
With `bias`, it only compares the twin with the real code, more closely.
"""

import re
import sys
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import combinations
from random import Random
from statistics import fmean

from benchmarks.timing import verdict
from benchmarks.twin_class import sample
from environments.cartpole.physics import VARIABLES
from graders.config.lab import find_lab
from graders.engine import scoring
from graders.engine.advice import advise
from graders.engine.pools import pool
from graders.engine.runs import Trainer
from graders.engine.student import Job, Substitutions
from graders.engine.twin_runs import TwinTrainer
from graders.sandbox.host.isolation import strongest
from graders.submission import Submission
from graders.twin.design import Refused
from reports.model import Advice

LAB = find_lab("cartpole")
CHECK = LAB.check("learning")
SEED = 15
DESIGNS = 30
ADVISED = 20
MIDDLING = (3, 33)  # points. Designs that earn all or nothing would agree too easily
TWIN_RUNS = 192
GRADINGS = 10
BIAS_DESIGNS = 8
BIAS_RUNS = 96
REAL_RUNS = {"python": 16, "numpy": 8}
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
    ranks: list[float]  # of each real run among the twin's, from 0 to 1
    gaps_between_seeds: list[float]
    kept_promise: bool | None = None


def gaps_between_seeds(points: list[float]) -> list[float]:
    """As `calibrate` does: the real stopping rule, on draws from the runs. `check` follows the same rule."""
    plan = CHECK.learning.twin_runs
    random = Random(0)

    def graded() -> float:
        drawn = random.choices(points, k=plan.most)
        return round(scoring.interquartile_mean(scoring.gather(lambda n: drawn[:n], plan, plan.most, CHECK.points)), 1)

    return [round(abs(one - other), 1) for one, other in combinations([graded() for _ in range(GRADINGS)], 2)]


def points_of(values: list[float]) -> list[float]:
    return [CHECK.points * CHECK.learning.share(value) for value in values]


def rank(value: float, others: list[float]) -> float:
    """From 0 to 1. A tie counts half."""
    return (fmean(other < value for other in others) + fmean(other <= value for other in others)) / 2


def measure(executor: Executor, source: str, style: str, *, advising: bool, real_runs: int = 0) -> Measured | None:
    def trainer(secret: str, text: str = source) -> Trainer:
        job = Job(LAB, Submission("sample", sources={"q_learning.py": text}), strongest())
        return Trainer(job, CHECK.id, f"{secret} {source}", executor, lambda *_: None)

    try:
        twin = TwinTrainer(trainer("twin"), AS_WRITTEN)
        first_look = scoring.interquartile_mean(points_of([run.value for run in twin.runs(range(16))]))
        if not MIDDLING[0] <= first_look <= MIDDLING[1]:
            return None
        twin_values = [run.value for run in twin.runs(range(TWIN_RUNS))]
    except Refused as refused:
        print(f"  refused: {refused}", flush=True)
        return None
    real_values = [run.value for run in trainer("real").runs(range(real_runs or REAL_RUNS[style]), AS_WRITTEN)]
    both = (points_of(twin_values), points_of(real_values))
    twin_points, real_points = map(scoring.interquartile_mean, both)
    (twin_low, twin_high), (real_low, real_high) = (scoring.points_interval(one, CHECK.points) for one in both)
    result = Measured(
        gap_to_real=twin_points - real_points,
        agrees=abs(twin_points - real_points) <= 1 or (twin_low <= real_high and real_low <= twin_high),
        ranks=[rank(value, twin_values) for value in real_values],
        gaps_between_seeds=gaps_between_seeds(both[0]),
    )
    line = f"  {style:6} twin {twin_points:4.1f}, real {real_points:4.1f} ({real_low:.1f}–{real_high:.1f})"
    for advice in advise(twin, twin_values, [])[0][:1] if advising else []:
        after = trainer("followed", followed(source, advice)).points(range(REAL_RUNS[style]), AS_WRITTEN)
        gain = scoring.interquartile_mean(after) - real_points
        result.kept_promise = gain >= advice.gain / 2
        line += f"; promised {advice.gain}, gained {gain:.1f}: {advice.change.partition(', your')[0]}"
    print(line, flush=True)
    return result


def report(results: list[Measured]) -> None:
    def share(what: str, outcomes: list[bool], target: float) -> None:
        if outcomes:
            is_met = fmean(outcomes) >= target
            print(f"{what}: {sum(outcomes)} of {len(outcomes)} (target {target:.0%}, {verdict(is_met)})", flush=True)

    ranks = [rank for one in results for rank in one.ranks]
    gaps = [gap for one in results for gap in one.gaps_between_seeds]
    promises = [one.kept_promise for one in results if one.kept_promise is not None]
    print(f"On average, the twin is {fmean(one.gap_to_real for one in results):+.2f} points from the real code")
    by_chance = 0.57 / len(ranks) ** 0.5  # in 95% of cases
    print(f"The mean rank of {len(ranks)} real runs: {fmean(ranks):.3f}. Chance gives 0.5 ± {by_chance:.3f}")
    share("Within 1 point of the real code, or within the intervals", [one.agrees for one in results], 1)
    share("Two course seeds within 1.5 points", [gap <= 1.5 for gap in gaps], 0.95)
    share("`check` within 2 points of the grade", [gap <= 2 for gap in gaps], 0.95)
    share("The first advice gained half of what it promised", promises, 0.9)


def main() -> None:
    random = Random(SEED)
    results: list[Measured] = []
    advised = 0
    with pool(strongest(), 2) as executor:
        while len(results) < DESIGNS or advised < ADVISED:
            # NumPy's runs are slow, so it has a few designs, and no advice is followed in them.
            style = "numpy" if len(results) % 6 == 5 else "python"
            advising = style == "python" and advised < ADVISED
            if result := measure(executor, sample(random, style, "weak"), style, advising=advising):
                results.append(result)
                advised += result.kept_promise is not None
                if len(results) % 5 == 0 or len(results) > DESIGNS:
                    report(results)


def look_for_bias() -> None:
    """Fewer designs, with many real runs each."""
    random = Random(SEED + 1)
    results: list[Measured] = []
    with pool(strongest(), 2) as executor:
        while len(results) < BIAS_DESIGNS:
            source = sample(random, "python", "weak")
            if result := measure(executor, source, "python", advising=False, real_runs=BIAS_RUNS):
                results.append(result)
    report(results)


if __name__ == "__main__":
    if "bias" in sys.argv:
        look_for_bias()
    else:
        main()
