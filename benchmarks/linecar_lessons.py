"""Whether the line car's lessons are real: the reference, and the reference with each one left out."""

from collections import Counter

from graders.calibration.variants import REFERENCE, Variant, variants
from graders.config.lab import find_lab
from graders.engine import runner, scoring
from graders.engine.experiment import Plan
from graders.engine.seeds import run_seed
from graders.engine.student import Job, Student, Substitutions
from graders.labs.linecar.experiment import OnTheCleanFloor
from graders.labs.linecar.following import FLOORS
from graders.sandbox.host.isolation import strongest
from graders.sandbox.host.launcher_pool import close_launchers

LAB, RUNS = find_lab("linecar"), 16


def measure(variant: Variant) -> None:
    job, values, endings = Job(LAB, variant.submission(LAB), strongest()), [], Counter()
    for index in range(RUNS):
        with Student(job, "clean", Substitutions(), run_seed("lessons", index)) as student:
            run = OnTheCleanFloor(student, Plan(student.learning.budget, run_seed("tests", index)))
            runner.train(run)
        values.append([run.runs[floor].value for floor in FLOORS])
        endings.update(outing.habit() for outing in run.outings["clean"])
    floors = (
        "{} {:.1f}% ({:.0f}–{:.0f})".format(floor, scoring.interquartile_mean(runs), *scoring.interval(runs))
        for floor, runs in zip(FLOORS, zip(*values, strict=True), strict=True)
    )
    shares = (f"{habit} {count / endings.total():.0%}" for habit, count in endings.most_common())
    print(f"  {variant.name}: {', '.join(floors)}. Clean drives: {', '.join(shares)}", flush=True)


if __name__ == "__main__":
    print(f"Line car, tracks completed: the interquartile mean of {RUNS} runs, with its 95% interval")
    for one in (REFERENCE, *variants(LAB, "designs")):
        measure(one)
    close_launchers()
