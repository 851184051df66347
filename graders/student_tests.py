"""The public checks as pytest tests, for the `test_checks.py` that `start` writes.

Under pytest the student's folder comes first on the path, where a `reports.py` or a `numpy.py` would be taken for ours.
So the checks run in a process of their own, and this module imports nothing of Bellmark's until it is there.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any


def public_checks(lab_name: str, test_file: str, changes: dict[str, Any] | None = None) -> Callable[[str], None]:
    """`changes` are a course's, to the lab's points, budgets and thresholds."""
    import pytest

    def ask(*arguments: str) -> Any:
        command = [sys.executable, __file__, lab_name, json.dumps(changes), *arguments]
        done = subprocess.run(command, capture_output=True)
        if done.returncode:
            pytest.fail(done.stderr.decode(errors="replace"), pytrace=False)
        return json.loads(done.stdout)

    @pytest.mark.parametrize("check", ask())
    def test_check(check: str) -> None:
        result = ask(str(Path(test_file).parent), check)
        if result["status"] == "skipped":
            pytest.skip(result["message"])
        if result["status"] != "passed":
            pytest.fail("{title}: {points:g} / {max_points:g}\n{message}".format_map(result), pytrace=False)

    return test_check


def _answer(lab_name: str, changes: str, folder: str = "", check: str = "") -> bytes:
    """As JSON: one check's result, or with no check the ids of all."""
    import msgspec

    from graders.config.lab import lab_at, split_old_address
    from graders.config.settings import Changes

    address, old_changes = split_old_address(lab_name)
    lab = lab_at(address, msgspec.json.decode(changes, type=Changes | None) or old_changes)
    if not check:
        return msgspec.json.encode([one.id for one in lab.settings.listed if not one.dropped])
    if lab.check(check) in lab.settings.withheld:
        return msgspec.json.encode({"status": "skipped", "message": "Only the staff can run this check."})
    from graders.engine.pipeline import Options
    from graders.interactive.own_checks import check_own_code

    options = Options(effort="public", only=[check], figures=False)
    return msgspec.json.encode(check_own_code(lab, Path(folder), options).result.checks[0])


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])  # in place of graders/, whose modules are not top-level
    sys.stdout.buffer.write(_answer(*sys.argv[1:]))
