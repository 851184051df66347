import pytest
from gradebook.staff import Course, grade_works
from serving import ROSTER, Marker, Server, canvas_files

from graders.gradebook.ledger import Folder
from graders.marking.access import Access
from graders.marking.app import make_app
from graders.marking.live_class import LiveClass


@pytest.fixture
def empty_course(once, tmp_path):
    course = Course(tmp_path, once("works", grade_works))
    course.rules(written_share=20)
    return course


@pytest.fixture
def course(empty_course):
    """Ada, Björn and Chen, with 10 automatic points each."""
    empty_course.grade(canvas_files(), roster=ROSTER)
    return empty_course


@pytest.fixture
def marker(tmp_path):
    """`marker(name)` has a server of their own, within the test's process. `.get(address)` opens a document."""

    def start(name="Kim", **place):
        access = Access()
        client = make_app(LiveClass(Folder(tmp_path / "out")), access, marker=name, hides_names=False).test_client()

        def post(name, body):
            response = client.post(f"/api/{name}", json=body, headers={"Bellmark-Token": access.token})
            return response.status_code, response.json

        started = Marker(post, name, **place)
        started.get = client.get
        return started

    return start


@pytest.fixture
def serve(tmp_path):
    """`serve(*options)` starts the real command."""
    servers = []

    def start(*options):
        servers.append(Server(tmp_path / "out", "--no-browser", *options))
        return servers[-1]

    yield start
    for server in servers:
        assert "Traceback" not in server.stop()


@pytest.fixture
def open_screen(browser):
    """`open_screen(address)` is a marker's browser. An error in the screen's script fails the test."""
    contexts = []
    errors = []

    def open_page(address):
        contexts.append(browser.new_context(viewport={"width": 1400, "height": 900}))
        page = contexts[-1].new_page()
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: "/static/" in (error.stack or "") and errors.append(error))
        page.goto(address)
        page.wait_for_selector("body[aria-busy=false]")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
