import csv
import json
import math
import re
from random import Random

import gymnasium
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import COMMAND, ROOT, bellmark, eventually, grade, write_variant

from environments.rocket import flights
from environments.rocket.physics import HOME, LEFT, MIDDLE, RIGHT, Rocket, Start
from graders.calibration.bench import Bench
from graders.calibration.variants import variants
from graders.config.lab import find_lab
from graders.config.starters import starter
from graders.engine.pools import pool
from graders.labs.rocket.flight_histograms import typical_readings
from graders.labs.rocket.inspection import angle_only
from graders.sandbox.guest.loader import Importer
from graders.sandbox.host.isolation import strongest

REFERENCE = ROOT / "reference/rocket"
# Recorded from the original simulator, as (vx, vy, angle) at ticks 100 and 300.
RECORDED = {
    0: ((0, 0.907, -0.012), (0, 2.258, -0.012)),
    MIDDLE: ((0.011, -0.784, -0.009), (0.069, -1.989, 0.013)),
    LEFT: ((0.369, -0.265, 0.539), (1.560, 1.961, -2.995)),
    RIGHT: ((-0.360, -0.261, -0.580), (-1.481, 1.997, 2.857)),
    LEFT + MIDDLE: ((0.703, -1.897, 0.543), (3.811, 1.628, -2.966)),
    MIDDLE + RIGHT: ((-0.681, -1.898, -0.577), (-3.712, 1.678, 2.877)),
    LEFT + RIGHT: ((-0.001, -1.653, -0.029), (-0.294, -4.165, -0.127)),
    LEFT + MIDDLE + RIGHT: ((0.003, -3.345, -0.026), (-0.362, -8.413, -0.102)),
}


def short_course(folder, angle=100_000, hover=200_000):
    file = folder / "course.yaml"
    file.write_text(f"lab: rocket\nadvice: false\nchecks: {{angle: {{budget: {angle}}}, hover: {{budget: {hover}}}}}\n")
    return file


def starter_module(name):
    return Importer(starter(find_lab("rocket")), print).load(name)


@pytest.mark.parametrize("pattern", RECORDED)
def test_the_physics_reproduces_the_recordings(pattern):
    env = gymnasium.make("bellmark/Rocket-v0")
    env.reset()
    seen = [env.step(pattern)[0] for _ in range(300)]
    for (_, _, vx, vy, angle), recorded in zip((seen[99], seen[299]), RECORDED[pattern], strict=True):
        assert (vx, vy) == pytest.approx(recorded[:2], abs=0.05)
        assert angle == pytest.approx(recorded[2], abs=0.02)


def test_sensors_show_a_command_from_the_second_tick_after_it():
    rocket, seen = Rocket(), []
    rocket.fly(lambda _: (seen.append(rocket.angle.get_value()), rocket.left_engine.set_bursting(True)), 3)
    assert seen[0] == seen[1] < seen[2]


def test_a_rocket_that_leaves_is_put_back_and_keeps_its_motion():
    rocket, seen = Rocket(), []
    rocket.fly(lambda _: seen.append((rocket.y.get_value(), rocket.vy.get_value())), 1000)
    assert next(vy for y, vy in seen[1:] if y == HOME[1]) > 3


@given(st.floats(-1e9, 1e9), st.integers(1, 20), st.floats(-5, 5), st.floats(0, 5))
def test_the_given_binning_helpers_stay_in_range(value, count, low, width):
    helpers = starter_module("state_and_reward").StateAndReward
    for helper in (helpers.discretize, helpers.discretize2):
        assert {helper(at, count, low, low + width) for at in (value, low, low + width)} <= set(range(count))


def test_a_test_flight_leaves_the_controller_as_it_was():
    sources = {file.name: file.read_text() for file in REFERENCE.glob("*.py")}
    rocket = Rocket()
    controller = Importer(sources, print).load("q_learning_controller").QLearningController(rocket, "hover")
    rocket.fly(controller.tick, 5000)
    before = json.dumps([list(controller.q_table.items()), list(controller.n_table.items()), controller.explore])
    logs = [flights.recorded_flight(rocket, controller, Start(0.3, 0, 1)) for _ in range(2)]
    assert logs[0] == logs[1]
    assert flights.replay(Start(0.3, 0, 1), logs[0])[1].readings() == rocket.readings()
    assert (
        json.dumps([list(controller.q_table.items()), list(controller.n_table.items()), controller.explore]) == before
    )


def test_the_starts_of_a_checkpoint_cover_the_range():
    angles = sorted(start.angle for start in flights.random_starts("angle", Random(0), 4))
    assert [math.floor(angle / (math.pi / 2)) for angle in angles] == [-2, -1, 0, 1]


def test_the_scripted_baseline_is_upright_but_drifts():
    assert angle_only().tilt < 0.1
    assert angle_only().drift == pytest.approx(2.07, abs=0.1)


@pytest.mark.long
@pytest.mark.parametrize("variant", variants(find_lab("rocket"), "luck"), ids=lambda variant: variant.name)
def test_luck_earns_at_most_a_tenth_of_the_hover_points(variant, tmp_path):
    lab = find_lab(str(short_course(tmp_path)))
    method = strongest()
    with pool(method, 2) as executor:
        assert (
            Bench(lab, method, executor, 2).grade(variant.submission(lab), "normal", ["hover"], secret="1").score <= 3
        )


@pytest.mark.parametrize(("angle", "hover"), [(5_000, 25_000), (2_000_000, 10_000_000)])
def test_a_course_may_set_the_budgets_that_the_first_release_allowed(tmp_path, angle, hover):
    lab = find_lab(str(short_course(tmp_path, angle, hover)))
    assert [lab.check(task).learning.budget for task in ("angle", "hover")] == [angle, hover]


