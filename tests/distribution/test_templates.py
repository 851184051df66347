"""`bellmark new --template`, and what must hold of every template."""

import ast
import os

import pytest
from support import bellmark, grade

from graders.calibration import verdicts
from graders.calibration.bench import Bench
from graders.calibration.variants import variants
from graders.config.handout import handout
from graders.config.starters import starter
from graders.distribution.scaffold.template_labs import copy_template, template_lab, template_names
from graders.engine.pools import pool
from graders.errors import UserError
from graders.intake.folders import read_submission
from graders.sandbox.host.isolation import strongest
from graders.submission import Submission


@pytest.fixture(scope="module", params=template_names())
def bench(request):
    with pool(strongest(), 1) as executor:
        yield Bench(template_lab(request.param), strongest(), executor, 1)


@pytest.fixture(params=[slice(1), pytest.param(slice(1, None), marks=pytest.mark.long)], ids=["first", "rest"])
def some(request):
    """Which of a template's variants to try."""
    return request.param


def lost_rules(bench, submission):
    rules = [check.id for check in bench.lab.settings.checks if not check.learning]
    checks = bench.grade(submission, "public", rules).checks if rules else []
    return {check.id: check.message for check in checks if check.points < check.max_points}


def test_the_starter_earns_nothing(bench):
    code = {name: text for name, text in starter(bench.lab).items() if name.endswith(".py")}
    assert bench.grade(Submission("starter", code), "public").score == 0


def test_the_reference_passes_the_rule_checks(bench):
    lab = bench.lab
    assert lost_rules(bench, read_submission(lab, lab.material("reference"), "reference")) == {}


def test_correct_variants_pass_the_rule_checks(bench, some):
    lab = bench.lab
    for variant in variants(lab, "correct")[some]:
        assert lost_rules(bench, variant.submission(lab)) == {}, variant.name


def test_each_wrong_variant_is_named_and_costs_once(bench, some):
    lab = bench.lab
    assert variants(lab, "wrong")
    for variant in variants(lab, "wrong")[some]:
        if not any(lab.check(id).learning for id in variant.expect):
            found = verdicts.on_wrong(bench, variant, training=False)
            assert found.caught and not found.misnamed and not found.also_lost, found
            assert found.named or not all(variant.expect.values()), found


@pytest.mark.parametrize("name", template_names())
def test_a_template_uses_only_the_public_api_and_has_a_handout(name):
    lab = template_lab(name)
    nodes = [node for file in lab.folder.rglob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))]
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    modules += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    ours = [module for module in modules if module.startswith(("graders", "reports"))]
    assert [module for module in ours if not module.startswith("graders.author")] == []
    assert handout(lab).startswith(f"# {lab.settings.title}")


@pytest.mark.long
@pytest.mark.parametrize("name", template_names())
def test_a_new_lab_grades_at_once(name, tmp_path):
    assert "bellmark grade ./mine" in bellmark("new", "mine", "--template", name, cwd=tmp_path)
    assert os.listdir(tmp_path) == ["mine"]
    result = grade(tmp_path / "mine", tmp_path / "mine/reference", tmp_path / "out", "--jobs", 1)["reference"]
    assert result["score"] == 100 and not result["provisional"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--template", "planing"], "planning"),
        (["--template", "planning", "--env", "Taxi-v4", "--rule", "q-learning"], "takes no --env or --rule"),
        (["--template", "planning", "--steps", "900"], "takes no --steps"),
    ],
)
def test_new_refuses_what_does_not_fit_a_template(options, words, tmp_path):
    assert words in " ".join(bellmark("new", "mine", *options, cwd=tmp_path, status=2).split())
    assert os.listdir(tmp_path) == []


def test_a_template_is_not_copied_without_its_library(tmp_path):
    lab = template_lab("planning")
    lab.settings.libraries = ["no-such-library"]
    with pytest.raises(UserError, match="pip install"):
        copy_template(lab, tmp_path / "mine")
    assert os.listdir(tmp_path) == []
