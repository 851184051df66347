"""One mistake costs its own check and no more, and what is said about it is true."""

import subprocess
import sys

import pytest

from graders.calibration import verdicts
from graders.calibration.bench import Bench
from graders.calibration.variants import Variant, variants
from graders.config.lab import find_lab
from graders.engine.pools import pool
from graders.sandbox.host.isolation import strongest

STEP = "q[state][action] += alpha * (target - q[state][action])"


@pytest.fixture(scope="module")
def bench_of():
    method = strongest()
    with pool(method, 1) as executor:
        yield lambda name: Bench(find_lab(name), method, executor, 1)


def variant_of(bench, name):
    return next(one for kind in ("wrong", "correct") for one in variants(bench.lab, kind) if one.name == name)


def graded(bench, variant, *checks):
    result = bench.grade(variant.submission(bench.lab), "public", checks, "seed")
    return {check.id: check for check in result.checks}


@pytest.mark.parametrize(
    "lab, name",
    [
        ("cartpole", "epsilon is the chance of being greedy, with a schedule to match"),
        ("cartpole", "the update changes a copy of the row"),
        ("cartpole", "select fails on a new state"),
        ("duel", "the whole target is masked"),
        ("maze", "select and choose_action share a search for the worst"),
    ],
)
def test_a_rule_mistake_costs_no_learning_points(bench_of, lab, name):
    verdict = verdicts.on_wrong(bench_of(lab), variant_of(bench_of(lab), name))
    assert (verdict.caught, verdict.named, verdict.also_lost) == (True, True, []), verdict.message


def test_calibrate_reports_learning_points_that_a_variant_also_loses(bench_of):
    edits = {"values.index(max(values))": "values.index(min(values))", "    return 0.9\n": "    return 0.0\n"}
    variant = Variant("it also never learns", edits, expect={"select": ["select.worst-action"]})
    assert verdicts.on_wrong(bench_of("maze"), variant).also_lost == ["learning"]


def test_an_attempt_that_stores_nothing_is_not_called_not_started(bench_of):
    checks = graded(bench_of("cartpole"), Variant("attempt", {STEP: "new = alpha * target"}), "update")
    assert checks["update"].mistakes == ["update.not-stored"]


def test_each_of_two_mistakes_has_a_case_that_shows_it(bench_of):
    variant = Variant("two", {STEP: "q[state][action] += alpha * target", "max(q[next_state])": "min(q[next_state])"})
    findings = graded(bench_of("cartpole"), variant, "update")["update"].findings
    cases = {finding.mistake: finding.what for finding in findings}
    assert "Q[s] = [0, 0]" not in cases["update.old-value-not-subtracted"]
    assert "Q[s] = [0, 0], a = 0, reward = 0, Q[s′] = [0, 0]" not in cases["update.min-for-max"]
    assert len(set(cases.values())) == 2


def test_the_other_axis_order_gets_one_finding_and_costs_nothing(bench_of):
    bench = bench_of("cartpole")
    checks = graded(bench, variant_of(bench, "the action axis comes first"), "state", "select", "explore", "update")
    assert [finding.mistake for check in checks.values() for finding in check.findings] == ["table.action-first"]
    assert {check.status for check in checks.values()} == {"passed"}


def test_the_cases_do_not_depend_on_which_modules_are_loaded_and_leave_no_files(tmp_path):
    (tmp_path / "constants.py").write_text(f"NUMBERS = {[*range(-300, 300, 3), 0.37, 2.5]}\n")
    draw = "from graders.checks.tabular.transitions import transitions; print(transitions(5, None, True).cases)"
    drawn = [
        subprocess.run([sys.executable, "-B", "-c", first + draw], cwd=tmp_path, capture_output=True, check=True).stdout
        for first in ("", "import constants; ")
    ]
    assert drawn[0] == drawn[1]
    assert [file.name for file in tmp_path.iterdir()] == ["constants.py"]
