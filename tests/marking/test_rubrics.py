"""Marks by rubric, and how they get on with `mark`, sheets, the course file and the students' pages."""

import csv
import random
import shutil

import pytest
from gradebook.staff import WORKS, Refusal, run
from serving import ROSTER, canvas_files
from support import ROOT

from graders.config.lab import built_in_labs, find_lab
from graders.gradebook.grades import Classbook
from graders.gradebook.ledger import Folder
from graders.gradebook.marks import read_marks

DEDUCTIONS = "{experiments: {rubric: [{id: thin, points: -5, text: Thin}, {id: late, points: -9, text: Bare}]}}"


def written(course):
    return [row["written experiments"] for row in course.rows()]


def answer_of(course, student="1001"):
    return Classbook(Folder(course.out)).find(student).grade.written[0]


def regrade_with(course, questions):
    course.rules(written_share=20, questions=questions)
    course.grade(canvas_files())


@pytest.mark.parametrize("lab", built_in_labs())
def test_each_built_in_question_has_a_rubric_that_comes_to_its_points(lab):
    for question in find_lab(lab).settings.questions:
        assert sum(item.points for item in question.rubric) == question.points


def test_changing_an_item_updates_everyone_who_has_it_and_students_read_their_items(course, marker):
    kim = marker()
    kim.tick("designs", "bins")
    kim.visit("unmarked")
    kim.enter("experiments", "4", ticks=["designs"])
    kim.visit("unmarked")
    kim.tick("curves")
    assert kim.edit("designs", points="1,5", text="Has <b>three</b> designs")[0] == 200
    assert written(course) == ["3.5", "2.5", "3"]
    pages = {name: file.read_text() for file, name in course.publish().items()}
    assert "Has &lt;b&gt;three&lt;/b&gt; designs" in pages["Ada Lovelace"]
    assert "three&lt;/b&gt;" not in pages["Chen Whitfield"]
    assert "with today's rubric, 3.5" in course.mark("1001")


def test_removing_an_item_unmarks_those_who_had_no_other(course, marker):
    kim = marker()
    kim.tick("designs", "bins")
    kim.visit("next")
    kim.tick("designs")
    kim.visit("next")
    kim.tick()
    kim.edit("designs", is_removal=True)
    assert written(course) == ["2", "", "0"]


def test_deductions_count_down_stop_at_zero_and_are_not_turned_round(course, marker):
    regrade_with(course, DEDUCTIONS)
    kim = marker()
    kim.tick("thin", "late")
    kim.visit("next")
    kim.tick()
    kim.does("item", points="1", text="A bonus")
    kim.visit("next")
    kim.tick("thin", kim.item("A bonus")["id"])
    assert written(course) == ["0", "12", "8"]
    assert [line.points for line in answer_of(course).rubric] == [12, -5, -9, 2]
    status, reply = kim.edit("thin", points="5")
    assert status == 422
    assert "turn it round" in reply["message"]


@pytest.mark.parametrize("rubric", ["{id: other, points: 3, text: A}", "{id: designs, points: -3, text: A}"])
def test_a_mark_waits_when_the_course_file_takes_its_rubric_away(course, marker, rubric):
    kim = marker()
    kim.tick("designs")
    regrade_with(course, f"{{experiments: {{rubric: [{rubric}]}}}}")
    assert "earlier entries" in course.rows()[0]["needs"]
    kim.visit()
    kim.does("earlier", text="keep")
    assert (answer_of(course).points, answer_of(course).rubric) == (3, [])


def test_the_later_change_to_an_item_wins(course, marker):
    kim = marker()
    kim.tick("designs")
    kim.edit("designs", points="5")
    course.grade(canvas_files())
    assert written(course)[0] == "5"
    regrade_with(course, "{experiments: {rubric: [{id: designs, points: 7, text: Designs}]}}")
    assert written(course)[0] == "7"


