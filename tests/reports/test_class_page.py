"""The class page's table, for a class of made-up results."""

import pytest
from browsing import in_both_browsers

from graders.engine.feedback import added_up
from reports.model import Answer, CheckResult, ClassResult, Finding, Flag, Grade, Member
from reports.pages import class_page, page_path, render

PEOPLE = {
    "s0": [Member("1001", "Öberg, Björn", "bo@example.edu")],
    "s1": [Member("1002", "Slater, Mark", "ms@example.edu")],
    "s2": [Member("1003", "Łukasz O’Neill"), Member("1004", "Søren Ærø", "partner@example.edu")],
    "s3": [Member("1005", "王小明")],
}


def submission(number):
    id = f"s{number}"
    members = PEOPLE.get(id, [Member(f"2{number:03}", f"Student {number}")])
    mistake = [Finding("", "update.wrong-sign", "A sign is wrong", "Why.")] * (number % 2)
    checks = [
        CheckResult(f"check-{n}", "A check", "partial", number * 7 % 5, 5, "", "", [], mistake, []) for n in range(20)
    ]
    result = added_up(id, checks, flags=[Flag("late", "Late.")] * (number % 10 == 4))
    unmarked = Answer("why", "Why?", None, 5, "")
    grades = {5: Grade(0, 100, ["the time of hand-in"]), 6: Grade(0, 100, ["a mark for why"], written=[unmarked])}
    result.grade = grades.get(number, Grade(result.score, 100, []))
    result.name = members[0].name
    result.members = members
    result.page = page_path(id)
    return result


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    results = ClassResult(1, "lab", "A lab", "none", list(map(submission, range(320))))
    (folder / "index.html").write_text(class_page(results), encoding="utf-8")
    (folder / "staff").mkdir()
    navigation = '<meta charset="utf-8"><a href="../index.html">Class</a><p id="neighbours">As in the class</p>'
    navigation += f"<script>{render('neighbours.js')}</script>"
    for result in results.submissions:
        (folder / f"staff/{result.id}.html").write_text(f"<h1>{result.id}</h1>{navigation}", encoding="utf-8")
    return folder / "index.html"


def ids_shown(page):
    return page.evaluate("[...document.querySelectorAll('#submissions tbody th small bdi')].map(e => e.textContent)")


@in_both_browsers
def test_the_view_is_the_same_on_the_way_back(index, visit):
    page = visit(index)
    page.get_by_role("button", name="Submission").dblclick()
    page.select_option("#flag", "late")
    page.fill("#search", "student")
    before = ids_shown(page)
    assert (before[:2], page.inner_text("#count")) == (["s314", "s304"], "32 of 320")
    for way_back in (page.go_back, page.get_by_role("link", name="Class").click):
        page.get_by_role("link", name="Student 304").first.click()
        page.get_by_role("link", name="Class").wait_for()
        way_back()
        page.get_by_text("32 of 320").wait_for()
        assert ids_shown(page) == before
        assert (page.input_value("#search"), page.input_value("#flag")) == ("student", "late")


@in_both_browsers
def test_next_and_previous_follow_the_view(index, visit):
    page = visit(index)
    page.get_by_role("button", name="Submission").dblclick()
    page.select_option("#flag", "late")
    page.get_by_role("link", name="Student 304").first.click()
    for link, id, place in (("Next", "s294", 3), ("Previous", "s304", 2), ("Previous", "s314", 1)):
        page.get_by_role("link", name=link).click()
        page.get_by_text(f"{place} of 32 in your view").wait_for()
        assert page.inner_text("h1") == id
    assert page.get_by_role("link").all_inner_texts() == ["Class", "Next ›"]


def test_next_goes_on_from_a_student_who_has_left_the_view(index, visit):
    page = visit(index)
    page.goto(index.with_name("staff").joinpath("s15.html").as_uri() + "#flag=late&column=-1&direction=1&place=1&of=9")
    page.get_by_role("link", name="Next").click()
    page.get_by_text("3 of 32 in your view").wait_for()
    assert page.inner_text("h1") == "s24"


def test_notices_and_the_grades_of_absent_students_are_shown(tmp_path, visit):
    results = ClassResult(1, "lab", "A lab", "none", [submission(0)], [Member("7", "Åsa"), Member("8", "Bo")])
    html = class_page(results, notices=["Run `publish` for <b>."], absent_grades={"7": 70})
    (tmp_path / "index.html").write_text(html, encoding="utf-8")
    page = visit(tmp_path / "index.html")
    assert (page.inner_text("#notices p"), page.inner_text("#notices code")) == ("Run publish for <b>.", "publish")
    assert page.locator("#absent li").all_inner_texts() == ["Åsa 7 · 70 set by staff", "Bo 8"]


@in_both_browsers
def test_the_search_finds_people_and_nothing_else(index, visit):
    page = visit(index)
    found = {
        "Mark": ["s1"],
        "late": [],
        "bjorn oberg": ["s0"],
        "BJÖRN, öb": ["s0"],
        "soren aero": ["s2"],
        "partner@example.edu": ["s2"],
        "lukasz oneill": ["s2"],
        "O'Neill": ["s2"],
        "1004": ["s2"],
        "小明": ["s3"],
        "s319": ["s319"],
    }
    for text, ids in found.items():
        page.fill("#search", text)
        assert (text, ids_shown(page), page.inner_text("#count")) == (text, ids, f"{len(ids)} of 320")


def test_a_long_table_shows_300_rows_and_says_what_a_grade_waits_for(index, visit):
    page = visit(index)
    assert len(ids_shown(page)) == 300
    page.click("#more")
    assert len(ids_shown(page)) == 320
    for state, id, text in (("waits", "s5", "waits for the time of hand-in"), ("to mark", "s6", "to mark")):
        page.select_option("#grade-state", state)
        assert ids_shown(page) == [id]
        assert page.locator("#submissions td").first.inner_text().split() == text.split()


@in_both_browsers
def test_name_grade_flags_and_headings_are_in_view_together(index, visit):
    page = visit(index)
    for width in (375, 1920):
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate("document.querySelector('.pinned').scrollTo(0, 4000)")
        box = page.locator(".pinned").bounding_box()
        flags = page.locator("#submissions thead th", has_text="Flags").bounding_box()
        assert flags["x"] + flags["width"] <= box["x"] + box["width"] + 1 <= width
        assert flags["y"] == pytest.approx(box["y"], abs=1)
        assert page.locator("#mistakes").bounding_box()["y"] < 1600
    assert "Slater, Mark" in page.text_content("#mistakes")
