"""The script that trial.py runs. Here, `graders` is the kit's. It exits with the cause of whatever goes wrong."""

import os
import sys
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from graders.config.lab import Lab, find_lab
from graders.config.settings import Changes
from graders.engine import tasks
from graders.engine.pipeline import Options
from graders.engine.results import why_not_loaded
from graders.engine.student import Substitutions
from graders.errors import UserError
from graders.interactive.own_checks import check_own_code
from graders.interactive.own_runs import own_job
from reports.model import CheckResult

_REFERENCE = Path("reference")


def main(name: str, *staff_folders: str) -> None:
    _hide([Path(folder) for folder in staff_folders])
    lab = find_lab(name)
    for module in ("checks", "train", "play"):
        if lab.has_module(module):
            lab.module(module)
    starter = _rule_checks(lab, lab.material("starter"))
    for check in starter:
        if check.status == "passed" and check.id not in lab.settings.public:
            sys.exit(
                f"The starter passes {check.id}, so it may have that solution. Put it between the markers in the "
                f"reference. If the starter is meant to pass, add `public: [{check.id}]` to lab.yaml."
            )
    found = f"the starter gets {_points(starter)}"
    if _REFERENCE.exists():
        reference = _rule_checks(lab, _REFERENCE)
        for check in reference:
            if check.status != "passed":
                sys.exit(f"In the kit, the reference gets {_points([check])} for {check.id}:\n{check.message}")
        _train_briefly(lab)
        found += f", and the reference {_points(reference)}"
    print(f"On the kit's rule checks, {found}.")


def _hide(folders: list[Path]) -> None:
    """Students do not have these, so a check must not read them by their full path."""
    libraries = [Path(sys.prefix).resolve(), Path.cwd()]  # either may lie in the lab's folder

    def refuse(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | os.PathLike):
            path = Path(os.fsdecode(arguments[0])).resolve()
            if any(map(path.is_relative_to, folders)) and not any(map(path.is_relative_to, libraries)):
                raise FileNotFoundError(f"Students do not have {path}. Keep what checks read in the lab's data folder.")

    sys.addaudithook(refuse)


def _rule_checks(lab: Lab, work: Path) -> list[CheckResult]:
    rules = [check.id for check in lab.settings.checks if not check.learning]
    if not rules:
        return []
    result = check_own_code(lab, work, Options(effort="public", only=rules, figures=False)).result
    for flag in result.flag_evidence:
        if flag.id == "grader-error":
            sys.exit(f"A check fails on the {work.name}. {flag.evidence}")
    return result.checks


def _train_briefly(lab: Lab) -> None:
    """One run for each learning check, on the least budget that a course may set."""
    budgets = {
        check.id: min(check.learning.budget, check.learning.shortest) for check in lab.settings.checks if check.learning
    }
    short = Lab.at(lab.folder, Changes(budgets=budgets))
    for id in budgets:
        if not lab.code_of(id).trained_by:
            job = replace(own_job(short, id, _REFERENCE, "reference"), limits=None)
            outcome = tasks.train(job, id, Substitutions(), 1, False)
            if outcome.ending != "done":
                sys.exit(f"In the kit, {id} cannot train the reference:\n{outcome.reason or why_not_loaded(outcome)}")


def _points(checks: list[CheckResult]) -> str:
    return f"{sum(check.points for check in checks):g} of {sum(check.max_points for check in checks):g}"


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except UserError as error:
        sys.exit(str(error))
