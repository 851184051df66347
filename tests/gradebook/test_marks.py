"""Manual marks, sheets, lateness, groups and the final grade."""

import csv
import json
import shutil
import subprocess
from datetime import datetime

import openpyxl
import pytest
from downloads import SELECT_ONLY, STARTER, read_rows, write_files
from support import COMMAND, bellmark, grade, results_in

from graders.cli.mark import mark, write_sheet
from graders.config.course_file.reader import CourseFile
from graders.errors import UserError
from graders.gradebook.grades import Classbook
from graders.gradebook.ledger import Folder

FORMULA = "=SUM(1;2)"
ROSTER = f"id,name,group\n007,Ann,Owls\nbo,Bo,Owls\ncy,Cy,\ndee,{FORMULA},\ned,Ed,\n"


@pytest.fixture
def out(once, tmp_path):
    """007 (with bo) and cy have 10 automatic points, dee has none, and ed handed in nothing."""

    def build(folder):
        files = {"007/q_learning.py": SELECT_ONLY, "cy/q_learning.py": SELECT_ONLY, "dee/q_learning.py": STARTER}
        write_files(folder, {"roster.csv": ROSTER})
        grade("cartpole", write_files(folder / "class", files), folder / "out", "--roster", folder / "roster.csv")

    return shutil.copytree(once("marks", build), tmp_path, dirs_exist_ok=True) / "out"


def enter(out, student=None, *words, **options):
    defaults = {"reason": "", "sheet": None, "time_column": None, "overwrite": False, "round": None, "by": "Kim"}
    mark(out, student, list(words), **(defaults | options))


def grade_of(out, student):
    return Classbook(Folder(out)).find(student).grade


def filled_sheet(out, name, cells, separator=","):
    """Saved as a spreadsheet saves it, which takes the zeros off 007."""
    file = out.parent / f"{name}.csv"
    write_sheet(out, file, None)
    rows = [row | cells.get(row["id"], {}) | {"id": row["id"].lstrip("0")} for row in read_rows(file)]
    with file.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0], delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)
    return file


def test_the_final_grade_follows_the_courses_rules(out):
    enter(out, "cy", "experiments=12")
    assert grade_of(out, "cy").waiting == ["a mark for behaviour"]
    enter(out, "cy", "Behaviour=2,0")
    assert (grade_of(out, "cy").value, grade_of(out, "cy").passed) == (20, None)
    (out / "course.yaml").write_text("Scale: 10\nwritten share: 50%\npass_mark: 4,0\nrequired_checks: select, update\n")
    assert (grade_of(out, "cy").value, grade_of(out, "cy").passed, grade_of(out, "cy").unmet) == (4, False, ["update"])
    enter(out, "cy", "override-update=25", reason="shown in class")
    assert (grade_of(out, "cy").value, grade_of(out, "cy").passed) == (5.25, True)
    assert results_in(out)["cy"]["score"] == 10
    (out / "course.yaml").write_text("written_share: 0\n")
    assert (grade_of(out, "dee").value, grade_of(out, "dee").waiting) == (0, [])


def test_a_group_shares_its_marks_and_an_absentee_can_be_given_a_grade(out):
    enter(out, "Bo", "experiments=6", "behaviour=8")
    enter(out, "ed", "override-final=55", reason="oral exam")
    assert [(grade_of(out, who).value, grade_of(out, who).waiting) for who in ("Ann", "bo", "ed")] == [
        (20, []),
        (20, []),
        (55, []),
    ]


@pytest.mark.parametrize(
    ("student", "word", "words"),
    [
        ("cy", "experiments=13", "not between 0 and 12"),
        ("cy", "experimnts=1", "Did you mean 'experiments'"),
        ("cy", "override-update=25", "needs a reason"),
        ("ed", "experiments=1", "handed in nothing"),
        ("zed", "experiments=1", "on no roster"),
    ],
)
def test_a_bad_entry_names_its_cause_and_enters_nothing(out, student, word, words):
    with pytest.raises(UserError, match=words):
        enter(out, student, "comment=Fine.", word)
    assert not (out / "marks.json").exists()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("late_per_dya: 10", "line 1: There is no setting 'late_per_dya'. Did you mean 'late_per_day'"),
        ("late_per_day: 10", "needs `due`"),
        ("due: 2026-03-13\nlate_per_day: 0.1", "could be a fraction"),
        ("scale: 10\nscale: 20", "set twice"),
        ("format: 2", "Upgrade Bellmark"),
    ],
)
def test_a_mistake_in_the_courses_rules_is_named(tmp_path, text, words):
    with pytest.raises(UserError, match=words):
        CourseFile(write_files(tmp_path, {"course.yaml": text}) / "course.yaml").policy(["update"])


