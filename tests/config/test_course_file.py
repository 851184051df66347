"""A course's own file: what it changes, what a mistake in it gets, and which file a class follows."""

import json
import pickle
import re
import shutil
import subprocess

import msgspec
import pytest
from courses import COURSE, course
from downloads import SELECT_ONLY, write_files
from support import COMMAND, ROOT, bellmark, results_in

from graders.config.handout import handout
from graders.config.lab import built_in_labs, find_lab, lab_at, split_old_address
from graders.errors import UserError

LATE = "due: 2026-03-13\nlate_per_day: 10\nwritten_share: 0\n"
MAZE = "lab: maze\nchecks: {{learning: {{thresholds: [{{value: {}, share: 0}}, {{value: {}, share: 1}}]}}}}"


def graded(lab, folder, **keywords):
    write_files(folder, {"class/ada/q_learning.py": SELECT_ONLY})
    return bellmark("grade", lab, "class", "--out", "out", "--seed", 1, "--jobs", 1, cwd=folder, **keywords)


@pytest.mark.parametrize(
    "passed_on",
    [
        lambda lab: pickle.loads(pickle.dumps(lab)),
        lambda lab: lab_at(lab.address, lab.changes),
        lambda lab: lab_at(*split_old_address(f"cartpole changed by {msgspec.json.encode(lab.changes).decode()}")),
    ],
    ids=["to a judge", "stored", "stored by 0.1.0"],
)
def test_a_lab_keeps_its_changes_without_the_file(tmp_path, passed_on):
    lab = find_lab(str(course(tmp_path, COURSE + LATE)))
    assert lab == find_lab(str(course(tmp_path)))
    (tmp_path / "lab6.yaml").unlink()
    again = passed_on(lab)
    assert (again, again.settings) == (lab, lab.settings)
    assert (again.check("select").points, again.check("learning").learning.share(12)) == (15, 0.4)
    assert find_lab("cartpole").check("select").points == 10


def test_a_lab_folder_is_found_from_the_course_file(small_lab):
    lab = find_lab(str(course(small_lab.parent / "autumn", COURSE.replace("cartpole", "../balance"))))
    assert (find_lab(lab.address).folder, lab.check("select").points) == (small_lab, 15)


def test_a_larger_budget_gets_more_time(tmp_path):
    lab = find_lab(str(course(tmp_path, "lab: rocket\nchecks: {hover: {budget: 18000000}}")))
    assert lab.settings.limits.run_cpu_seconds == 3 * find_lab("rocket").settings.limits.run_cpu_seconds


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("cartpole", "cartpol", "line 1, lab: .* Did you mean 'cartpole'"),
        ("lab: cartpole", "", "names no lab"),
        ("checks", "cheks", "line 2: .* Did you mean 'checks'"),
        ("select", "selct", "line 3, checks: There is no check 'selct'. Did you mean 'select'"),
        ("budget", "budjet", "line 6, checks.learning: .* Did you mean 'budget'"),
        ("questions:", "budget: 6000\nquestions:", "line 10: budget belongs to a check"),
        ("experiments", "experiment", "questions.experiment: .* Did you mean 'experiments'"),
        ("  learning:", "  Select: {}\n  learning:", "line 4, checks: select is set twice, here and on line 3"),
        ("{points: 15}", "15", "checks.select: this takes names with values, as in `points: 20`"),
        ("points: 15", "points: [15]", "checks.select.points: this takes one value"),
        ("points: 15", "points: yes", "checks.select.points: 'yes' is not a number"),
        ("points: 15", "points: 0", "above 0"),
        ("points: 15", "points: 14.25", "whole or half points"),
        ("points: 15", "points: 12", "line 2, checks: the points add up to 97 .* Add 3"),
        ("points: 15", "budget: 15", "checks.select.budget: select trains nothing"),
        ("6000", "6,000", "decimal mark or a thousands mark"),
        ("6000", "60", "checks.learning.budget: .* from 5000 to 2000000"),
        ("value: 10,", "value: 20,", "checks.learning.thresholds: a higher average episode length is better"),
        ("100%", "0.9", "must start at share 0 and end at share 1. The lab's own are"),
        ("100%", "100", "line 9, checks.learning.thresholds.share: a share is from 0 to 1"),
        (", share: 0", "", "line 8, .* needs a value and a share"),
        ("questions:", "late_per_day: 10\nquestions:", "line 10, late_per_day: it needs `due`"),
        (COURSE, MAZE.format(0.35, 0.9), "look like fractions, and the unit is per cent"),
        (COURSE, MAZE.format("35%", 950), "no run can reach 950: the best is 100 per cent"),
        ("questions:", "timezone: Europe/Stokholm\nquestions:", "Did you mean 'Europe/Stockholm'"),
        (COURSE, "lab: linecar\nchecks: {real: {budget: 9000}}", "real measures the training runs of clean"),
    ],
)
def test_a_mistake_gets_the_file_the_key_and_a_suggestion(tmp_path, old, new, words):
    with pytest.raises(UserError, match=f"lab6.yaml.*(?:{words})"):
        find_lab(str(course(tmp_path, COURSE.replace(old, new, 1))))


