"""The public checks as pytest tests, for the `test_checks.py` that `start` writes."""

from collections.abc import Callable
from pathlib import Path

import pytest

from graders.commands.check import check_own_code
from graders.grading.pipeline import Options
from graders.lab import find_lab


def public_checks(lab_name: str, test_file: str) -> Callable[[str], None]:
    lab = find_lab(lab_name)

    @pytest.mark.parametrize("check", [check.id for check in lab.settings.checks])
    def test_check(check: str) -> None:
        options = Options(effort="public", only=[check], figures=False)
        [result] = check_own_code(lab, Path(test_file).parent, options).result.checks
        if result.status == "skipped":
            pytest.skip(result.message)
        if result.status != "passed":
            pytest.fail(f"{result.title}: {result.points:g} / {result.max_points:g}\n{result.message}", pytrace=False)

    return test_check
