import csv
import json
import re
import shutil
from itertools import product
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from support import COMMAND, ROOT, bellmark, eventually, grade, write_variant

from environments.duel.opponents import against_panel
from environments.duel.physics import (
    ACTIONS,
    ATTACK,
    BACK,
    DEFEND,
    DRAW,
    GUARD,
    LOST,
    ONGOING,
    PLACES,
    REVERSED,
    WAIT,
    WON,
    tick,
)
from graders.labs.duel import inspection
from graders.labs.duel.ratings import ratings

REFERENCE = ROOT / "reference/duel"


@pytest.mark.parametrize(
    ("left", "right", "outcome"),
    [
        ([ATTACK, WAIT], [WAIT, WAIT], WON),
        ([ATTACK, WAIT], [ATTACK, WAIT], DRAW),
        ([ATTACK, WAIT], [WAIT, ATTACK], WON),
        ([ATTACK, WAIT], [WAIT, BACK], ONGOING),
        ([ATTACK, WAIT], [DEFEND, DEFEND], WON),  # a parry that comes too soon
        ([ATTACK, WAIT, DEFEND, DEFEND], [WAIT, DEFEND, ATTACK, WAIT], LOST),  # parry and riposte
        ([ATTACK, WAIT, WAIT, WAIT, DEFEND], [WAIT, DEFEND, WAIT, ATTACK, WAIT], ONGOING),  # a riposte that comes late
    ],
)
def test_the_timing(left, right, outcome):
    bout, outcomes = (3, GUARD, 5, GUARD), []
    for actions in zip(left, right, strict=True):
        bout, now = tick(bout, *actions)
        outcomes.append(now)
    assert outcomes == [ONGOING] * (len(left) - 1) + [outcome]


def test_neither_side_has_an_advantage():
    def mirrored(bout):
        return PLACES - 1 - bout[2], bout[3], PLACES - 1 - bout[0], bout[1]

    for *bout, ours, theirs in product(range(PLACES), range(5), range(PLACES), range(5), range(5), range(5)):
        if bout[0] < bout[2]:
            after, outcome = tick(bout, ours, theirs)
            assert 0 <= after[0] < after[2] < PLACES
            assert tick(mirrored(bout), theirs, ours) == (mirrored(after), REVERSED[outcome])


@pytest.mark.parametrize("action", range(5), ids=ACTIONS)
def test_no_constant_action_beats_the_panel(action):
    assert np.mean(list(against_panel(lambda _: action, 200, Random(0)).values())) < -0.4


def test_hand_written_tactics_earn_no_learning_points(tmp_path):
    code = "def select(q, state):\n    return 0 if state[0] > 2 else (4, 3, 2, 2, 4)[state[1]]\n"
    write_variant(tmp_path / "drilled", "duel", duel_learner=code)
    result = grade("duel", tmp_path / "drilled", tmp_path / "out")["drilled"]
    assert (result["flags"], result["checks"]["learning"]["points"]) == (["not-learning"], 0)


def test_ratings_are_on_the_elo_scale():
    stronger, weaker = ratings(np.array([[0, 10_000], [1000, 0]]), 11_000)
    assert (stronger, weaker) == (pytest.approx(1700, abs=1), pytest.approx(1300, abs=1))


@pytest.mark.long
def test_a_tournament_rates_a_class_in_the_sandbox(tmp_path, visit):
    folder, trap = tmp_path / "class", tmp_path / "written-outside"
    write_variant(folder / "learner", "duel")
    write_variant(folder / "blind", "duel", {"return distance, pose": "return distance"})
    for name, statement in {
        "nosy": f"open({str(folder / 'learner/duel_learner.py')!r}).read()",
        "messy": f"open({str(trap)!r}, 'w')",
        "markup": "raise ValueError('<script>alert(1)</script>')",
    }.items():  # in a function, since a failing statement at the top level is passed over
        write_variant(folder / name, "duel", duel_learner=f"def encode(distance, pose):\n    {statement}\n")
    results = []
    for jobs in (1, 2):
        bellmark("tournament", "duel", folder, "--out", tmp_path / "out", "--jobs", jobs)
        results.append(json.loads((tmp_path / "out/tournament.json").read_text()))
    first, second = results[0]["standings"]
    assert results[0] == results[1]
    assert (first["id"], first["won"], first["lost"]) == ("learner", second["lost"], second["won"])
    assert first["rating"] > 1500 > second["rating"]
    assert all("sandbox does not allow" in results[0]["withdrawn"][id] for id in ("nosy", "messy"))
    assert not trap.exists()
    assert "<script>alert(1)" in visit(tmp_path / "out/tournament.html").inner_text("main")


