"""What each template of `bellmark new` must show: fair scores, a regrade that repeats, and what a grade costs.

python -m benchmarks.templates [TEMPLATE...] [--seeds N] [--jobs N]
"""

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from benchmarks.timing import BELLMARK, cost_of, grading, verdict
from graders.calibration.bench import Bench
from graders.calibration.variants import variants
from graders.config.lab import Lab
from graders.config.starters import starter
from graders.distribution.scaffold.template_labs import TABULAR, template_names
from graders.engine.pools import pool
from graders.intake.folders import read_submission
from graders.sandbox.host.isolation import strongest
from graders.submission import Submission

MOST_LUCK = 0.1  # of the learning points
MOST_CPU_SECONDS = 180
MOST_MEGABYTES = 1024
TEMPLATES = [TABULAR, *template_names()]


@contextmanager
def new_lab(template: str) -> Iterator[Lab]:
    """The lab that `bellmark new` makes of a template, with no other options."""
    with TemporaryDirectory() as scratch:
        cost_of(*BELLMARK, "new", template, "--template", template, "--jobs", 1, cwd=scratch)
        yield Lab.at(Path(scratch, template).resolve())


def scores(bench: Bench, seeds: int) -> None:
    lab = bench.lab
    reference = read_submission(lab, lab.material("reference"), "reference")
    earned = bench.each(lambda _: bench.grade(reference, "normal").score, range(seeds))
    full = earned.count(100)
    print(
        f"  reference: 100 on {full} of {seeds} new course seeds, at least {min(earned):g} ({verdict(full == seeds)})"
    )
    code = {name: text for name, text in starter(lab).items() if name.endswith(".py")}
    blank = bench.grade(Submission("starter", code), "normal").score
    print(f"  starter: {blank:g} ({verdict(blank == 0)})")
    for variant in variants(lab, "luck"):
        sample = variant.submission(lab)
        luck(bench, replace(sample, data=sample.data or reference.data))


def luck(bench: Bench, submission: Submission) -> None:
    checks = [check for check in bench.grade(submission, "normal").checks if bench.lab.check(check.id).learning]
    share = sum(check.points for check in checks) / sum(check.max_points for check in checks)
    print(f"  {submission.id}: {share:.1%} of the learning points ({verdict(share <= MOST_LUCK)})")


def cost_and_regrade(lab: Lab) -> None:
    """Grades the reference twice with the real command, each time into a new folder."""
    results = []
    for jobs in (2, 1):
        with TemporaryDirectory() as out:
            cost = grading(lab.folder, lab.material("reference"), "--jobs", jobs, out=Path(out), watch=True)
            results.append(json.loads(Path(out, "results.json").read_text())["submissions"][0]["checks"])
    print(f"  a regrade with other --jobs is identical: {verdict(results[0] == results[1])}")
    is_cheap = cost.cpu <= MOST_CPU_SECONDS and cost.memory <= MOST_MEGABYTES
    print(f"  a grade with --jobs 1: {cost.cpu:.1f} CPU-seconds, {cost.memory:.0f} MB ({verdict(is_cheap)})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("templates", nargs="*", default=TEMPLATES)
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    for template in options.templates:
        print(template, flush=True)
        with new_lab(template) as lab:
            with pool(strongest(), options.jobs) as executor:
                scores(Bench(lab, strongest(), executor, options.jobs), options.seeds)
            cost_and_regrade(lab)


if __name__ == "__main__":
    main()