@pytest.mark.parametrize("name", built_in_labs())
def test_a_handout_has_the_courses_numbers(tmp_path, name):
    lab = find_lab(name)
    first, *_, last = lab.settings.checks
    trained = next(check for check in lab.settings.checks if check.learning)
    learning = trained.learning
    thresholds = [{"value": one.value + 0.125, "share": one.share} for one in learning.thresholds]
    thresholds = [one | {"value": f"{one['value']:.4f}"} for one in thresholds]
    checks = {first.id: {"points": first.points + 0.5}, last.id: {"points": last.points - 0.5}}
    checks.setdefault(trained.id, {}).update(budget=learning.budget + 111, thresholds=thresholds)
    rules = {"due": "2026-03-13", "late_per_day": 7}
    text = handout(find_lab(str(course(tmp_path, json.dumps({"lab": name, "checks": checks, **rules})))))
    for words in (f"| {first.points + 0.5} |", f"{learning.budget + 111:,}", f"{learning.full_marks + 0.125:g}"):
        assert words in text
    assert "due 2026-03-13 23:59.** Each day begun after the deadline costs 7%" in text


def test_points_regrade_and_the_late_policy_does_not(tmp_path):
    def ada():
        return results_in(tmp_path / "out")["ada"]

    assert "The course file is lab6.yaml" in graded(course(tmp_path).name, tmp_path)
    assert (ada()["score"], ada()["max_score"], ada()["grade"]["written"][0]["max_points"]) == (15, 100, 2)
    assert not (tmp_path / "out/course.yaml").exists()
    course(tmp_path, COURSE + LATE)
    bellmark("mark", tmp_path / "out", "ada", "submitted=2026-03-15 08:00")
    assert (ada()["grade"]["value"], ada()["grade"]["waiting"]) == (12, [])
    assert "Graded 0, and 1 were unchanged." in graded("cartpole", tmp_path)

    course(tmp_path, COURSE.replace("points: 15", "points: 20").replace("35", "30") + LATE)
    assert "still need: a `grade` with the changed course file" in bellmark("mark", tmp_path / "out")
    assert "ada: 15 → 20" in graded("lab6.yaml", tmp_path)
    assert (ada()["grade"]["value"], ada()["grade"]["waiting"]) == (16, [])
    (tmp_path / "lab6.yaml").rename(tmp_path / "moved.yaml")
    assert "lab6.yaml, which is gone" in bellmark("mark", tmp_path / "out", status=2)
    assert "Graded 0" in graded("moved.yaml", tmp_path)


def test_a_class_has_one_course_file(tmp_path):
    own = tmp_path / "out/course.yaml"
    graded("cartpole", tmp_path)
    template = own.read_text()
    own.write_text(re.sub(r"(?m)^# (?![A-Z])", "", template))
    assert "Graded 0" in graded("cartpole", tmp_path)  # every line of the template can be used as it stands
    own.write_text(COURSE)
    assert "ada: 10 → 15" in graded("cartpole", tmp_path)
    assert "here are two" in graded(course(tmp_path), tmp_path, status=2)
    assert own.read_text() == COURSE
    own.write_text(template)
    graded("lab6.yaml", tmp_path)
    assert not own.exists()
    own.write_text(LATE)
    assert "here are two" in bellmark("mark", tmp_path / "out", status=2)


@pytest.mark.long
def test_train_rerun_and_the_gradescope_bundle_follow_it(tmp_path):
    file, reference = course(tmp_path), ROOT / "reference/cartpole"
    bellmark("train", file, reference, "--runs", 1, cwd=tmp_path)
    lengths = [int(row.split(",")[2]) for row in (tmp_path / "training/episodes.csv").read_text().split()[1:]]
    assert 5500 <= sum(lengths) <= 6000

    bellmark("grade", file, reference, "--out", tmp_path / "out", "--jobs", 1)
    assert "Full marks are at 15." in results_in(tmp_path / "out")["cartpole"]["checks"]["learning"]["message"]
    assert "as when it was graded" in bellmark("rerun", tmp_path / "out", "cartpole")

    course(tmp_path, COURSE + LATE)
    assert "late_per_day" in bellmark("kit", file, "--gradescope", "--out", tmp_path / "bundle.zip")
    shutil.unpack_archive(tmp_path / "bundle.zip", tmp_path / "source")
    student = write_files(tmp_path / "student", {"q_learning.py": SELECT_ONLY})
    options = ["--for", "gradescope", "--out", "../result.json", "--seed-from", ".", "--deadline", "800", "--jobs", "1"]
    command = [COMMAND[0], "graders/run.py", "hosted", "cartpole", student, *options]
    subprocess.run(command, cwd=tmp_path / "source", check=True)
    assert json.loads((tmp_path / "result.json").read_text())["score"] == 15