@pytest.mark.parametrize("options", [[], ["--out", "lab #6/cups/final"]])
def test_a_tournament_beside_or_inside_its_class_is_linked_with_its_pages(graded_reference, tmp_path, visit, options):
    out = shutil.copytree(graded_reference("duel"), tmp_path / "lab #6")
    download = graded_reference("duel").with_name("class")
    if options:  # inside the class, any download will do
        download = tmp_path / "class"
        for name in ("reference", "newcomer"):
            write_variant(download / name, "duel")
    bellmark("tournament", "duel", download, *options, "--jobs", 1, "--bouts", 2, cwd=tmp_path)
    page = visit(out / "index.html")
    page.get_by_role("link", name="Tournament").click()
    assert "newcomer" not in page.get_by_role("link").all_inner_texts()
    page.get_by_role("link", name="reference").click()
    assert page.url == (out / "staff/reference.html").as_uri()


@pytest.mark.parametrize(("drawn", "lost", "is_told"), [(100, 400, False), (400, 100, True), (50, 0, False)])
def test_only_a_fencer_whose_draws_cost_most_is_told_that_it_settles_for_them(drawn, lost, is_told):
    student = SimpleNamespace(finding=lambda what, function, mistake, cost: mistake)
    scores = [0] * drawn + [-1] * lost + [1] * (500 - drawn - lost)
    assert list(inspection._draws(student, scores)) == ["learning.draws"] * is_told


def test_a_tournament_needs_two(tmp_path):
    assert "needs two submissions" in bellmark("tournament", "duel", REFERENCE, cwd=tmp_path, status=2)


def rows_of(file):
    return list(csv.DictReader(file.read_text(encoding="utf-8").splitlines()))


def test_train_shows_the_tactics(tmp_path):
    printed = bellmark("train", "duel", REFERENCE, "--runs", 2, cwd=tmp_path)
    assert re.search(r"2 +\w+ +parry +attack", printed)
    assert "…" not in printed
    assert (tmp_path / "training/learning-curve.png").exists()
    assert [row["wind-up"] for row in rows_of(tmp_path / "training/best-actions.csv")[:2]] == ["parry"] * 2
    start = rows_of(tmp_path / "training/curves.csv")[0]
    assert (start["bouts of self-play"], float(start["score against the panel"]) < 50) == ("0", True)


def test_train_shows_that_fencers_who_only_wait_run_out_of_time(tmp_path):
    code = "def select(q, state):\n    return 4\ndef exploration_rate(bout):\n    return 0\n"
    write_variant(tmp_path, "duel", duel_learner=code)
    bellmark("train", "duel", "--runs", 1, "--bouts", 10, cwd=tmp_path)
    stretches = rows_of(tmp_path / "training/self-play.csv")
    assert [(row["mean ticks"], row["out of time"]) for row in stretches] == [("80.0", "100%")] * 5
    tactics = rows_of(tmp_path / "training/best-actions.csv")
    assert ({row["guard"] for row in tactics}, {row["lunge"] for row in tactics}) == ({"wait", "?"}, {"?"})


@pytest.mark.parametrize(
    ("edit", "hint"),
    [
        ({'"won": 1.0': '"win": 1.0'}, "drew every one of 500 bouts"),
        ({'"lost": -1.0': '"lost": -1.0, "ongoing": 0.1'}, "80 such steps are worth 1, and a win is worth 1"),
    ],
)
@pytest.mark.long
def test_a_reward_that_teaches_waiting_is_explained_under_learning(tmp_path, edit, hint):
    write_variant(tmp_path, "duel", edit)
    assert hint in bellmark("check", "duel", tmp_path, "--only", "learning", status=1)


def test_the_fencers_learn_and_stop(open_window):
    window = open_window(*COMMAND, "play", "duel", REFERENCE)

    def bouts():
        return int(re.search(r"(\d+) bouts", window.title)[1])

    window.shows("Learning · 1×")
    window.click(650, 27)
    eventually(lambda: bouts() > 500, "fast learning")
    window.click(300, 27)
    window.shows("Not learning · unlimited")
    learnt = bouts()
    eventually(lambda: int(window.title.rpartition(":")[2]) > 50, "more bouts")
    assert bouts() == learnt
    window.press("e", "2")
    window.shows("Exploiting · 10×")
    window.press("x")
    window.shows(" 0 bouts")
    window.quit()


@pytest.mark.long
@pytest.mark.parametrize(
    ("key", "side", "towards", "score"), [("a", "blue", "Right", "1:0"), ("d", "red", "Left", "0:1")]
)
def test_a_person_wins_from_either_side(open_window, tmp_path, key, side, towards, score):
    write_variant(tmp_path, "duel", duel_learner="def select(q, state):\n    return 4\n")
    window = open_window(*COMMAND, "play", "duel")
    window.shows("Learning")
    window.press("e", key)
    window.shows(f"you are {side} · 0:0")
    window.xdotool("keydown", towards)
    taps = iter(range(10**6))

    def has_won():
        if next(taps) % 40 == 39:  # in between, the held key walks on
            window.press("Up")
        return window.title.endswith(score)

    eventually(has_won, "a hit")
    window.xdotool("keyup", towards)
    window.quit()
