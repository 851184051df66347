"""Marking as assistants do it, in a real browser against the real command."""

import threading
from contextlib import suppress
from http.client import HTTPException

import pytest
from browsing import in_both_browsers
from serving import Marker
from support import eventually, results_in

from graders.gradebook.grades import Classbook
from graders.gradebook.ledger import Folder
from graders.gradebook.marks import read_marks


def press(page, keys):
    """Without waiting for the screen, as a quick marker does."""
    for key in keys.split():
        page.keyboard.press(key)


def shows(page, selector, text):
    eventually(lambda: text in page.inner_text(selector), f"{text} in {selector}")


def saved(page):
    page.wait_for_selector("#saved[data-state=saved]")


def answers(course):
    records = Classbook(Folder(course.out)).records
    return [[(answer.points, answer.comment) for answer in record.grade.written] for record in records]


def assert_pages_agree(course):
    """With an export, which is made from the log."""
    stored = [result["grade"]["written"][0]["points"] for result in results_in(course.out).values()]
    assert stored == [
        float(row["written experiments"]) if row["written experiments"] else None for row in course.rows()
    ]
    pages = [course.out / "index.html", *course.out.glob("staff/*.html")]
    before = [page.read_text() for page in pages]
    for page in pages:
        page.unlink()
    course.mark()
    assert before == [page.read_text() for page in pages]


@in_both_browsers
def test_a_class_is_marked_by_keyboard_alone(course, serve, open_screen):
    server = serve("--by", "Kim")
    page = open_screen(server.address)
    press(page, "1 2 3 2 n 0 c")
    page.keyboard.type("No curves in 1 or 2.")
    press(page, "Escape r")
    shows(page, "#comments", "No curves in 1 or 2.")
    press(page, "n 1 Shift+Digit3")
    shows(page, "#student", "Chen")
    press(page, "a 1 Enter")
    page.keyboard.type("Extra care")
    press(page, "Enter 6 n")
    shows(page, "#question-text", "What does your agent")
    press(page, "1 p 4 Enter n p 9 Control+Enter")
    shows(page, "#points-error", "not between 0 and 8")
    assert page.inner_text("#student") == "Björn Okafor"
    press(page, "Backspace 8 Control+Enter 2 n")
    shows(page, "#remark", "Everything is marked")
    assert page.inner_text("#progress-text") == "3 of 3 marked"
    assert answers(course) == [
        [(5, ""), (4, "")],
        [(0, "No curves in 1 or 2."), (8, "")],
        [(4, "No curves in 1 or 2."), (2, "")],
    ]

    press(page, "l b j o r n Enter")
    shows(page, "#student", "Björn")
    press(page, "g c Tab")
    page.keyboard.type("2026-03-20")
    press(page, "Tab Tab 7 Enter o k Enter h")
    shows(page, "#student", "Student ")
    assert page.input_value("#due") == "2026-03-20 23:59"
    assert course.rows()[1]["state"] == "7"
    assert {change.by for change in read_marks(Folder(course.out))} == {"Kim"}
    page.reload()
    shows(page, "#student", "Student ")
    assert "okafor" not in (page.content() + page.url).lower()
    server.stop()
    assert_pages_agree(course)


def test_two_markers_lose_nothing_and_are_shown_their_conflict(course, serve, open_screen):
    server = serve()
    kim = open_screen(server.address)
    lee = open_screen(server.address)
    lee.fill("#marker", "Lee")
    press(lee, "Escape ArrowLeft")
    shows(lee, "#student", "Ada")
    shows(lee, "#alerts", "also has this open")

    # Kim's network is slow, so Lee's entries get there first.
    delayed = []
    kim.route("**/api/value", lambda route: delayed.append(route), times=1)
    press(kim, "c K i m Control+Enter 5")
    eventually(lambda: kim.title() and delayed, "Kim's request")
    press(lee, "1 c L e e Escape")
    saved(lee)
    delayed[0].continue_()
    shows(kim, "#question-box", "Lee changed this")
    kim.get_by_role("button", name="Keep both").click()
    saved(kim)
    assert kim.inner_text("#student") == "Ada Lovelace"
    assert kim.input_value("#answer-comment") == "Lee\nKim"
    assert answers(course)[0][0] == (3, "Lee\nKim")
    eventually(lambda: lee.input_value("#answer-comment") == "Lee\nKim", "Kim's comment on Lee's screen")

    kim.route("**/api/value", lambda route: delayed.append(route), times=1)
    press(kim, "3")
    eventually(lambda: kim.title() and delayed[1:], "Kim's request")
    course.mark("1001", "experiments=11")
    delayed[1].continue_()
    shows(kim, "#question-box", "Kim changed this")
    kim.get_by_role("button", name="Keep theirs").click()
    eventually(lambda: kim.input_value("#points") == "11", "the other mark")
    assert [marks[0] for marks in answers(course)] == [(11, "Lee\nKim"), (None, ""), (None, "")]

    # The tunnel breaks once, after the server has taken the entry.
    kim.route("**/api/value", lambda route: (route.fetch(), route.abort()), times=1)
    press(kim, "2")
    eventually(lambda: kim.input_value("#points") == "3", "the second try")
    assert [change.value for change in read_marks(Folder(course.out))][-2:] == ["11", "3"]


