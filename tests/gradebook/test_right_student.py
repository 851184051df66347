"""Who is who, whom an entry belongs to, and what is published to whom."""

import zipfile
from itertools import permutations

import pytest
from downloads import read_rows
from hypothesis import given
from hypothesis import strategies as st
from staff import WORKS, Refusal, hand_in, run

from graders.gradebook import names

# Ann's student number is Bo's Canvas id.
GRADEBOOK = """\
Student,ID,SIS User ID,SIS Login ID,Lab (1)
    Points Possible,,,,100
"Ash, Ann",11,12,ann@example.edu,
"Birch, Bo",12,702,bo@example.edu,
"Cedar, Cy",13,703,cy@example.edu,
"""
PAIR = "canvas_user_id,group\n11,Owls\n12,Owls\n"
WORKSHEET = "Identifier,Full name,Status,Group,Grade,Maximum grade\n"
WAITS = None


def by_ann(*members, work=0, number=900):
    return {f"ashann_11_{number}_lab.zip": hand_in(work, members)}


def grades(course):
    """By first name: the grade, WAITS, or "absent"."""
    found = {}
    for row in course.rows():
        name = row["name"].split(", ")[-1].split()[0] if row["name"] else row["id"]
        found[name] = "absent" if row["needs"] == "a hand-in" else float(row["grade"]) if row["grade"] else WAITS
    return found


def pages(course):
    return {name.split(", ")[-1]: page.read_text() for page, name in course.publish().items()}


@pytest.mark.parametrize("name", ["Ann Ash", "A. Ash"])
@pytest.mark.parametrize("email", ["ann@example.edu", "ann@elsewhere.example"])
def test_a_student_number_is_never_taken_for_a_canvas_id(course, name, email):
    submitter = f"{{':name': {name}, ':sid': '12', ':email': {email}}}"
    listing = f"s1:\n  :submitters: [{submitter}]\n  :created_at: 2026-03-01 10:00\n"
    course.grade({"submission_metadata.yml": listing, "s1/q_learning.py": WORKS[0]}, gradebook=GRADEBOOK)
    assert course.upload(GRADEBOOK) == {"Ash, Ann": 10}
    with pytest.raises(Refusal, match="Use one of those"):
        course.mark("12", "comment=Which of you?")
    course.mark("--sheet", course.write("sheet.csv", "Student number,override-final,reason\n12,55,appeal\n"))
    assert course.upload(GRADEBOOK) == {"Ash, Ann": 55}


@pytest.mark.parametrize("order", list(permutations(["gradebook", "numbers"])))
@pytest.mark.parametrize("heading", ["id", "Student ID"])
def test_a_column_of_ids_is_of_one_kind(course, order, heading):
    tables = {"gradebook": GRADEBOOK, "numbers": f"{heading},group\n12,Owls\n703,Owls\n"}
    course.grade(by_ann(), **{name: tables[name] for name in order})
    assert course.upload(GRADEBOOK, "--absent-zero") == {"Ash, Ann": 10, "Birch, Bo": 0, "Cedar, Cy": 10}
    assert course.rows()[-1]["id"] == {"gradebook": "13", "numbers": "703"}[order[0]]


def test_a_namesake_of_an_unmatched_hand_in_is_not_called_absent(course):
    course.grade({"birchbo_99_900_q_learning.py": WORKS[0]} | by_ann(number=901), gradebook=GRADEBOOK)
    assert course.upload(GRADEBOOK, "--absent-zero") == {"Ash, Ann": 10, "Cedar, Cy": 0}


def test_a_folder_that_fits_two_students_waits(course):
    course.grade({"12/q_learning.py": WORKS[0], "13/q_learning.py": WORKS[0]}, gradebook=GRADEBOOK)
    assert course.upload(GRADEBOOK, "--absent-zero", "--incomplete") == {"Cedar, Cy": 10}
    course.mark("12 (hand-in)", "--members", "Ann Ash")
    assert grades(course) == {"Ann": 10, "Bo": "absent", "Cy": 10}


