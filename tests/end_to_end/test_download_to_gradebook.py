"""The walk-throughs of docs/assistants.md, run as they are written, and what they leave behind."""

import json
import re
import shlex
import shutil
import zipfile
from xml.etree import ElementTree

import openpyxl
import pytest
from downloads import CANVAS_GRADEBOOK, PDF, REFERENCE, STARTER, canvas_week, moodle_week, read_rows, zipped
from support import ROOT, bellmark, results_in

from graders.config.lab import find_lab, read_yaml


def walk_through(heading, folder):
    section = (ROOT / "docs/assistants.md").read_text().split(f"## {heading}\n")[1].split("\n## ")[0]
    for language, block in re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL):
        if language == "yaml":
            (folder / "lab6/course.yaml").write_text(block)
        for line in block.splitlines() if language == "sh" else []:
            with (folder / "printed").open("a") as printed:
                printed.write(bellmark(*shlex.split(line)[1:], cwd=folder))
            if "--new-sheet" in line:
                give_15_points(folder / "marks.xlsx")


def give_15_points(file):
    book = openpyxl.load_workbook(file)
    for _, _, automatic, experiments, comment, behaviour, *_ in book.active.iter_rows(min_row=2):
        if automatic.value is not None:
            experiments.value, comment.value, behaviour.value = 9, "Try <b>more</b> seeds.", 6
    book.save(file)


@pytest.fixture(scope="module")
def canvas(once):
    return once("canvas-week", lambda folder: (canvas_week(folder), walk_through("A week with Canvas", folder)))


@pytest.fixture(scope="module")
def moodle(once):
    return once("moodle-week", lambda folder: (moodle_week(folder), walk_through("A week with Moodle", folder)))


def pages_of(week):
    rows = read_rows(week / "lab6/addresses.csv")
    return {row["id"]: week / "site" / row["address"].rpartition("/")[2] for row in rows}


def test_a_messy_canvas_zip_becomes_a_filled_gradebook(canvas):
    scores = {id: result["score"] for id, result in results_in(canvas / "lab6").items()}
    assert list(scores.values()) == [100, 75, 0, 10, 10, 0]
    rows = read_rows(canvas / "filled.csv")
    assert list(rows[0]) == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 6 (502)"]
    # Of 120 points, scaled to 20: 116.5; 90, two days late; 15; 25; 25; 15.
    assert [row["Lab 6 (502)"] for row in rows] == ["20.00", "19.42", "12.00", "2.50", "4.17", "4.17", "2.50"]
    assert [row["ID"] for row in rows] == ["", "1001", "1002", "1003", "1004", "1005", "1007"]
    assert (canvas / "gradebook.csv").read_text() == CANVAS_GRADEBOOK


def test_the_assistant_is_told_who_needs_attention(canvas):
    printed, stored = (canvas / "printed").read_text(), json.loads((canvas / "lab6/results.json").read_text())
    assert stored["absent"] == [{"id": "1006", "name": "Fir, Fay", "email": "fay@example.edu"}]
    for words in ("1006  Fir, Fay", "ambiguous-file", "dogwooddev_1004: 0 → 10", "Fir, Fay: needs a hand-in"):
        assert words in printed


def test_moodle_teams_get_their_own_grade_whatever_their_id(moodle):
    # Red is within the grace, Green has an extension, and Blue is a day late.
    assert [row["Grade"] for row in read_rows(moodle / "filled.csv")] == ["47.92", "47.92", "10.42", "9.38", ""]
    assert [{**row, "Grade": ""} for row in read_rows(moodle / "filled.csv")] == read_rows(moodle / "worksheet.csv")
    with zipfile.ZipFile(moodle / "feedback.zip") as archive:
        pages = {name.split("_")[1]: archive.read(name).decode() for name in archive.namelist()}
        assert archive.namelist()[0] == "Ada Alder_11_assignsubmission_file/feedback.html"
    assert {id: re.search(r"Final grade: (\S+)", page)[1] for id, page in pages.items()} == {
        "11": "95.83",
        "12": "95.83",
        "13": "20.83",
        "14": "18.75",
    }