@pytest.mark.long
def test_a_kill_in_the_middle_loses_nothing_that_was_saved_and_leaves_no_page_behind(course, serve, open_screen):
    server = serve()
    page = open_screen(server.address)
    other = Marker(server.post)
    other.open("Chen Whitfield")
    confirmed = []

    def keep_marking():
        with suppress(OSError, HTTPException):
            while True:
                other.enter("comment", str(len(confirmed)))
                confirmed.append(str(len(confirmed)))

    with Folder(course.out).locked("pages"):  # so that the pages are certainly behind
        thread = threading.Thread(target=keep_marking)
        thread.start()
        press(page, "1 2 n 3")
        eventually(lambda: page.input_value("#points") == "2" and len(confirmed) > 5, "the marks")
        server.process.kill()
        server.process.wait()
        thread.join()
        for behind in ("index.html", "staff/lovelace*.html"):
            assert "being updated" in next(course.out.glob(behind)).read_text()
    press(page, "c l o s t ? Escape")
    shows(page, "#trouble", "Nothing is being saved")
    shows(page, "#saved", "Not saved")
    assert page.input_value("#answer-comment") == "lost?"

    server.stop(kill=True)
    assert_pages_agree(course)
    logged = [change.value for change in read_marks(Folder(course.out)) if change.item == "comment"]
    assert logged[: len(confirmed)] == confirmed
    page = open_screen(serve().address)
    assert (page.inner_text("#student"), page.inner_text("#progress-text")) == ("Chen Whitfield", "2 of 3 marked")
    assert [marks[0][0] for marks in answers(course)] == [6, 2, None]


@pytest.mark.long
def test_two_servers_and_mark_write_at_once(course, serve):
    servers = [serve(), serve()]
    markers = [Marker(server.post, name) for server, name in zip(servers, ("Kim", "Lee"), strict=True)]
    markers[1].visit("next")

    def keep_marking(marker):
        for count in range(30):
            marker.enter("comment", str(count))

    threads = [threading.Thread(target=keep_marking, args=[marker]) for marker in markers]
    for thread in threads:
        thread.start()
    for count in range(5):
        course.mark("1003", f"experiments={count}")
    for thread in threads:
        thread.join()
    assert len(read_marks(Folder(course.out))) == 65

    markers[1].visit("previous")
    markers[0].tick("designs")
    status, conflict = markers[1].try_to_enter("experiments", ticks=["bins"])
    assert (status, conflict["theirs"]) == (409, "3\n✓ Compares at least three designs")
    assert markers[1].try_to_enter("experiments", ticks=["bins"], version=conflict["version"])[0] == 200
    for server in servers:
        server.stop()
    assert_pages_agree(course)


def test_the_search_folds_letters_and_the_feedback_follows_an_override(course, serve, open_screen):
    page = open_screen(serve().address)
    press(page, "l")
    shows(page, "#found", "3 students")
    for typed, found in (("lace", "0 students"), ("ØKAFOR, bjø", "1 student")):
        page.fill("#search", typed)
        shows(page, "#found", found)
    press(page, "Enter")
    shows(page, "#student", "Okafor")
    page.get_by_role("button", name="Feedback").click()
    score = page.frame_locator("#viewer iframe").locator("#score")
    score.filter(has_text="10 / 100").wait_for()
    press(page, "g")
    page.fill("#override-update", "20")
    page.fill("#override-update-reason", "Shown in class")
    press(page, "Enter")
    score.filter(has_text="30 / 100").wait_for()


def test_text_that_comes_without_a_key_waits_for_the_next_student(course, serve, open_screen):
    page = open_screen(serve().address)
    page.keyboard.type("1cFirst")
    saved(page)
    page.evaluate("""() => {
      const send = fetch, opened = new Promise(resolve => (window.letRequestsGo = resolve));
      window.fetch = (...values) => opened.then(() => send(...values));
    }""")
    press(page, "Control+Enter")
    page.keyboard.type("2cÉlève")  # Playwright has no key for É and è, and inserts them as an input method does
    page.evaluate("letRequestsGo()")
    shows(page, "#student", "Okafor")
    press(page, "Escape")
    eventually(lambda: [one[0] for one in answers(course)[:2]] == [(3, "First"), (3, "Élève")], "both comments")