def test_days_late_go_by_the_courses_clock(tmp_path):
    text = "due: 2026-10-24\ntimezone: europe/stockholm\ngrace_minutes: 15\nlate_per_day: 10\nlate_cap: 25\n"
    policy = CourseFile(write_files(tmp_path, {"course.yaml": text}) / "course.yaml").policy([])
    times = ["24 23:59:59", "25 00:14", "25 00:15", "24 22:15Z", "25 23:59", "26 00:00", "30 12:00"]
    days = [policy.days_late(datetime.fromisoformat(f"2026-10-{time}"), policy.due) for time in times]
    assert days == [0, 0, 1, 1, 1, 2, 6]  # the 25th has 25 hours
    assert list(map(policy.penalty, (0, 2, 6))) == [0, 20, 25]


def test_lateness_is_flagged_rather_than_guessed(out):
    (out / "course.yaml").write_text("written_share: 0\ndue: 2026-03-13\nlate_per_day: 10\n")
    enter(out, "cy", "submitted=2026-03-15T08:00Z")
    assert results_in(out)["cy"]["flags"] == results_in(out)["dee"]["flags"] == ["lateness-unknown"]
    assert grade_of(out, "cy").waiting == ["`timezone` in the course file"]
    enter(out, "cy", "submitted=2026-03-15 08:00")
    assert (grade_of(out, "cy").value, grade_of(out, "cy").waiting) == (8, [])
    enter(out, "cy", "due=2026-03-14")
    assert grade_of(out, "cy").value == 9


def test_two_sheets_made_at_once_lose_nothing(out):
    enter(out, "cy", "experiments=3")
    first = filled_sheet(out, "first", {"cy": {"experiments (max 12)": "7,5"}}, ";")
    second = filled_sheet(out, "second", {"007": {"experiments (max 12)": "4"}, "cy": {"comment": "Bra, två\nrader"}})
    third = filled_sheet(out, "third", {"cy": {"experiments (max 12)": "9", "behaviour (max 8)": "1"}})
    enter(out, sheet=first, by="Lee")
    enter(out, sheet=second)
    with pytest.raises(UserError, match=r"row 3, under 'experiments \(max 12\)': Lee entered '7.5'"):
        enter(out, sheet=third)
    assert [answer.points for who in ("cy", "bo") for answer in grade_of(out, who).written] == [7.5, None, 4, None]
    assert grade_of(out, "cy").comment == "Bra, två\nrader"
    enter(out, sheet=third, overwrite=True)
    assert [answer.points for answer in grade_of(out, "cy").written] == [9, 1]
    with pytest.raises(UserError, match="may hold marks"):
        write_sheet(out, first, None)


def test_overwrite_does_not_bring_back_cells_that_nobody_touched(out):
    enter(out, "cy", "experiments=3")
    sheet = filled_sheet(out, "old", {"dee": {"comment": "Seen."}})
    enter(out, "cy", "experiments=5")
    enter(out, sheet=sheet, overwrite=True)
    assert grade_of(out, "cy").written[0].points == 5


def test_commands_at_the_same_moment_lose_nothing(out):
    entries = [(who, f"{item}=2") for who in ("bo", "cy") for item in ("experiments", "behaviour")]
    running = [subprocess.Popen([*COMMAND, "mark", out, *entry]) for entry in entries]
    assert [process.wait() for process in running] == [0] * 4
    assert [results_in(out)[id]["grade"]["value"] for id in ("007", "cy")] == [11.67, 11.67]


def test_marks_survive_a_regrade_and_changed_work_waits_for_a_word(out):
    enter(out, "cy", "experiments=12", "behaviour=8", "override-state=5", reason="half right")
    write_files(out.parent, {"class/cy/q_learning.py": STARTER})
    result = grade("cartpole", out.parent / "class", out, seed=2)["cy"]
    assert (result["score"], result["flags"]) == (0, ["entries-held"])
    assert "the staff's word on earlier entries" in result["grade"]["waiting"]
    bellmark("mark", out, "cy", "--earlier", "keep")
    assert (grade_of(out, "cy").value, grade_of(out, "cy").waiting) == (20.83, [])
    assert json.loads((out / "marks.json").read_text())["format"] == 1


def test_a_student_with_two_hand_ins_waits_for_a_choice(out):
    (out / "course.yaml").write_text("written_share: 0\n")
    write_files(out.parent, {"class/dee.py": SELECT_ONLY})
    results = grade("cartpole", out.parent / "class", out)
    assert results["dee"]["grade"]["waiting"] == results["dee.py"]["grade"]["waiting"] != []
    grade("cartpole", out.parent / "class", out, "--drop", "dee")
    results = grade("cartpole", out.parent / "class", out)
    assert ("dee" in results, results["dee.py"]["grade"]["waiting"]) == (False, [])


def test_text_never_becomes_a_formula(out):
    enter(out, "dee", "comment=@A1+1")
    bellmark("export", out, "csv", "--out", out / "grades.csv")
    assert [(row["name"], row["comment"]) for row in read_rows(out / "grades.csv")][3] == (f"'{FORMULA}", "'@A1+1")
    write_sheet(out, out / "marks.xlsx", None)
    name = openpyxl.load_workbook(out / "marks.xlsx").active["B4"]
    assert (name.value, name.data_type) == (FORMULA, "s")
    for sheet in (out / "marks.xlsx", filled_sheet(out, "same", {})):
        enter(out, sheet=sheet)
    assert len(Classbook(Folder(out)).log) == 1
