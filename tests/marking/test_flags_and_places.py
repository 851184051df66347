"""What a marker settles on the screen, and where the keys lead."""

import pytest
from gradebook.staff import WORKS
from serving import ROSTER, canvas_files


def where(marker):
    return marker.screen["student"]["title"].split()[0], marker.screen["place"]["question"]


def flags(marker):
    return {flag["id"] for flag in marker.screen["flags"]}


@pytest.mark.parametrize("is_by_student", [False, True])
def test_next_unmarked_visits_each_open_answer_once(course, marker, is_by_student):
    course.mark("1002", "experiments=5")
    kim = marker(is_by_student=is_by_student)
    visited = []
    while not kim.screen["remark"].startswith("Everything"):
        visited.append(where(kim))
        assert len(visited) <= 5
        kim.tick()
        kim.visit("unmarked")
    by_question = [("Ada", "experiments"), ("Chen", "experiments")]
    by_question += [(name, "behaviour") for name in ("Ada", "Björn", "Chen")]
    assert visited == (sorted(by_question, key=lambda one: one[0]) if is_by_student else by_question)
    assert kim.screen["waiting"] == 0


def test_an_extension_an_override_and_a_grade_for_someone_absent(empty_course, marker):
    course = empty_course
    course.rules(due="2026-03-13 23:59", late_per_day=10)
    course.grade(canvas_files(), roster=f"{ROSTER}Dara Absent,1004\n")
    kim = marker()
    assert kim.screen["question"] is None
    assert kim.enter("submitted", "2026-03-15 09:00")["grade"]["value"] == 8
    kim.enter("due", "15 March 2026")
    kim.enter("override-update", "20", reason="a typo")
    kim.open("Dara Absent")
    kim.enter("override-final", "55", reason="oral exam")
    grades = {row["name"]: row["grade"] for row in course.rows()}
    assert (grades["Ada Lovelace"], grades["Dara Absent"]) == ("30", "55")


def test_naming_the_members_holds_the_marks_until_they_are_kept(empty_course, marker):
    empty_course.grade(canvas_files(), roster=f"{ROSTER}Dara Absent,1004\n")
    kim = marker()
    kim.tick("designs")
    kim.does("members", text="1001, Dara Absent")
    assert "entries-held" in flags(kim)
    kim.does("earlier", text="keep")
    marked = [row["name"] for row in empty_course.rows() if row["written experiments"] == "3"]
    assert marked == ["Ada Lovelace", "Dara Absent"]


def test_one_of_two_hand_ins_is_set_aside(course, marker):
    course.grade({"1001/q_learning.py": WORKS[2], "1002/q_learning.py": WORKS[1]}, name="mailed.zip")
    kim = marker()
    kim.open("lovelace_1001")
    assert "two-hand-ins" in flags(kim)
    kim.does("set-aside", text="")
    assert (where(kim)[0], flags(kim)) == ("Ada", set())
    course.grade(canvas_files())
    assert "two-hand-ins" not in course.rows()[0]["flags"]


@pytest.mark.long
def test_choosing_the_file_grades_it(empty_course, marker):
    empty_course.grade(canvas_files({"q_learning-1.py": WORKS[1]}), roster=ROSTER)
    kim = marker()
    assert "ambiguous-file" in flags(kim)
    download = empty_course.folder / "submissions.zip"
    moved = download.rename(download.with_name("moved.zip"))
    assert "has moved" in kim.send("file", text="q_learning-1.py")[1]["message"]
    moved.rename(download)
    for path, work in (("q_learning-1.py", "WORK-1"), ("q_learning.py", "WORK-0")):
        kim.does("file", text=path)
        assert work in kim.get(kim.screen["documents"][0]["address"]).text
    assert not any(row["flags"] for row in empty_course.rows())
