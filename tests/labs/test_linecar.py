"""The line car: its world, the given network, the lessons as the grader tells them, and its commands."""

import cmath
import csv
import math
import sys
from itertools import islice
from random import Random

import gymnasium
import numpy as np
import pytest
from PIL import Image
from support import COMMAND, ROOT, bellmark, grade, points, results_in, write_variant

import environments  # noqa: F401
from environments.linecar.floors import CENTRED
from environments.linecar.learner import BUDGET
from environments.linecar.line import Line, random_controls
from environments.linecar.motion import TRUE_MOTION
from environments.linecar.network import Adam, Network
from environments.linecar.physics import FINISH_MARK, FORWARD, LEFT, MAX_STEPS, RIGHT, SENSORS, Drive, Pose, Skid, Track
from environments.linecar.tracks import guide, set_down, tracks
from graders.calibration.variants import Variant, variants
from graders.config.lab import find_lab
from graders.engine import tasks
from graders.engine.curves import learning_chart
from graders.engine.experiment import Run
from graders.engine.pools import pool
from graders.engine.runs import Trainer
from graders.engine.student import Job, Substitutions
from graders.labs.linecar.recorded_drives import RecordedDrive, guided
from graders.labs.linecar.train import _pair_the_floors
from graders.sandbox.host.isolation import strongest
from graders.sandbox.host.launcher_pool import close_launchers
from reports.figures import Replay
from reports.model import Finding

LAB = find_lab("linecar")
STRAIGHT = Line([600j, 750 + 600j, 1500 + 600j])
DESIGNS = {variant.name: variant for variant in variants(LAB, "designs")}

# Weights that turn left and right by turns, so that every drive takes all its steps.
WIGGLING = """
def make_state(history):
    return [len(history) % 2]

def new_target(online):
    online.parameters = 0
    first, _, second, _, last, biases = online.layers
    first[0, 0] = second[0, 0] = last[0, LEFT] = 1
    biases[RIGHT] = 0.5
    return online.copy()
"""


@pytest.fixture
def job():
    yield lambda variant: Job(LAB, variant.submission(LAB), strongest())
    close_launchers()


def with_code(text):
    return Variant("edited", add={"line_follower.py": text})


def mistakes(outcome):
    assert outcome.ending == "done", outcome
    return [item.mistake for item in outcome.evidence if isinstance(item, Finding)]


def test_the_car_moves_by_the_fitted_measurements():
    assert pytest.approx((33.58, 4.07), abs=0.005) == TRUE_MOTION
    drive = Drive(Track(STRAIGHT))
    assert drive.readings == CENTRED
    assert drive.move(FORWARD).pose == pytest.approx((33.58, 600, 0), abs=0.005)
    assert drive.move(RIGHT).pose == pytest.approx((33.58, 600, 4.07), abs=0.005)
    assert drive.readings[0] > drive.readings[2]
    assert drive.move(FORWARD).pose.y > 600


def test_readings_are_the_share_of_each_square_on_the_curve():
    """Against counting the points of a fine grid that lie within 7.5 mm of the exact curve."""
    random, partial = Random(1), 0
    side = (np.arange(20) - 9.5) / 4
    square, t = (side[:, None] + 1j * side).ravel(), np.linspace(0, 1, 5000)
    for track in islice(tracks(random), 3):
        n = len(track.line.controls) - 1
        curve = sum(math.comb(n, k) * t**k * (1 - t) ** (n - k) * c for k, c in enumerate(track.line.controls))
        for drive, move in islice(guided(track).driven_again(), 0, None, 3):
            if drive.along > track.line.length - FINISH_MARK - 20:
                break
            centre, facing = complex(*move.pose[:2]), cmath.rect(1, math.radians(move.pose.heading))
            for sensor, reading in zip(SENSORS, move.readings, strict=True):
                near = curve[np.abs(curve - centre - sensor * facing) < 50]
                share = (np.abs((centre + (sensor + square) * facing)[:, None] - near).min(axis=1) <= 7.5).mean()
                assert reading == pytest.approx(30 + 870 * share, abs=25)
                partial += 0 < share < 1
    assert partial > 20


def test_the_scripted_driver_finishes_every_generated_track_on_both_floors():
    generated = list(islice(tracks(Random(2)), 150))
    assert {len(track.line.controls) - 2 for track in generated} == {1, 2, 3, 4, 5, 6}
    for index, track in enumerate(generated):
        for drive, _ in (set_down(track), set_down(track, room=index)):
            while not drive.over:
                drive.step(guide(drive))
            assert drive.completed
            assert drive.steps < MAX_STEPS


def test_control_points_ascend_across_the_canvas():
    for seed in range(50):
        xs = [point.real for point in random_controls(Random(seed))]
        assert xs == sorted(xs)
        assert (xs[0], xs[-1]) == (0, 1500)


def test_a_short_cut_does_not_complete_a_track():
    drive = Drive(Track(Line([600j, 750 + 0j, 1500 + 600j])))
    drive.pose = Pose(0, 600, 0)
    drive.step(LEFT)
    drive.step(RIGHT)
    while not drive.over:
        move = drive.move(FORWARD)
    assert drive.along > drive.track.line.length - 50
    assert move.left_canvas
    assert not move.completed


