"""The page of every sample submission. Training is kept short, since any result must be told truly."""

import dataclasses

import pytest
from msgspec.structs import replace
from page_checks import assert_fits_a_phone, assert_numbers_agree
from support import ROOT, results_in
from typer.testing import CliRunner

from graders.cli import grade
from graders.cli.app import program
from graders.config.lab import built_in_labs
from graders.config.settings import Runs
from graders.gradebook.course import follow_course


def shortened(lab):
    def check_of(check):
        if not (learning := check.learning):
            return check
        budget = learning.least_budget or learning.budget // 20
        plans = {"runs": Runs(pilot=4, most=4), "twin_runs": Runs(pilot=16, most=16)}
        return replace(check, learning=replace(learning, budget=budget, **plans))

    settings = replace(lab.settings, listed=list(map(check_of, lab.settings.listed)), advice=False)
    return dataclasses.replace(lab, settings=settings)


@pytest.mark.long
@pytest.mark.parametrize("lab", built_in_labs())
def test_every_examples_page_agrees_with_itself_and_with_its_results(lab, tmp_path, monkeypatch, visit):
    monkeypatch.setattr(grade, "follow_course", lambda *arguments: shortened(follow_course(*arguments)))
    examples = ROOT / "examples" / lab
    arguments = ["grade", lab, str(examples), "--out", str(tmp_path), "--seed", "1", "--jobs", "1"]
    done = CliRunner().invoke(program(["grade"]), arguments, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    results = results_in(tmp_path)
    assert set(results) == {folder.name for folder in examples.iterdir()}
    page = visit(tmp_path / "index.html", viewport={"width": 375, "height": 740})
    for result in results.values():
        page.goto((tmp_path / result["page"]).as_uri())
        assert_numbers_agree(page, result)
        assert_fits_a_phone(page)