@pytest.mark.parametrize("pair", [("Team 1-11", "Team 11-1"), ("1.1", "11"), ("A+", "A-"), ("Lab 1 2", "Lab 12")])
def test_groups_with_different_names_stay_apart(course, pair):
    rows = f"Participant 1,Ann Ash,,{pair[0]},,100\nParticipant 2,Bo Birch,,{pair[1]},,100\n"
    course.grade({f"{pair[0]}_2_assignsubmission_file/q_learning.py": WORKS[0]}, worksheet=WORKSHEET + rows)
    assert grades(course)["Ann"] == 10
    assert grades(course)["Bo"] in ("absent", WAITS)


@pytest.mark.parametrize("group", ["None", "N/A", "#N/A", "-", "–", "?", "no group", "NULL", "TBD", "Keine Gruppe"])
def test_a_placeholder_is_no_group(course, group):
    course.grade(by_ann(), gradebook=GRADEBOOK, groups=PAIR.replace("Owls", group))
    assert grades(course) == {"Ann": 10, "Bo": "absent", "Cy": "absent"}


@given(st.lists(st.text("abcåé", min_size=2, max_size=6), min_size=2, max_size=4), st.data())
def test_a_name_agrees_in_any_order_and_not_with_another(parts, data):
    shuffled = data.draw(st.permutations(parts))
    assert names.agree(" ".join(parts), ", ".join(shuffled).upper())
    assert not names.agree(" ".join([*parts, "Xx"]), " ".join([*parts, "Yy"]))


@pytest.mark.parametrize(
    ("partner", "expected"),
    [
        ("702=Bo Birch", [10, 10, "absent"]),
        ("702=BIRCH, Bo", [10, 10, "absent"]),
        ("Birch Bo", [10, 10, "absent"]),
        ("12=Bo", [10, 10, "absent"]),
        ("703=Bo Birch", [WAITS, WAITS, WAITS]),
        ("703=Zed Zelkova", [WAITS, "absent", WAITS]),
        ("720=Bo Birch", [WAITS, WAITS, "absent"]),
        ("13", [WAITS, "absent", WAITS]),
    ],
)
def test_a_named_member_must_fit_the_roster(course, partner, expected):
    course.grade(by_ann("ann@example.edu", partner), gradebook=GRADEBOOK)
    assert [grades(course)[name] for name in ("Ann", "Bo", "Cy")] == expected


def test_a_large_group_needs_the_staffs_word(course):
    roster = "id,group\n" + "".join(f"s{n},Monday\n" for n in range(6))
    course.grade({"s0/q_learning.py": WORKS[0], "other/q_learning.py": WORKS[1]}, roster=roster)
    assert [grades(course)[f"s{n}"] for n in range(6)] == [WAITS] * 6
    course.mark("--members", "all")
    assert [grades(course)[f"s{n}"] for n in range(6)] == [10] * 6
    course.mark("s0", "--members", "s0, s1")
    assert [grades(course)[f"s{n}"] for n in range(3)] == [10, 10, "absent"]
    course.mark("s0", "--members", "-")
    assert grades(course)["s1"] is WAITS


def test_a_lab_group_goes_before_a_tutorial_group(course):
    tutorials = "id,group\n" + "".join(f"s{n},Monday\n" for n in range(6))
    work = {"s0/q_learning.py": WORKS[0], "s2/q_learning.py": WORKS[1]}
    course.grade(work, tutorials=tutorials, labs="id,group\ns0,Owls\ns1,Owls\n")
    assert [grades(course)[f"s{n}"] for n in range(4)] == [10, 10, WAITS, WAITS]


@pytest.mark.parametrize("folder", ["Ann Ash_1", "Owls_9"])
def test_a_member_who_has_not_submitted_needs_the_staffs_word(course, folder):
    rows = "Participant 1,Ann Ash,Submitted,Owls,,100\nParticipant 2,Bo Birch,No submission,Owls,,100\n"
    course.grade({f"{folder}_assignsubmission_file/q_learning.py": WORKS[0]}, worksheet=WORKSHEET + rows)
    assert grades(course) == {"Ann": WAITS, "Bo": WAITS}
    course.mark("Ann Ash", "--members", "all")
    assert grades(course) == {"Ann": 10, "Bo": 10}