@pytest.mark.parametrize("action", [FORWARD, LEFT, RIGHT])
def test_a_skid_shows_the_side_and_then_hides_it(action):
    drive = Drive(Track(STRAIGHT, (Skid(0, 1),)))
    assert [drive.move(action).readings for _ in range(2)] == [(900, 30, 30), (30, 30, 30)]


def test_the_real_floor_has_other_light_and_the_adapter_gives_its_sweep():
    env, levels = gymnasium.make("bellmark/LineCar-v0", floor="real"), []
    for seed in range(20):
        sweep = np.array(env.reset(seed=seed)[1]["sweep"])
        assert sweep.max() - np.median(sweep) > 150
        levels.append(np.median(sweep))
    assert max(levels) - min(levels) > 300
    with pytest.raises(ValueError, match='"clean" or "real"'):
        gymnasium.make("bellmark/LineCar-v0", floor="wet")


def test_the_gradient_agrees_with_finite_differences():
    random, network = np.random.default_rng(0), Network(9, seed=0, dtype=np.float64)
    states, actions, targets = random.normal(size=(8, 9)), random.integers(3, size=8), random.normal(size=8)

    def errors():
        return network(states)[np.arange(8), actions] - targets

    gradient, measured = network.gradient(network.forward(states), actions, errors()), []
    for index, weight in enumerate(network.parameters.tolist()):
        losses = []
        for value in (weight + 1e-6, weight - 1e-6, weight):
            network.parameters[index] = value
            losses.append(np.mean(errors() ** 2))
        measured.append((losses[0] - losses[1]) / 2e-6)
    assert np.count_nonzero(gradient) > 3000
    np.testing.assert_allclose(gradient, measured, atol=1e-8)


def test_adam_takes_the_published_steps():
    random, network = np.random.default_rng(0), Network(9, seed=0, dtype=np.float64)
    adam, expected, m, v = Adam(network, 0.01), network.parameters.copy(), 0, 0
    for t in range(1, 121):
        gradient = random.normal(size=len(expected))
        adam.step(gradient)
        m, v = 0.9 * m + 0.1 * gradient, 0.999 * v + 0.001 * gradient**2
        expected -= 0.01 * m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
    np.testing.assert_allclose(network.parameters, expected, atol=1e-10)


def test_the_starter_trains_for_the_graded_budget():
    assert {check.learning.budget for check in LAB.settings.checks if check.learning} == {BUDGET}


def test_the_reference_meets_its_targets_on_both_floors(graded_reference):
    checks = results_in(graded_reference("linecar"))["reference"]["checks"]
    assert checks["clean"]["measure"]["value"] >= 95
    assert checks["real"]["measure"]["value"] >= 85


def test_both_floors_are_measured_on_one_training(job):
    quick = job(with_code("def should_stop(rewards, completed):\n    return len(rewards) == 3"))
    with pool(strongest(), 1) as executor:
        clean = Trainer(quick, "clean", "1", executor, lambda *_: None)
        real = Trainer(quick, "real", "1", executor, lambda *_: None, clean)
        [first], [second] = clean.train([0], Substitutions()), real.train([0], Substitutions())
        [alone] = Trainer(quick, "real", "1", executor, lambda *_: None).train([0], Substitutions())
    assert first is second
    assert real.run_of(second) is first.run.others["real"]
    assert alone is not first
    assert alone.run == first.run


@pytest.mark.long
@pytest.mark.parametrize(
    ("design", "check", "mistake", "ending"),
    [
        ("a reward for being on the line", "clean", "reward.pays-for-wiggling", "wiggled on the spot"),
        ("a reward for each new pose on the line", "clean", "reward.pays-for-turning-back", "turned round"),
        ("no calibration", "real", "gap.not-calibrated", "Here your car"),
    ],
)
def test_a_lesson_is_seen_in_the_trained_car_and_replayed(job, design, check, mistake, ending):
    """Training is chaotic, and another processor's rounding gives other runs. So a few seeds may be tried."""
    outcomes = (tasks.inspect(job(DESIGNS[design]), check, Substitutions(), seed, False, True) for seed in range(24))
    outcome = next(outcome for outcome in outcomes if mistake in mistakes(outcome))
    [replay] = [item for item in outcome.evidence if isinstance(item, Replay)]
    assert ending in replay.caption
    assert "completed" not in replay.captions[-1]


def test_a_drive_is_placed_by_what_lies_where_it_got_no_further():
    track = Track(STRAIGHT, (Skid(300, 1),))
    assert RecordedDrive(track, actions=[FORWARD] * 30).hazards() == {"skid"}
    assert RecordedDrive(track, actions=[FORWARD]).hazards() == set()
    plain = Track(STRAIGHT)
    floor = set_down(plain, 0)[0].floor
    for hazard, patches in (("shadow", floor.shadows), ("glare", floor.glares)):
        drive, outing = set_down(plain, 0)[0], RecordedDrive(plain, 0)
        while drive.covered < patches[0].centre.real - 30:
            outing.actions.append(guide(drive))
            drive.step(outing.actions[-1])
        assert hazard in outing.hazards()


