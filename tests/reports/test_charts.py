"""Charts, tables and replays stay readable, whatever a lab puts in them."""

from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from browsing import in_both_browsers
from page_checks import assert_fits_a_phone

from environments.scene import Scene, Text
from graders.checks.tabular.state_map import StateMap, Variable
from graders.engine.feedback import added_up
from reports.figures import Chart, Mark, Series, TableFigure, replay
from reports.model import CheckResult, Feedback
from reports.pages import student_page

PHONE = {"width": 375, "height": 740}


def page_with(figures, visit, tmp_path):
    result = added_up("ada", [CheckResult("learning", "It learns", "passed", 1, 1, "", "", [], [], [])])
    (tmp_path / "page.html").write_text(student_page("Lab", Feedback(result, {"learning": figures})), encoding="utf-8")
    return visit(tmp_path / "page.html", viewport=PHONE)


def random_chart(random):
    size = 10.0 ** random.randint(-3, 6)
    spread = size * random.choice([0.001, 0.05, 1])
    levels = [random.choice([-size, 0, size]) + random.uniform(-spread, spread) for _ in range(random.randint(1, 20))]
    endings = ["40 pts", "no points", "a label of quite a few words"]
    marks = [Mark("y", level, f"{level:.3g}: {random.choice(endings)}") for level in levels]
    marks += [Mark("x", random.uniform(0, size), "an edge") for _ in range(random.randint(0, 3))]
    line = Series("line", np.linspace(0, size, 30), [random.uniform(-size, size) for _ in range(30)])
    return Chart("A chart", "steps " * random.randint(1, 12), "value " * random.randint(1, 12), [line], marks)


@in_both_browsers
def test_labels_cover_neither_each_other_nor_the_data(visit, tmp_path):
    assert_fits_a_phone(page_with([random_chart(Random(seed)) for seed in range(40)], visit, tmp_path))


@in_both_browsers
def test_a_phone_loses_no_column_and_no_text_of_a_replay(visit, tmp_path):
    table = TableFigure("Wide", [f"heading{n}" for n in range(9)], [[f"cell{n}" for n in range(9)]])
    texts = [Text((100, 20), "the first of two neighbours", 13, "#000"), Text((300, 20), "the second one", 13, "#000")]
    page = page_with([table, replay("Film", [(Scene(900, 300, "#fff", [], texts), "")] * 2, 1)], visit, tmp_path)
    assert_fits_a_phone(page)
    assert page.get_by_text("cell8").evaluate("cell => cell.dataset.heading") == "heading8"
    assert page.get_by_text("the second one").is_visible()
    page.set_viewport_size({"width": 1400, "height": 900})
    page.get_by_text("the second one").wait_for(state="hidden")
    page.get_by_text("heading8").wait_for()


def state_map(edges):
    probes = SimpleNamespace(state_numbers=lambda _, __, points: [int(np.digitize(x, edges)) for (x,) in points])
    return StateMap(None, probes, "state", (Variable("angle", "rad", 0.2, ()),))


@pytest.mark.parametrize("values", [[50.0] * 9, [-9.0, 40.0], [0.01] * 999 + [1e6], [0.0]])
def test_a_histogram_holds_every_value(values):
    [bars] = state_map([0.1]).histogram(0, np.array(values), during="training", unit="steps").series
    assert sum(bars.y) == pytest.approx(100)
    assert bars.x[-1] < 100


def test_edges_in_degrees_are_not_called_a_variable_that_is_left_out():
    assert state_map([-6, 6]).edge_marks(0) == ([], "Your state stays the same for any angle within ±0.2 rad.")