def test_rosters_accumulate_and_can_be_corrected_or_forgotten(course):
    course.grade(by_ann(), gradebook=GRADEBOOK, groups=PAIR)
    course.grade(by_ann(), gradebook=GRADEBOOK)
    assert grades(course) == {"Ann": 10, "Bo": 10, "Cy": "absent"}
    assert "No longer listed (1)" in course.grade(by_ann(), groups=PAIR.replace("12", "13"))
    assert grades(course) == {"Ann": 10, "Bo": "absent", "Cy": 10}
    assert "Owls (groups.csv) and in Bats (newer.csv)" in course.grade(by_ann(), newer=PAIR.replace("Owls", "Bats"))
    assert grades(course) == {"Ann": WAITS, "Bo": WAITS, "Cy": WAITS}
    course.grade(by_ann(), "--forget-roster", "groups.csv")
    assert grades(course) == {"Ann": 10, "Bo": 10, "Cy": "absent"}
    with pytest.raises(Refusal, match="There is no roster"):
        course.grade(by_ann(), "--forget-roster", "groups.csv")


def test_a_row_whose_name_is_anothers_joins_no_group(course):
    course.grade(by_ann(), gradebook=GRADEBOOK, groups="sid,name,group\n12,Ann Ash,Owls\n703,Bo Birch,Owls\n")
    assert grades(course) == {"Ann": WAITS, "Bo": WAITS, "Cy": WAITS}


@pytest.mark.parametrize(("choice", "grade"), [("keep", 0), ("discard", 10)])
@pytest.mark.parametrize("is_joining", [True, False])
def test_when_a_group_changes_grades_wait_and_a_comment_stays(course, is_joining, choice, grade):
    before, after = ("Bats", "Owls") if is_joining else ("Owls", "Bats")
    course.grade(by_ann(), gradebook=GRADEBOOK, groups=PAIR.replace("12,Owls", f"12,{before}"))
    course.mark("bo@example.edu", "override-final=0", "comment=In hospital")
    course.grade(by_ann(), groups=PAIR.replace("12,Owls", f"12,{after}"))
    assert grades(course) == {"Ann": WAITS, "Bo": WAITS, "Cy": "absent"}
    course.mark("Ann Ash", "--earlier", choice)
    assert grades(course)["Ann"] == grade
    assert [name for name, text in pages(course).items() if "In hospital" in text] == ["Bo"]


def test_a_grade_for_an_absentee_waits_once_they_hand_in(course):
    course.grade(by_ann(), gradebook=GRADEBOOK)
    course.mark("Bo Birch", "override-final=0")
    course.grade({"birchbo_12_901_q_learning.py": WORKS[0]})
    assert grades(course)["Bo"] is WAITS


@pytest.mark.parametrize(("before", "after"), [(10, 100), (100, 10)])
def test_a_final_grade_waits_when_the_scale_changes(course, before, after):
    course.rules(scale=before)
    course.grade(by_ann(), gradebook=GRADEBOOK)
    course.mark("Ann Ash", "override-final=9.5")
    course.rules(scale=after)
    assert grades(course)["Ann"] is WAITS
    with pytest.raises(Refusal, match="Enter it again"):
        course.mark("Ann Ash", "--earlier", "keep")
    course.mark("Ann Ash", "override-final=9")
    assert grades(course)["Ann"] == 9


@pytest.mark.parametrize("change", ["group", "work", "scale"])
def test_a_sheet_is_for_the_class_as_it_was(course, change):
    course.grade(by_ann(), gradebook=GRADEBOOK)
    course.mark("Ann Ash", "override-final=7")
    course.mark("--new-sheet", course.folder / "sheet.csv")
    course.rules(scale=10 if change == "scale" else 100)
    course.grade(by_ann(work=int(change == "work"), number=901), **({"groups": PAIR} if change == "group" else {}))
    with pytest.raises(Refusal, match="sheet was made"):
        course.mark("--sheet", course.folder / "sheet.csv", "--overwrite")


