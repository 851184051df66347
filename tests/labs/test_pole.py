import csv
import math
import signal
import subprocess
import sys
from random import Random
from runpy import run_path
from types import SimpleNamespace

import pytest
from support import COMMAND, ROOT, bellmark, eventually, grade, points, write_variant

from environments.game import Bars
from environments.pole.agent import Agent
from environments.pole.game import PoleGame
from environments.pole.physics import FAILURE_REWARD, MAX_STEPS, POLE, PUSHES, GameOver, Simulator

REFERENCE = ROOT / "reference/pole"


@pytest.mark.parametrize("action", range(5))
def test_a_step_follows_the_published_equations(action):
    x, velocity, angle, spin = 1.0, -2.0, 0.4, 1.5
    shared = (PUSHES[action] + 0.1 * spin**2 * math.sin(angle)) / 1.1
    spin_up = (9.81 * math.sin(angle) - math.cos(angle) * shared) / (4 / 3 - 0.1 * math.cos(angle) ** 2 / 1.1)
    speed_up = shared - 0.1 * spin_up * math.cos(angle) / 1.1
    expected = (x + 0.02 * velocity, velocity + 0.02 * speed_up, angle + 0.02 * spin, spin + 0.02 * spin_up)
    assert POLE.step((x, velocity, angle, spin), action) == (pytest.approx(expected), 0, False)


@pytest.mark.parametrize("observation", [(14.99, 1, 0, 0), (0, 0, -1.57, -1)])
def test_a_wall_or_a_flat_pole_fails(observation):
    assert POLE.step(observation, 2)[1:] == (FAILURE_REWARD, True)


def test_the_simulator_refuses_steps_outside_a_game():
    simulator = Simulator(Random(0))
    with pytest.raises(GameOver):
        simulator.step(2)
    _, velocity, angle, spin = simulator.reset()
    for _ in range(MAX_STEPS):
        (_, velocity, angle, spin), _, failed = simulator.step(4 if angle + spin / 3 + velocity / 50 > 0 else 0)
        assert not failed
    with pytest.raises(GameOver):
        simulator.step(2)


def test_a_mistake_in_the_loop_or_the_count_costs_once(tmp_path):
    slips = {"        state = next_state\n": "", "return (len(angle_edges) + 1) *": "return len(angle_edges) *"}
    write_variant(tmp_path / "slips", "pole", slips)
    result = grade("pole", tmp_path / "slips", tmp_path / "out")["slips"]
    assert (result["score"], points(result)["game"], points(result)["count"]) == (85, 0, 0)
    assert result["checks"]["learning"]["substituted"] == ["state_count", "train_game"]


def test_a_hand_written_controller_earns_no_learning_points(tmp_path):
    code = (
        "def state_count(design):\n    return 2\n"
        "def state_number(o, design):\n    return int(o[2] + o[3] / 3 + o[1] / 50 > 0)\n"
        "def select(q, state):\n    return 4 * state\n"
    )
    write_variant(tmp_path / "steered", "pole", pole_learner=code)
    result = grade("pole", tmp_path / "steered", tmp_path / "out")["steered"]
    assert (result["flags"], points(result)["learning"]) == (["not-learning"], 0)


def test_feedback_speaks_of_this_labs_own_names(tmp_path):
    slips = {"from math import radians": "radians = float", "reward if failed else reward +": "reward +"}
    write_variant(tmp_path, "pole", slips)
    printed = bellmark("check", "pole", tmp_path, "--only", "state", "--only", "terminal", status=1)
    assert "in DESIGNS\n" in printed
    assert "when `failed` is True" in printed
    assert "terminated" not in printed


def test_the_script_shows_p_and_what_its_figures_are():
    command = [sys.executable, REFERENCE / "pole_learner.py", "--games", "10", "--every", "10"]
    chances, heading, *_ = subprocess.check_output(command, text=True).splitlines()
    assert chances == "p is 0.30 in game 0, 0.80 in game 5, 0.90 in game 9"
    assert heading == "Average steps in a greedy game (at most 500), after every 10 training games:"


@pytest.mark.parametrize(("key", "push"), [("left", -10), ("down", 0), ("right", 10)])
def test_an_arrow_pushes_until_it_is_released(key, push):
    game = PoleGame(None)
    game.press(key)
    game.release(key)
    game.advance(1)
    assert (PUSHES[game.action], game.steps) == (push, 1)


def test_the_window_shows_tiny_values_in_one_unit():
    agent = Agent(SimpleNamespace(**run_path(str(REFERENCE / "pole_learner.py"))))
    agent.q = [[-6.929e-08, -2e-06, -1e-15, 0.0, 0.0]] * agent.states
    game = PoleGame(lambda: agent)
    game.press("a")
    [bars] = [gauge for gauge in game.gauges() if isinstance(gauge, Bars)]
    assert [str(value) for _, value in bars.values[:3]] == ["-0.069", "-2.0", "0.0"]
    assert bars.label.endswith("in units of 10⁻⁶")
    assert bars.chosen == 3


def evaluations_in(folder):
    return list(csv.DictReader((folder / "training/evaluations.csv").read_text().splitlines()))


def test_train_compares_the_designs_in_one_chart(tmp_path):
    printed = bellmark("train", "pole", REFERENCE, "--games", 50, "--every", 20, "--runs", 2, cwd=tmp_path)
    assert "left" in printed
    assert {(row["design"], row["run"], row["games"]) for row in evaluations_in(tmp_path)} == {
        (design, run, games)
        for design in ("suggested", "no position", "signs only")
        for run in "01"
        for games in ("20", "40", "50")
    }
    assert (tmp_path / "training/learning-curve.png").read_bytes().startswith(b"\x89PNG")


def test_an_interrupted_experiment_keeps_what_it_has(tmp_path):
    sign = tmp_path / "under-way"
    # Its count of games also keeps it from having a twin, so that the sign comes from training itself.
    signalling = f"""
plain_game, played = train_game, []
def train_game(*arguments):
    if len(played) == 30:
        open({str(sign)!r}, 'w')
    played.append(plain_game(*arguments))
"""
    write_variant(tmp_path, "pole", pole_learner=signalling)
    training = subprocess.Popen(
        [*COMMAND, "train", "pole", "--every", "10"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits "ignore"
    )
    try:
        eventually(sign.exists, "training")
    finally:
        training.send_signal(signal.SIGINT)
    assert b"Interrupted" in training.communicate()[0]
    assert training.returncode == 130
    assert {"10", "20", "30"} <= {row["games"] for row in evaluations_in(tmp_path)}
    assert (tmp_path / "training/learning-curve.png").exists()


def test_train_names_an_unknown_design_and_an_unwritten_count(tmp_path):
    assert "Did you mean 'suggested'" in bellmark(
        "train", "pole", REFERENCE, "--design", "sugested", cwd=tmp_path, status=2
    )
    assert "state_count gave 0" in bellmark("train", "pole", ROOT / "starter/pole", cwd=tmp_path, status=1)


def test_a_person_pushes_step_by_step_and_then_watches_the_agent(open_window):
    window = open_window(*COMMAND, "play", "pole", REFERENCE)
    window.shows("By hand · step 0")
    for step, x in enumerate(range(200, 700, 112), 1):
        window.click(x, 410)
        window.shows(f"step {step}")
    window.xdotool("windowfocus", "--sync", window.id, "keydown", "5")
    window.shows("The pole fell")
    window.xdotool("keyup", "5")
    window.click(60, 410)
    window.shows("By hand · step 0")
    window.press("a")
    window.shows("Your agent")
    window.quit()