def test_weak_noise_passes_with_a_note_and_is_named_on_the_real_floor(job, tmp_path):
    code = "def add_noise(readings):\n    return [random.gauss(value, 5) for value in readings]"
    printed = bellmark("check", "linecar", write_variant(tmp_path, "linecar", line_follower=code), "--only", "noise")
    assert "That passes, but shadows and glare do far more" in printed
    outcomes = (tasks.inspect(job(with_code(code)), "real", Substitutions(), seed, False, True) for seed in range(24))
    outcome = next(outcome for outcome in outcomes if "gap.noise-too-weak" in mistakes(outcome))
    assert "gap.where" in [getattr(item, "id", "") for item in outcome.evidence]


def test_a_version_has_one_colour_and_its_real_floor_is_dashed():
    groups = {name: [Run(0.0, [(0, 0), (1, 1)])] for name in ("a, clean", "a, real", "b, clean", "b, real")}
    chart = learning_chart(LAB.check("clean").learning, groups)
    _pair_the_floors(chart)
    lines = [(series.colour, series.kind) for series in chart.series if series.label]
    assert lines == [(0, "line"), (0, "dashed"), (1, "line"), (1, "dashed")]


def test_code_that_keeps_one_drive_in_globals_is_tested_one_car_at_a_time(job):
    [variant] = [one for one in variants(LAB, "correct") if "globals" in one.name]
    run = tasks.train(job(variant), "clean", Substitutions(), 1, permuted=False).run
    assert min(run.value, run.others["real"].value) >= 70


def test_every_textbook_function_can_stand_in(job):
    broken = job(with_code("\n".join(f"{name} = None" for name in LAB.textbook)))
    run = tasks.train(broken, "clean", Substitutions(list(LAB.textbook)), 1, permuted=False).run
    assert min(run.value, run.others["real"].value) >= 70


def test_a_fault_in_the_calibration_spares_the_clean_floor(job):
    without_calibrate = Variant("edited", {"def calibrate(": "def measure_light("})
    run = tasks.train(job(without_calibrate), "clean", Substitutions(), 1, permuted=False).run
    assert run.fault is None
    assert run.value >= 70
    assert "calibrate is not defined" in run.others["real"].fault.what


@pytest.mark.parametrize("answer", ["[7] * len(states)", "[0]"])
def test_actions_that_no_car_has_are_refused(job, answer):
    forged = with_code(
        f"from environments.linecar.learner import Learner\nLearner.best_actions = lambda self, states: {answer}"
    )
    run = tasks.train(job(forged), "clean", Substitutions(), 1, permuted=False).run
    assert (run.value, run.fault.mistake) == (0, "code.channel")


def test_half_finished_work_is_shown_its_two_moments_and_the_wiggle(tmp_path, visit):
    [result] = grade("linecar", ROOT / "examples/linecar/half-finished", tmp_path).values()
    assert {id: earned for id, earned in points(result).items() if earned} == {"motion": 4}
    assert result["checks"]["clean"]["status"] == "skipped"
    page = visit(tmp_path / result["page"])
    assert "both have the state" in page.text_content("body")
    assert page.locator(".replay h3").all_text_contents() == ["Two moments with one state", "Wiggling on the spot"]


@pytest.mark.long
def test_train_writes_the_reward_plot_and_a_frame_for_each_step(tmp_path):
    write_variant(tmp_path, "linecar", {"LEARNING_RATE = 0.003": "LEARNING_RATE = 0"}, line_follower=WIGGLING)
    printed = bellmark("train", "linecar", "--runs", 1, "--steps", 600, cwd=tmp_path)
    assert "about 0%" in printed
    assert "The replay is training/real-floor.gif" in printed
    out = tmp_path / "training"
    assert Image.open(out / "total-reward.png").format == "PNG"
    assert list(csv.DictReader((out / "episodes.csv").read_text().splitlines()))[-1]["steps"] == "600"
    assert [Image.open(out / f"{floor}-floor.gif").n_frames for floor in ("clean", "real")] == [MAX_STEPS] * 2


def test_train_says_which_function_is_not_written(tmp_path):
    assert "in new_target" in bellmark("train", "linecar", ROOT / "starter/linecar", cwd=tmp_path, status=1)


def test_play_trains_and_steps_the_agent(open_window):
    window = open_window(*COMMAND, "play", "linecar", ROOT / "reference/linecar")
    window.shows("By hand · clean floor · step 0")
    window.press("t")
    window.shows("Watching")
    window.press("space", "f")
    window.shows("real floor · step 0")
    window.press("n", "n", "x")
    window.shows("step 2 · 0 episodes learnt · paused")
    window.quit()


def test_the_untouched_starter_can_be_driven_by_hand(open_window):
    window = open_window(sys.executable, ROOT / "starter/linecar/line_follower.py", "--render")
    window.shows("By hand")
    window.press("Up", "Left", "Right")
    window.shows("step 3")
    window.quit()
