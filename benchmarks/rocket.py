"""The rocket's speed, what its examples cost to grade, and how well the reference hovers."""

import sys
from random import Random
from statistics import median

from benchmarks.timing import STEPS, cost_of_examples, gymnasium_steps, report, side_by_side
from environments.rocket import flights
from environments.rocket.physics import Rocket
from graders.calibration.variants import REFERENCE
from graders.config.lab import find_lab
from graders.engine import runner
from graders.engine.experiment import Plan
from graders.engine.student import Job, Student, Substitutions
from graders.labs.rocket.experiment import Hovering
from graders.sandbox.host.isolation import strongest
from graders.sandbox.host.launcher_pool import close_launchers


class _Idle:
    def tick(self, current_time: int) -> None:
        """Calling this is part of our loop."""


def our_ticks() -> int:
    rocket, controller, random = Rocket(), _Idle(), Random(0)
    for _ in range(STEPS // flights.TRAINING_TICKS):
        flights.launch(rocket, controller, *flights.random_starts("hover", random))
        rocket.fly(controller.tick, flights.TRAINING_TICKS)
    return STEPS


def full_budget_drift(seed: int) -> float:
    job = Job(find_lab("rocket"), REFERENCE.submission(find_lab("rocket")), strongest())
    with Student(job, "hover", Substitutions(), seed) as student:
        return runner.run(Hovering(student, Plan(student.learning.budget, seed + 1))).value


if __name__ == "__main__":
    report(
        "Rocket tick, with our loop", *side_by_side({"ours": our_ticks, "theirs": gymnasium_steps}).values(), target=8
    )
    if "--quick" not in sys.argv:
        drifts = [full_budget_drift(seed) for seed in range(1000, 1008)]
        close_launchers()
        print(f"The reference's median drift over {len(drifts)} full-budget runs: {median(drifts):.3f} (target 0.15)")
        cost_of_examples("rocket", cpu_limit=120)