@pytest.mark.parametrize(
    ("older", "newer", "is_seen"),
    [
        ("ashann_11_900_q_learning.py", "ashann_LATE_11_901_q_learning-1.py", False),
        (
            "Lab_ann_attempt_2026-03-01-10-00-00_q_learning.py",
            "Lab_ann_attempt_2026-03-02-10-00-00_q_learning.py",
            False,
        ),
        (
            zipfile.ZipInfo("Ann Ash_1_assignsubmission_file/q_learning.py", (2026, 3, 1, 0, 0, 0)),
            zipfile.ZipInfo("Ann Ash_1_assignsubmission_file/q_learning.py", (2026, 3, 2, 0, 0, 0)),
            False,
        ),
        ("q_learning.py", "q_learning.py", True),
    ],
    ids=["canvas", "blackboard", "moodle", "plain"],
)
def test_an_older_download_never_replaces_a_newer_hand_in(course, older, newer, is_seen):
    if is_seen:
        course.grade({older: WORKS[0]})
    course.grade({newer: WORKS[1]})
    assert "Older than what the class has" in course.grade({older: WORKS[0]})
    assert "WORK-1" in next(iter(course.publish())).read_text()
    course.grade({older: WORKS[0]}, "--take-older")
    assert "WORK-0" in next(iter(course.publish())).read_text()


@pytest.mark.parametrize("wrong", ["703=Bo Birch", "703"])
@pytest.mark.parametrize("round", [1, 2])
@pytest.mark.parametrize("has_own", [True, False])
def test_a_wrong_id_for_a_partner_shows_that_student_nothing(course, wrong, round, has_own):
    own = {"cedarcy_13_800_q_learning.py": WORKS[2]} if has_own else {}
    course.grade(by_ann("12=Ann Ash", "702=Bo Birch") | own, gradebook=GRADEBOOK)
    course.mark("ashann_11", "comment=Well done, both")
    before = course.publish()
    course.grade(by_ann("12=Ann Ash", wrong, work=1, number=901), "--round", round)
    assert course.publish() == before
    assert not any(words in pages(course)["Cy"] for words in ("WORK-0", "WORK-1", "Well done"))
    assert has_own or "not ready yet" in pages(course)["Cy"]
    course.mark("Ann Ash" if round == 1 else "ashann_11 (round 2)", "--members", "ann@example.edu,702")
    assert all(words in pages(course)["Bo"] for words in ("WORK-1", "Well done"))
    assert grades(course) == {"Ann": 10, "Bo": 10, "Cy": 10 if has_own else "absent"}


def test_an_address_does_not_follow_an_id_to_another_person(course):
    work = {"a/q_learning.py": WORKS[0], "b/q_learning.py": WORKS[1]}
    course.grade(work, roster="id,name\na,Ann Ash\nb,Bo Birch\n")
    before = course.publish()
    course.grade(work, roster="id,name\na,Cy Cedar\nb,Bo Birch\n")
    assert {name: before.get(page) for page, name in course.publish().items()} == {
        "Cy Cedar": None,
        "Bo Birch": "Bo Birch",
    }


def test_the_url_is_remembered_and_what_is_out_of_date_says_so(course):
    course.grade(by_ann(), gradebook=GRADEBOOK)
    course.publish("--url", "https://example.edu/lab/")
    run("similar", course.out)
    assert "out of date" not in course.grade(by_ann())
    printed = course.grade(by_ann(work=1, number=901))
    for text in (printed, (course.out / "index.html").read_text()):
        assert "site is out of date" in text
        assert "similarity page is out of date" in text
    assert "Out of date" in (course.out / "similarity.html").read_text()
    course.publish()
    run("similar", course.out)
    assert "out of date" not in course.mark() + (course.out / "similarity.html").read_text()
    assert "site is out of date" in course.mark("Ann Ash", "comment=Good")
    assert all(row["address"].startswith("https://example.edu/lab/") for row in read_rows(course.out / "addresses.csv"))


def test_a_personal_deadline_needs_no_deadline_of_the_course(course):
    course.grade(by_ann(), gradebook=GRADEBOOK)
    course.mark("Ann Ash", "due=2026-03-10", "submitted=2026-03-12 09:00")
    assert course.rows()[-1]["days late"] == "2"
    course.rules(due="2026-03-08", late_per_day=10)
    course.grade(by_ann(number=901) | {"birchbo_LATE_12_902_q_learning.py": WORKS[0]}, "--round", 2)
    course.mark("Bo Birch", "due=2026-03-20")
    assert course.rows()[-1]["needs"] == "the time of hand-in in round 2"
    course.mark("Ann Ash", "submitted=2026-03-21 09:00")
    course.mark("Bo Birch", "submitted=2026-03-21 09:00")
    assert [(row["grade"], row["needs"]) for row in course.rows()[-2:]] == [
        ("", "`due` for round 2 in the course file"),
        ("9", ""),
    ]