def test_an_untouched_sheet_does_not_undo_a_change_to_an_item(course, marker):
    kim = marker()
    kim.tick("designs")
    kim.visit("next")
    kim.tick("designs")
    sheet = course.folder / "marks.csv"
    run("mark", course.out, "--new-sheet", sheet)
    kim.edit("designs", points="5")
    rows = list(csv.reader(sheet.read_text(encoding="utf-8-sig").splitlines()))
    rows[2][3] = "11"
    with sheet.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows(rows)
    course.mark("--sheet", sheet)
    assert written(course) == ["5", "11", ""]
    assert answer_of(course).rubric
    assert not answer_of(course, "1002").rubric


def test_a_mark_by_rubric_belongs_to_the_work_that_it_was_given_for(course, marker):
    kim = marker()
    kim.tick("designs")
    course.grade({"lovelace_1001_99999_q_learning.py": WORKS[2]}, name="later.zip")
    status, reply = kim.try_to_enter("experiments", ticks=["bins"])
    assert (status, reply["version"]) == (409, None)
    assert written(course)[0] == ""
    course.mark("1001", "--earlier", "keep")
    assert [line.text for line in answer_of(course).rubric] == ["Compares at least three designs"]


@pytest.mark.parametrize(
    ("item", "text", "cause"),
    [
        ("experiments", "13", "between 0 and 12"),
        ("experiments", "nan", "not a number"),
        ("override-select", "5", "needs a reason"),
        ("due", "03/04/2026", "day or the month"),
        ("comment", "x" * 20_001, "at most"),
    ],
    ids=lambda value: value[:12],
)
def test_what_mark_refuses_is_refused(course, marker, item, text, cause):
    status, reply = marker().try_to_enter(item, text)
    assert status == 422
    assert cause in reply["message"]
    with pytest.raises(Refusal, match=cause):
        run("mark", course.out, "1001", f"{item}={text}")
    assert not read_marks(Folder(course.out))


def test_a_class_from_0_1_0_opens_whole_and_takes_a_rubric(tmp_path, marker):
    shutil.copytree(ROOT / "tests/gradebook/stored_by_0_1_0/class", tmp_path / "out")
    folder = Folder(tmp_path / "out")
    before = Classbook(folder)
    kim = marker()
    kim.does("item", points="-2", text="No curves")
    assert [one["grade"] for one in kim.does("class")["students"]] == [
        None if record.grade.waiting else record.grade.value for record in before.records
    ]
    kim.tick(kim.item("No curves")["id"])
    assert kim.screen["fields"][kim.screen["place"]["question"]]["text"] == f"{kim.screen['question']['most'] - 2:g}"
    assert read_marks(folder)[: len(before.log)] == before.log


@pytest.mark.parametrize("seed", range(3))
def test_servers_that_follow_the_log_agree_with_a_fresh_reading(empty_course, marker, seed):
    course = empty_course
    course.grade(canvas_files(), roster=f"{ROSTER}Dara Absent,1004\n")
    chance = random.Random(seed)
    markers = [marker("Kim"), marker("Lee")]
    for _ in range(40):
        one = chance.choice(markers)
        one.open(
            chance.choice(one.does("class")["students"])["id"], question=chance.choice(["experiments", "behaviour"])
        )
        question = one.screen["question"]
        ids = [item["id"] for item in question["items"]]
        points = str(chance.randint(-3, 8))
        match chance.randrange(10):
            case 0:
                one.send("item", points=points, text=f"Item {chance.random()}")
            case 1:
                one.edit(chance.choice(ids), points=points, is_removal=chance.random() < 0.3)
            case 2:
                one.send("members", text=chance.choice(["-", "1001, 1004", "1002", "1003,1004"]))
            case 3:
                one.send("earlier", text=chance.choice(["keep", "discard"]))
            case 4:
                one.try_to_enter(chance.choice(["comment", "override-final"]), points, reason="agreed")
            case _:
                text = chance.choice(["", "", points])
                one.try_to_enter(question["id"], text, ticks=chance.sample(ids, chance.randint(0, 2)))
        fresh = marker(**one.screen["place"])
        for other in markers:
            assert other.does("class") == fresh.does("class")
        assert one.visit() | {"documents": []} == fresh.screen | {"documents": []}  # whose passes differ
        for answer in fresh.screen["grade"]["written"]:
            if "rubric" in answer:
                assert sum(line["points"] for line in answer["rubric"]) == pytest.approx(answer["points"])