@pytest.mark.parametrize("name", ["canvas", "moodle"])
def test_the_site_holds_nothing_private(request, name):
    week = request.getfixturevalue(name)
    people, pages = read_rows(week / "lab6/addresses.csv"), pages_of(week)
    results = results_in(week / "lab6").values()
    secrets = [
        (week / "lab6/.seed").read_text()[2:],
        "--only ID",
        *(flag["evidence"] for result in results for flag in result["flag_evidence"] if flag["id"] != "refused"),
        *(answer[:60] for answer in read_yaml(find_lab("cartpole").folder / "answers.yaml", dict[str, str]).values()),
        *(line.strip() for line in REFERENCE.splitlines() if line not in STARTER and len(line.strip()) > 25),
        *(result["id"] for result in results),
    ]
    assert {file.name for file in (week / "site").iterdir()} == {"index.html", ".bellmark-site"} | {
        page.name for page in pages.values()
    }
    for file in (week / "site").iterdir():
        text = file.read_text().replace("&#39;", "'").replace("&lt;", "<").replace("&gt;", ">")
        others = [one for one in people if pages[one["id"]] != file]
        theirs = [fact for one in others for fact in (one["name"], one["email"], pages[one["id"]].stem)]
        assert [secret for secret in (*secrets, *theirs) if secret in text] == []
        assert ("Clear curves." in text) == (file == pages.get("1001"))


def test_a_student_reads_the_grade_and_how_it_came_about(canvas, visit):
    page = visit(pages_of(canvas)["1002"], viewport={"width": 360, "height": 740})
    assert page.inner_text("#score") == "60 / 100"
    for words in ("75 / 100", "9 / 12", "Try <b>more</b> seeds.", "2 days late", "−20%"):
        assert words in page.inner_text("#grade")
    assert page.get_by_role("img", name="Learning curve").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("link", name="How the class did").click()
    assert "too small" in page.inner_text("main")
    assert "No submission was found" in visit(pages_of(canvas)["1006"]).inner_text("main")


def test_the_staff_page_has_the_report_the_source_and_the_model_answers(canvas, visit):
    page = visit(canvas / "lab6/index.html")
    assert "Fir, Fay" in page.inner_text("#absent")
    page.get_by_role("link", name="60", exact=True).click()
    report = page.get_by_role("link", name="report.pdf").get_attribute("href")
    assert (canvas / "lab6/staff" / report).read_bytes() == PDF
    assert "q[state][action] += alpha * target" in page.inner_text("#source")
    assert "At least three designs" in page.inner_text("#answers")


def test_addresses_stay_and_a_page_says_when_marks_are_missing(canvas, tmp_path):
    week = shutil.copytree(canvas, tmp_path / "week")
    before = pages_of(week)
    bellmark("mark", "lab6", "1001", "behaviour=-", cwd=week)
    assert "1 of the pages say" in bellmark("publish", "lab6", "--out", "site", cwd=week)
    assert pages_of(week) == before
    assert all(re.fullmatch("[0-9a-f]{32}", page.stem) for page in before.values())
    assert "still to be marked" in before["1001"].read_text()
    assert "Final grade" not in before["1001"].read_text()
    for site, words in ((".", "for staff only"), ("lab6", "for staff only"), ("lab6/staff", "not empty")):
        assert words in bellmark("publish", "lab6", "--out", site, cwd=week, status=2)


def test_another_class_cannot_replace_a_site(canvas, moodle):
    assert "another class" in bellmark("publish", moodle / "lab6", "--out", canvas / "site", status=2)


