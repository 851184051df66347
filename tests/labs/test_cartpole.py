import csv
import sys
from random import Random

import gymnasium
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import COMMAND, ROOT, bellmark, eventually, grade, points, write_variant

from environments.binning import bin_of, even_edges
from environments.cartpole.measure import training_measure
from environments.cartpole.physics import CARTPOLE
from environments.episodes import Streak, is_episode, observations

STEP = "q[state][action] += alpha * (target - q[state][action])"
NO_UPDATE = {"target = reward if terminated else reward + gamma * max(q[next_state])": "pass", STEP: "pass"}


@given(seed=st.integers(0, 2**32), noise=st.sampled_from([0.0, 0.2, 0.5, 1.0]))
def test_it_follows_cartpole_v1_step_for_step(seed, noise):
    """Steered well enough to reach the time limit and the track's ends, not only to fall."""
    ours, theirs, random = gymnasium.make("bellmark/CartPole-v0"), gymnasium.make("CartPole-v1"), Random(seed)
    observation = theirs.reset(seed=seed)[0]
    assert np.array_equal(ours.reset(seed=seed)[0], observation)
    ended = False
    while not ended:
        action = random.randrange(2) if random.random() < noise else int(observation[2] + observation[3] > 0)
        ours.unwrapped.state = tuple(map(float, theirs.unwrapped.state))  # rounding errors double every few steps
        (mine, *my_rest, _), (observation, *their_rest, _) = ours.step(action), theirs.step(action)
        assert ours.unwrapped.state == pytest.approx(tuple(theirs.unwrapped.state), abs=1e-12)
        assert mine == pytest.approx(observation, abs=1e-6)
        assert my_rest == their_rest
        ended = any(their_rest[1:])


@given(st.floats(allow_nan=False), st.integers(1, 12))
def test_a_bin_is_always_in_range(value, bins):
    assert 0 <= bin_of(even_edges(-1, 2, bins), value) < bins


def test_swapped_ends_are_refused():
    with pytest.raises(ValueError, match="swapped"):
        even_edges(1, -1, 4)


@given(st.lists(st.integers(1, 500), min_size=1, max_size=300))
def test_a_streak_is_the_best_hundred_in_a_row(lengths):
    streak = Streak()
    for length in lengths:
        streak.add(length)
    assert streak.best == max(sum(lengths[start : start + 100]) for start in range(len(lengths))) / 100
    assert sum(lengths[index] for index in streak.best_episodes) / 100 == streak.best


def test_acting_at_random_lasts_about_22_steps():
    episodes = observations(CARTPOLE, Random(0), bytes(Random(1).choices((0, 1), k=50_000)))
    assert np.mean([len(episode) - 1 for episode in episodes]) == pytest.approx(22, abs=1)


def test_only_a_whole_episode_passes_for_one():
    fall = next(observations(CARTPOLE, Random(0), bytes(500)))
    assert [steps for steps in range(1, 501) if is_episode(CARTPOLE, fall[0], bytes(steps))] == [len(fall) - 1]


def test_an_empty_update_earns_no_learning_points_even_with_a_lucky_table(tmp_path):
    table = "def new_table():\n    return defaultdict(lambda: [random.random(), random.random()])\n"
    write_variant(tmp_path / "empty", "cartpole", NO_UPDATE, q_learning=table)
    result = grade("cartpole", tmp_path / "empty", tmp_path / "out")["empty"]
    assert points(result) == {"state": 10, "select": 10, "explore": 10, "update": 0, "terminal": 0, "learning": 0}
    assert result["flags"] == []


def test_a_controller_in_select_with_no_update_is_flagged(tmp_path):
    code = "def discretize(o):\n    return int(o[2] + o[3] > 0)\ndef select(q, state):\n    return state\n"
    write_variant(tmp_path / "steered", "cartpole", NO_UPDATE, q_learning=code)
    result = grade("cartpole", tmp_path / "steered", tmp_path / "out")["steered"]
    assert (result["flags"], points(result)["learning"]) == (["not-learning"], 0)
    assert "permuted" in result["flag_evidence"][0]["evidence"]


def test_heavy_exploration_is_not_punished(tmp_path):
    write_variant(
        tmp_path / "bold", "cartpole", {"max(0.01, 0.99**episode)": "0.7", "max(0.1, 0.5 * 0.99**episode)": "0.05"}
    )
    assert (
        grade("cartpole", tmp_path / "bold", tmp_path / "out")["bold"]["checks"]["learning"]["measure"]["value"] > 150
    )


def test_the_given_functions_may_be_deleted(tmp_path):
    write_variant(tmp_path, "cartpole", q_learning="del shape_reward, new_table\n")
    assert "Score: 100 / 100" in bellmark("check", "cartpole", tmp_path)


def test_train_compares_versions_and_dumps_the_table(tmp_path):
    for name, bins in (("coarse", 2), ("fine", 8)):
        source = (ROOT / "reference/cartpole/q_learning.py").read_text().replace("bins=6", f"bins={bins}")
        (tmp_path / f"{name}.py").write_text(source)
    printed = bellmark(
        "train", "cartpole", "coarse.py", "fine.py", "--runs", 2, "--steps", 4000, "--dump-table", cwd=tmp_path
    )
    out = tmp_path / "training"
    assert "late in training" in printed
    for chart in (
        "learning-curve",
        "fine/the-policy",
        "fine/known-states",
        "fine/long-episodes",
        "coarse/angle-in-training",
    ):
        assert (out / f"{chart}.png").read_bytes().startswith(b"\x89PNG")
    assert len(list(csv.DictReader((out / "coarse/q_table.csv").read_text().splitlines()))) == 4
    episodes = list(csv.DictReader((out / "fine/episodes.csv").read_text().splitlines()))
    assert 3500 < sum(int(row["length"]) for row in episodes if row["run"] == "1") <= 4000


def test_train_works_on_the_untouched_starter(tmp_path):
    assert "about 0%" in bellmark(
        "train", "cartpole", ROOT / "starter/cartpole", "--runs", 1, "--steps", 4000, cwd=tmp_path
    )


def test_train_shows_where_the_code_raised(tmp_path):
    write_variant(tmp_path, "cartpole", {STEP: "1 / 0"})
    printed = bellmark("train", "cartpole", cwd=tmp_path, status=1)
    assert "ZeroDivisionError" in printed
    assert "in update" in printed
    assert "Traceback" not in printed


def test_play_trains_pauses_and_hands_over(open_window):
    window = open_window(*COMMAND, "play", "cartpole", ROOT / "reference/cartpole")
    window.shows("Learning")
    window.press("t")
    eventually(lambda: int(window.title.split(" · ")[2].split()[0]) > 300, "fast training")
    for key, status in (("g", "Greedy"), ("space", "paused"), ("h", "By hand"), ("x", " 0 episodes")):
        window.press(key)
        window.shows(status)
    window.press("space", "Left", "Right")
    window.quit()


def test_the_starter_renders_when_run_directly(open_window):
    window = open_window(sys.executable, ROOT / "starter/cartpole/q_learning.py", "--render")
    window.shows("CartPole")
    window.quit()


def test_a_lucky_streak_does_not_count_unless_it_solves_the_task():
    def after_a_streak_of(length):
        return training_measure([20] * 500 + [length] * 100 + [25] * 2000)

    assert after_a_streak_of(194)[1] == 25
    assert after_a_streak_of(195) == (range(500, 600), 195)


def test_a_run_that_is_cut_short_after_one_long_episode_earns_nothing_for_it():
    assert training_measure([20, 20, 400], cut_short=True)[1] == 4.4
