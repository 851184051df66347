"""Figures are stored as data, and drawn when a page is."""

import math
import shutil
import subprocess
import sys

import numpy as np
import pytest
from support import ROOT

from environments.scene import Circle, Scene
from graders.engine.feedback import added_up
from graders.gradebook.ledger import Folder, Graded
from reports.figures import Cells, Chart, Mark, Series, TableFigure, replay
from reports.model import CheckResult
from reports.pages import _templates, feedback_page
from reports.stored_figures import stored

RESULT = added_up("ada", [CheckResult("learning", "It learns", "passed", 1, 1, "", "", [], [], [])])
SCENE = Scene(100, 50, "#fff", [], [Circle((math.nan, 2), 3, "#000")])
FIGURES = {
    "NumPy": Chart("c", "x", "y", [Series("bars", np.arange(3), np.ones(2, "f4"))], [Mark("x", np.int8(1), 5)]),
    "diverged": Chart("c", "x", "y", [Series("line", range(5), [0, 1, math.nan, math.inf, -math.inf])]),
    "cells": Chart("c", "x", "y", cells=Cells([0, 1, 2], [0, 1], [[np.int64(0), None]], ["<left>"])),
    "table": TableFigure("<t>", ("a", 2), [(np.float64(0.5), None)]),
    "replay": replay("r", [(SCENE, "</script>")], 30.0),
}


def page_from_the_store(tmp_path, figures):
    folder = Folder(tmp_path)
    folder.save_graded("name", Graded(RESULT, {}, "", 1, settled=False), figures)
    return feedback_page("Lab", RESULT, folder.figures("name"))


@pytest.mark.parametrize("figure", FIGURES.values(), ids=FIGURES)
def test_a_stored_figure_is_drawn_like_a_new_one(tmp_path, figure):
    drawn = _templates().get_template("figures.html").module.all([figure])
    assert drawn in page_from_the_store(tmp_path, stored({"learning": [figure]}))
    assert "<figure" not in (tmp_path / "store/figures/name.json").read_text()


def test_the_html_that_the_first_release_stored_still_shows(tmp_path):
    html = '<div class="figures"><figure><h3>Learning curve</h3></figure></div>'
    assert html in page_from_the_store(tmp_path, {"learning": html})


def test_restyling_redraws_the_pages_and_grades_nothing_again(tmp_path):
    copy = tmp_path / "bellmark"
    for name in ("environments", "graders", "reports", "reference", "starter"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("variants"))

    def grade_after_adding(additions):
        for file, text in additions.items():
            (copy / file).write_text((copy / file).read_text() + text)
        command = [sys.executable, "graders/run.py", "grade", "cartpole", "starter/cartpole", "--out", tmp_path / "out"]
        return subprocess.run([*command, "--jobs", "1"], cwd=copy, capture_output=True, text=True, check=True).stdout

    assert "Graded 1." in grade_after_adding({})
    drawing = dict.fromkeys(["reports/layout.py", "graders/cli/grade.py", "graders/gradebook/pages.py"], "# new\n")
    drawing |= {"reports/templates/figures.html": "{# new #}", "reports/templates/style.css": ".restyled {}"}
    assert "Graded 0, and 1 were unchanged." in grade_after_adding(drawing)
    assert ".restyled" in (tmp_path / "out/students/cartpole.html").read_text()
    assert "Graded 1." in grade_after_adding({"graders/engine/results.py": "# new\n"})