def test_a_rocket_that_drifts_sideways_is_said_to():
    seen = np.array([[0.02, -0.7, 0.05], [0.04, -0.9, -0.03]])
    assert typical_readings(seen) == pytest.approx((0.03, -0.8, 0.04))


def test_a_broken_file_costs_only_the_checks_that_need_it(tmp_path):
    write_variant(tmp_path / "one", "rocket", state_and_reward="def broken(:\n")
    result = grade("rocket", tmp_path / "one", tmp_path / "out")["one"]
    assert [check["status"] for check in result["checks"].values()] == ["passed"] * 3 + ["failed"] + ["skipped"] * 3


@pytest.mark.long
def test_a_wrong_update_costs_once(tmp_path):
    write_variant(tmp_path / "one", "rocket", {"(target - old)": "target"})
    result = grade(short_course(tmp_path, angle=400_000, hover=1_000_000), tmp_path / "one", tmp_path / "out")["one"]
    assert result["score"] == 75
    assert "textbook" in result["checks"]["hover"]["message"]


def test_the_report_has_the_labs_figures(graded_reference, visit):
    page = visit(graded_reference("rocket") / "students/reference.html")
    for text in (
        "What each action really does",
        "Bins and reward over vy",
        "a scripted angle-only controller",
        "States visited",
        "vy in test flights",
    ):
        assert page.get_by_text(text).count() >= 1
    assert page.locator("#check-hover").get_by_role("heading", name="Recovery from a bad start").count() == 1


@pytest.mark.long
def test_train_writes_the_plot_and_its_data_and_play_loads_the_table(tmp_path, open_window):
    bellmark(
        "train",
        "rocket",
        REFERENCE,
        "--task",
        "angle",
        "--runs",
        2,
        "--ticks",
        40_000,
        "--no-exploration",
        "--out",
        "t",
        cwd=tmp_path,
    )
    out = tmp_path / "t"
    assert (out / "convergence.png").read_bytes().startswith(b"\x89PNG")
    steps, result = re.fullmatch(
        r"steps = (\[.*\]);\nresult = (\[.*\]);\n", (out / "rocket/output.m").read_text()
    ).groups()
    assert json.loads(steps) == [10_000, 20_000, 30_000, 40_000]
    means = {
        name: [float(row["mean"]) for row in csv.DictReader((out / f"{name}/rewards.csv").read_text().splitlines())]
        for name in ("rocket", "rocket-without-exploration")
    }
    assert means["rocket"] == json.loads(result)
    assert means["rocket"] != means["rocket-without-exploration"]

    window = open_window(*COMMAND, "play", "rocket", REFERENCE, "--load", out / "rocket/table.json")
    window.shows("Rocket: angle · Controller on · greedy")
    window.press("k")
    saved = eventually(lambda: list(tmp_path.glob("table-angle-*.json")), "a saved table")[0]
    window.quit()
    loaded, kept = (json.loads(file.read_text())["n_table"] for file in (out / "rocket/table.json", saved))
    assert all(mine == theirs and more >= count for (mine, count), (theirs, more) in zip(loaded, kept, strict=False))
    assert len(kept) >= len(loaded) > 8
    assert "not for hover" in bellmark("play", "rocket", REFERENCE, "--load", saved, "--task", "hover", status=2)
    assert "not a saved table" in bellmark("play", "rocket", REFERENCE, "--load", out / "convergence.png", status=2)


def test_every_key_works(tmp_path, open_window):
    spy = """
class QLearningController(QLearningController):
    def toggle_custom1(self):
        engines = (self.left_engine, self.middle_engine, self.right_engine)
        print("engines", *(int(engine.is_bursting()) for engine in engines))
    def toggle_custom2(self):
        print("learnt", sum(self.n_table.values()) > 5000)
"""
    window = open_window(
        *COMMAND, "play", "rocket", write_variant(tmp_path, "rocket", q_learning_controller=spy), "--task", "hover"
    )
    window.shows("Controller on · exploring · training flights · 400 ticks/s")
    for key, status in (("v", "800 ticks/s"), ("b", "400 ticks/s"), ("m", "full speed")):
        window.press(key)
        window.shows(status)
    eventually(lambda: (window.press("2"), "learnt True" in window.output)[1], "fast training")
    for key, status in (("m", "400 ticks/s"), ("e", "greedy"), ("p", "By hand")):
        window.press(key)
        window.shows(status)
    window.press("w", "1", "a", "1", "d", "1", "s", "1", "f", "f", "1")
    window.shows("Forcing action 1")
    assert re.findall(r"engines (.*)", window.output) == ["0 1 0", "0 1 1", "1 1 1", "0 0 0", "0 0 1"]
    for key, status in (("o", "Controller on · greedy · one long flight"), ("t", "training flights"), ("r", "paused")):
        window.press(key)
        window.shows(status)
    window.quit()


@pytest.mark.parametrize("task", ["tutorial", "angle"])
def test_the_untouched_starter_can_be_flown_by_hand(open_window, task):
    window = open_window(*COMMAND, "play", "rocket", ROOT / "starter/rocket", "--task", task)
    window.shows(f"Rocket: {task}")
    window.press("p", "w", "x")
    window.shows("By hand")
    window.quit()


def test_an_exception_pauses_the_window_and_shows_where(tmp_path, open_window):
    window = open_window(
        *COMMAND, "play", "rocket", write_variant(tmp_path, "rocket", {"(target - old)": "(target - olde)"})
    )
    window.shows("Stopped by an error")
    assert re.search(r"q_learning_controller.py, line \d+, in update\n.*olde.*\nNameError", window.output)
    assert "game.py" not in window.output
    window.press("p", "r")
    window.shows("By hand")
    window.quit()
