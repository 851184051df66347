"""`stored_by_0_1_0` was written by the first release, and so were the grades.csv and the sheet in it."""

import json
import shutil
from pathlib import Path

import pytest
from downloads import read_rows, zipped
from staff import run


@pytest.fixture
def week(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("stored_by_0_1_0"), tmp_path / "week"))
    return Path.cwd()


def exported(week):
    run("export", "class", "csv", "--out", "now.csv")
    return {row["id"]: row for row in read_rows(week / "now.csv")}


def grade_again(week, *options):
    """With Eli's first hand-in, as the class has stored it."""
    hand_ins = json.loads((week / "class/store/class.json").read_text())["content"]["hand_ins"]
    work = next(one["work"] for one in hand_ins if (one["id"], one["round"]) == ("elmeli_1005", 1))
    source = json.loads((week / f"class/store/work/{work}.json").read_text())["content"]["sources"]["q_learning.py"]
    zipped({"elmeli_1005_70003_q_learning.py": source}, week / "first.zip")
    run("grade", "cartpole", "first.zip", "--out", "class", "--round", 1, "--seed", 1, "--jobs", 1, *options)


def test_it_opens_with_the_same_grades_and_addresses(week):
    grades = {row["id"]: row for row in read_rows(week / "grades.csv")}
    addresses = read_rows(week / "class/addresses.csv")
    log = (week / "class/marks.json").read_bytes()

    def check():
        assert exported(week) == grades
        run("publish", "class", "--out", "site")
        assert read_rows(week / "class/addresses.csv") == addresses
        assert (week / "class/marks.json").read_bytes() == log

    check()
    page = (week / "site" / addresses[3]["address"].rpartition("/")[2]).read_text()
    assert all(words in page for words in ("Birch, Björn", "Final grade: 3.75 / 10", "Clear curves.", "more seeds"))
    grade_again(week, "--roster", "gradebook.csv", "--roster", "groups.csv")
    check()


def test_a_sheet_that_was_out_can_still_be_entered(week):
    text = (week / "sheet.csv").read_text(encoding="utf-8")
    (week / "sheet.csv").write_text(text.replace("Clear curves.", "Very clear."), encoding="utf-8")
    assert "Values entered: 1." in run("mark", "class", "--sheet", "sheet.csv")
    assert exported(week)["1002"]["comment"] == "Very clear."


def test_its_entries_are_bound_to_the_class_as_it_stood(week):
    course = week / "class/course.yaml"
    course.write_text(course.read_text().replace("scale: 10", "scale: 100"))
    (week / "joined.csv").write_text("email,group\ngus@example.edu,Owls\n")
    grade_again(week, "--roster", "joined.csv")
    rows = exported(week)
    assert [rows[id]["grade"] for id in ("1001", "1007", "1006", "1003")] == ["", "", "", "20"]
    assert [rows[id]["comment"] for id in ("1001", "1007")] == ["Clear curves.", ""]


def test_a_page_without_an_owner_goes_to_its_uploader(week):
    before = {row["id"]: row["address"] for row in read_rows(week / "class/addresses.csv")}
    (week / "late.csv").write_text('name,canvas_user_id\n"Hazel, Hal",1008\n')
    grade_again(week, "--roster", "late.csv")
    run("publish", "class", "--out", "site")
    before["1008"] = before.pop("hazelhal_1008")
    assert {row["id"]: row["address"] for row in read_rows(week / "class/addresses.csv")} == before
    assert exported(week)["1008"]["grade"] == "1"
