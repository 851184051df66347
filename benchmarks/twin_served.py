"""Which submissions of a class the twin would serve: `python -m benchmarks.twin_served [LAB FOLDER]`."""

import sys
from pathlib import Path

from benchmarks.timing import CLASS
from graders.config.lab import find_lab
from graders.engine import twin_tasks
from graders.engine.loading import with_stand_ins
from graders.engine.outcomes import Outcomes
from graders.engine.results import assess, needs_not_started, substitutions_after
from graders.engine.rule_checks import check_rules
from graders.engine.student import Job
from graders.intake.folders import read_submission
from graders.sandbox.host.isolation import strongest


def main(lab_name: str = "cartpole", folder: str = str(CLASS)) -> None:
    lab = find_lab(lab_name)
    checks = lab.settings.checks
    served = []
    for path in sorted(path for path in Path(folder).iterdir() if path.is_dir()):
        job = Job(lab, read_submission(lab, path, path.name), strongest())
        outcomes = check_rules(job, Outcomes(), [check.id for check in checks if not check.learning])
        assessed = assess(checks, lab.titles(), outcomes)
        for check in checks:
            if check.learning and outcomes.can_run(check.files) and not needs_not_started(check, assessed):
                found = twin_tasks.confirm(with_stand_ins(job, outcomes), check.id, substitutions_after(assessed), 1)
                served.append(bool(found.design))
                if not found.design:
                    print(f"  {path.name}, {check.id}: {found.refusal}", flush=True)
    print(f"The twin serves {sum(served)} of {len(served)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