def test_a_gradebook_keeps_its_own_separator_decimal_mark_and_excuses(canvas, tmp_path):
    text = (
        "Student;ID;Lab 6 (7);Lab 60 (8)\r\n    Points Possible;;10,00;5,00\r\n"
        "=Ada();1001;1,00;\r\nBjörn;1002;EX;2,00\r\nFay;1006;;\r\n"
    )
    (tmp_path / "in.csv").write_bytes(text.encode("utf-8-sig"))
    command = ("export", canvas / "lab6", "canvas", "--gradebook", tmp_path / "in.csv", "--out", tmp_path / "out.csv")
    assert "'Lab 6 (7)', 'Lab 60 (8)'" in bellmark(*command, status=2)
    printed = bellmark(*command, "--column", "lab 6", "--absent-zero")
    expected = "Student;ID;Lab 6 (7)\r\n    Points Possible;;10,00\r\n'=Ada();1001;9,71\r\nFay;1006;0,00\r\n"
    assert (tmp_path / "out.csv").read_bytes() == expected.encode("utf-8-sig")
    assert "'1,00' → 9,71" in printed
    assert "not found in" in printed
    assert "cedarcleo_1003" in printed


def test_a_translated_worksheet_is_filled(moodle, tmp_path):
    (tmp_path / "in.csv").write_text(
        "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Zuletzt geändert\n"
        'Teilnehmer/in11,Ada Alder,Abgegeben,Team Red,,"10,00",-\n'
    )
    options = ("--gradebook", tmp_path / "in.csv", "--column", "Bewertung", "--out", tmp_path / "out.csv")
    bellmark("export", moodle / "lab6", "moodle", *options)
    assert read_rows(tmp_path / "out.csv")[0]["Bewertung"] == "9,58"


def test_plain_csv_has_a_row_for_every_member_and_absentee(moodle, tmp_path):
    bellmark("export", moodle / "lab6", "csv", "--out", tmp_path / "out.csv")
    rows = {row["name"]: (row["grade"], row["needs"]) for row in read_rows(tmp_path / "out.csv")}
    assert rows["Ada Alder"] == rows["Björn Birch"] == ("95.83", "")
    assert (len(rows), rows["Eli Elm"]) == (5, ("", "a hand-in"))


def test_junit_has_a_case_for_every_check(canvas, tmp_path):
    bellmark("export", canvas / "lab6", "junit", "--out", tmp_path / "out.xml")
    suite = ElementTree.parse(tmp_path / "out.xml").find("testsuite[@name='birchbjörn_1002']")
    assert (suite.get("tests"), len(suite), suite.get("failures")) == ("6", 6, "1")
    assert "never subtracted" in suite.find("testcase[@name='update']/failure").text


def test_an_appeal_repeats_a_graded_run_and_shows_it(canvas, visit):
    printed = bellmark("rerun", canvas / "lab6", "bjorn@example.edu", "--run", 3)
    assert "Run 3 of 32 in learning" in printed
    assert "as when it was graded" in printed
    page = visit(next((canvas / "lab6/reruns").iterdir()))
    page.get_by_role("button", name="One step forward").click()
    assert page.inner_text(".replay output").startswith("Step 1 ")
    assert "textbook's update" in page.inner_text("main")
    here = page.url
    page.get_by_role("link", name="Staff page").click()
    page.get_by_role("link", name="Run 3 of learning").click()
    assert page.url == here


def test_a_roster_that_comes_late_moves_no_mark_or_address(tmp_path):
    canvas_week(tmp_path)
    zipped({"alderada_1001_7_q_learning.py": STARTER}, tmp_path / "submissions.zip")
    grading = ("grade", "cartpole", "submissions.zip", "--out", "lab6")
    for command in (
        grading,
        ("mark", "lab6", "1001", "experiments=12", "behaviour=0"),
        ("publish", "lab6", "--out", "site"),
    ):
        bellmark(*command, cwd=tmp_path)
    before = pages_of(tmp_path)["alderada_1001"]
    bellmark(*grading, "--roster", "gradebook.csv", cwd=tmp_path)
    bellmark("publish", "lab6", "--out", "site", cwd=tmp_path)
    assert pages_of(tmp_path)["1001"] == before
    assert "Final grade: 10 / 100" in before.read_text()
