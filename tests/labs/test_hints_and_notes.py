"""What students are told beside their points: advice, hints, and the labels in windows and charts."""

import runpy
import subprocess
import sys
from types import SimpleNamespace

import pytest
from support import ROOT, bellmark, write_variant

from environments.cartpole.game import CartPoleGame
from environments.display.panel import bar_length
from environments.maze.agent import HEARTS_UNSEEN
from environments.maze.game import MazeGame
from environments.maze.maps import parse
from environments.rocket import saved
from environments.rocket.physics import Rocket
from graders.checks.tabular.poor_learning import Story, explain
from graders.config.handout import handout
from graders.config.lab import find_lab
from graders.engine.curves import learning_chart
from graders.engine.experiment import Run
from graders.labs.rocket.inspection import Facts, is_still_improving, thinly_spread
from graders.sandbox.guest.loader import Importer


def functions_of(file):
    return SimpleNamespace(**runpy.run_path(str(ROOT / file)))


def run_directly(file):
    return subprocess.run([sys.executable, file], capture_output=True, text=True, timeout=300)


def test_a_table_is_refused_once_its_bins_have_moved():
    def controller(edge):
        files = (ROOT / "reference/rocket").glob("*.py")
        sources = {file.name: file.read_text().replace("-0.2, 0.2", f"-{edge}, {edge}") for file in files}
        return Importer(sources, print).load("q_learning_controller").QLearningController(Rocket(), "hover")

    learnt, same = controller(0.2), controller(0.2)
    learnt.q_table["here", 0] = 1.0
    table = saved.loads(saved.dumps(learnt, "hover"))
    saved.restore(same, table)
    assert same.q_table == learnt.q_table
    with pytest.raises(ValueError, match="its states have changed"):
        saved.restore(controller(0.25), table)


def test_a_run_that_has_levelled_off_is_not_still_improving():
    assert is_still_improving([2] * 7 + [1.2, 0.9, 0.6])
    assert not is_still_improving([2] * 7 + [0.6, 0.6, 0.6])


def test_a_table_with_few_updates_for_each_entry_is_pointed_out():
    def notes(entries):
        return [note.text for note in thinly_spread(Facts([25_000], 4, entries, 1, 1, 1, 0.95))]

    assert "about 50 updates each" in notes(500)[0]
    assert not notes(96)


def test_only_the_checks_that_were_asked_for_show_their_prints():
    def check(id):
        return bellmark("check", "rocket", ROOT / "reference/rocket", "--only", id)

    assert "your code printed" in check("tutorial")
    assert "your code printed" not in check("actions")


@pytest.mark.parametrize(("visits", "expected"), [(5, []), (15, ["learning.states-rarely-recur"])])
def test_rare_states_are_blamed_only_if_decisions_are_made_in_them(visits, expected):
    work = SimpleNamespace(finding=lambda what, function, mistake, cost: mistake)
    story = Story([1000] * 97 + [visits] * 600, [], [], 0.99, 1, 1)
    assert list(explain(work, story, state="", epsilon="", alpha="", gamma="", horizon=8)) == expected


def test_swapped_arguments_of_bin_of_get_a_hint(tmp_path):
    write_variant(tmp_path, "cartpole", {"bin_of(ANGLE_EDGES, angle)": "bin_of(angle, ANGLE_EDGES)"})
    assert "the edges first" in bellmark("check", "cartpole", tmp_path, "--only", "state", status=1)
    assert "the edges first" in run_directly(tmp_path / "q_learning.py").stderr


def test_a_select_that_returns_a_value_is_named_without_a_traceback(tmp_path):
    write_variant(tmp_path, "maze", {"values.index(max(values))": "max(values)"})
    assert run_directly(tmp_path / "maze_learner.py").stderr.startswith("Error: select gave")


def test_a_tap_between_two_steps_pushes_the_cart():
    game = CartPoleGame(functions_of("reference/cartpole/q_learning.py"))
    game.press("h")
    assert "to start" in game.scene().shapes[-1].text
    game.press("right")
    game.release("right")
    game.press("n")
    assert (game.steps, game.action) == (1, 1)


@pytest.mark.parametrize(
    ("folder", "mode"), [("reference/maze", "Learnt"), ("examples/maze/wrong-position-only", "Out of episodes")]
)
def test_the_editor_says_learnt_only_of_the_best_route(tmp_path, folder, mode):
    game = MazeGame(functions_of(f"{folder}/maze_learner.py"), parse("#H###\n#.###\nS...E\n"), tmp_path / "maze.txt")
    game.press("l")
    while game.mode == "Learning":
        game.advance(0.1)
    [needed] = (gauge.value for gauge in game.gauges() if gauge.label.startswith("episodes"))
    assert game.mode == mode
    assert (needed == "–") == (mode != "Learnt")
    assert (game.notice == HEARTS_UNSEEN) == (mode != "Learnt")


def test_negative_values_that_are_alike_get_long_bars():
    values = [-10.0, -10.5, -20.0]
    assert [bar_length(value, values) for value in values] == pytest.approx([1, 0.95, 0.5], abs=0.01)


def test_one_run_has_no_band():
    learning = find_lab("cartpole").check("learning").learning
    chart = learning_chart(learning, {"mine": [Run(2, [(0, 1), (1, 2)])]})
    assert [series.kind for series in chart.series] == ["line"]


def test_the_handout_says_how_the_points_add_up():
    assert "100 points, and the written questions 20. All 120 count alike." in handout(find_lab("maze"))
