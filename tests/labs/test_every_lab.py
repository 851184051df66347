"""What holds for every built-in lab."""

import re
import subprocess
import sys

import pytest
from support import ROOT, bellmark, results_in

from graders.calibration import verdicts
from graders.calibration.bench import Bench
from graders.calibration.variants import variants
from graders.config.handout import handout
from graders.config.lab import built_in_labs, find_lab
from graders.config.starters import generated, starter
from graders.engine.pools import pool
from graders.sandbox.host.isolation import strongest

pytestmark = pytest.mark.parametrize("name", built_in_labs())


def test_the_reference_earns_100_and_the_starter_0(graded_reference, name):
    results = results_in(graded_reference(name))
    assert [
        (results[id]["score"], results[id]["max_score"], results[id]["flags"]) for id in ("reference", "starter")
    ] == [
        (100, 100, []),
        (0, 100, []),
    ]


def test_the_committed_starter_is_fresh(name):
    assert starter(find_lab(name)) == generated(find_lab(name)), "run `make starters`"


def test_a_starter_imports_only_what_students_have(name):
    files = starter(find_lab(name))
    imported = {module for text in files.values() for module in re.findall(r"^(?:import|from) (\w+)", text, re.M)}
    assert imported <= {
        "environments",
        "numpy",
        *sys.stdlib_module_names,
        *(file.removesuffix(".py") for file in files),
    }


def test_a_starter_runs_as_it_is(name, tmp_path):
    for file in (ROOT / "starter" / name).glob("*.py"):
        done = subprocess.run([sys.executable, file], cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")


def test_the_handout_has_the_labs_numbers_and_credit(name):
    lab = find_lab(name)
    text = handout(lab)
    assert all(f"| `{check.id}` | {check.points:g} |" in text for check in lab.settings.checks)
    assert all(question.text in text for question in lab.settings.questions)
    assert lab.settings.credit in text


@pytest.mark.parametrize("command", ["train", "play"])
def test_its_commands_have_help(name, command):
    assert f"bellmark {command} {name}" in bellmark(command, name, "--help")


@pytest.mark.parametrize("kind", ["wrong", "correct"])
@pytest.mark.long
def test_the_rule_checks_judge_every_variant_rightly(name, kind):
    """Variants that need training are left to `calibrate`."""
    lab, method = find_lab(name), strongest()
    rules = {check.id for check in lab.settings.checks if not check.learning}
    chosen = [variant for variant in variants(lab, kind) if variant.expect.keys() <= rules]
    assert chosen
    with pool(method, 2) as executor:
        bench = Bench(lab, method, executor, 2)
        if kind == "wrong":
            judged = bench.each(lambda variant: verdicts.on_wrong(bench, variant, training=False), chosen)
            assert [v for v in judged if not v.caught or not v.named or v.misnamed or v.also_lost] == []
        else:
            results = bench.each(lambda variant: bench.grade(variant.submission(lab), "public", rules), chosen)
            assert [(r.id, check.message) for r in results for check in r.checks if check.status != "passed"] == []
