import os
import shutil
import subprocess
from functools import cache

import pytest
from clusters import Dask
from filelock import FileLock
from hypothesis import settings
from support import ROOT, Window, grade
from system_tools import find_program

pytest.register_assert_rewrite("page_checks")
settings.register_profile("tests", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("tests")


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """`once(name, build)` gives a folder that `build(folder)` has filled, once for all test processes."""
    base = tmp_path_factory.getbasetemp()
    base = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def built(name, build):
        folder, done = base / name, base / f"{name}.done"
        with FileLock(base / f"{name}.lock"):
            if not done.exists():
                folder.mkdir()
                build(folder)
                done.touch()
        return folder

    return built


@pytest.fixture(scope="session")
def graded_reference(once):
    """`graded_reference(lab)` is the output folder of grading a lab's reference and starter."""

    def build(lab, folder):
        (folder / "class").mkdir()
        for kind in ("reference", "starter"):
            subprocess.run(["cp", "-r", ROOT / kind / lab, folder / "class" / kind], check=True)
        grade(lab, folder / "class", folder / "out")

    return lambda lab: once(f"reference-{lab}", lambda folder: build(lab, folder)) / "out"


@pytest.fixture(scope="session")
def browsers():
    """`browsers(name)` is Chromium or Firefox, started when it is first wanted."""
    from playwright.sync_api import sync_playwright

    @cache
    def launched(name):
        if name == "firefox":  # the system's own build, which Playwright drives through WebDriver BiDi
            return playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=find_program(name),
                # Playwright does not notice when Back restores a page from memory.
                firefox_user_prefs={"browser.sessionhistory.max_total_viewers": 0},
            )
        return playwright.chromium.launch(executable_path=find_program(name))

    with sync_playwright() as playwright:
        yield launched


@pytest.fixture
def browser(browsers, request):
    """Chromium, unless the test is marked `in_both_browsers`."""
    return browsers(getattr(request, "param", "chromium"))


@pytest.fixture
def visit(browser):
    """Opens a file offline. Any script error, dialog or request to the network fails the test."""
    contexts, problems = [], []

    def open_page(file, **options):
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(120_000)  # a busy machine must not fail a test
        page.on("pageerror", lambda error: problems.append(error))
        page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or problems.append(request.url))
        page.goto(file.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def open_window(tmp_path):
    """`open_window(*command)` runs a program in the test's folder, on a virtual screen of its own."""
    screen = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-noreset"], stdout=subprocess.PIPE
    )
    display, windows = f":{int(screen.stdout.readline())}", []

    def launch(*command):
        windows.append(Window(display, command, tmp_path))
        return windows[-1]

    yield launch
    for process in [*(window.process for window in windows), screen]:
        process.terminate()
        process.communicate()


@pytest.fixture
def small_lab(tmp_path):
    """CartPole as a lab folder outside the tree, with small budgets."""
    folder = tmp_path / "balance"
    shutil.copytree(ROOT / "graders/labs/cartpole", folder, ignore=shutil.ignore_patterns("variants"))
    shutil.copytree(ROOT / "reference/cartpole", folder / "reference")
    settings = (folder / "lab.yaml").read_text().replace("budget: 100000", "budget: 6000")
    settings = settings.replace("most: 1280, settle: 4096", "most: 8, settle: 24")
    settings = settings.replace("pilot: 32, most: 4096, settle: 16384", "pilot: 8, most: 8, settle: 24")
    (folder / "lab.yaml").write_text(settings)
    return folder


@pytest.fixture
def dask(tmp_path):
    (tmp_path / "cluster").mkdir()
    cluster = Dask(tmp_path / "cluster")
    yield cluster
    cluster.stop()
