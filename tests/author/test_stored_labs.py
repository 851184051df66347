"""Labs that were written with 0.1.0 work unchanged."""

import shutil

import pytest
from kits import unpacked_kit
from support import ROOT, bellmark, grade


@pytest.fixture(params=["fresh", "lake"])
def lab(request, tmp_path):
    return shutil.copytree(ROOT / "tests/authored_by_0_1_0" / request.param, tmp_path / request.param)


def test_it_grades(lab, tmp_path):
    shutil.copytree(lab / "reference", tmp_path / "class/reference")
    late = shutil.copytree(lab / "reference", tmp_path / "class/late") / "agent.py"
    late.write_text(late.read_text().replace("enumerate(rewards)", "enumerate(rewards, 1)"))
    results = grade(lab, tmp_path / "class", tmp_path / "out", "--jobs", 1)
    assert (results["reference"]["score"], results["reference"]["flags"]) == (100, [])
    if lab.name == "lake":
        assert results["late"]["score"] == 95
        assert results["late"]["checks"]["discounting"]["mistakes"] == ["return.first-reward-discounted"]


@pytest.mark.long
def test_its_kit_checks_the_starter_and_trains(lab, tmp_path):
    kit = unpacked_kit(lab, tmp_path)
    printed = kit("check", lab.name, f"kit/{lab.name}", status=1)
    assert "Score: 0 / 100" in printed
    assert "grader failed" not in printed
    assert "about 100%" in kit("train", lab.name, lab / "reference", "--runs", 1)


def test_it_trains(lab, tmp_path):
    assert "about 100%" in bellmark("train", lab, lab / "reference", "--runs", 1, cwd=tmp_path)
    assert (tmp_path / "training/curves.csv").exists()
