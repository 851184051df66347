"""The docs' commands, run as they are written. test_week.py and test_authoring.py run those of their own pages."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from downloads import PDF, REFERENCE, SELECT_ONLY, zipped
from support import ROOT, bellmark, eventually, results_in
from typer.main import get_command

from graders.cli.app import program
from graders.config.lab import built_in_labs

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
RUN_ELSEWHERE = {"assistants.md", "authors.md", "from-scratch.md", "marking.md"}
RUN_HERE = {"README.md", "cluster.md", "hosted.md", "instructors.md", "students.md"}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


def shell(script, folder):
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    with (folder / "printed").open("w") as log:
        command = ["bash", "-ec", script]
        bash = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log, start_new_session=True)
        try:
            status = bash.wait(300)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(bash.pid, signal.SIGKILL)  # what it left in the background
    assert status == 0, (folder / "printed").read_text()


@pytest.fixture
def course(tmp_path):
    """A folder with a small download."""
    files = {"alder_1001_1_q_learning.py": REFERENCE, "birch_1002_2_q_learning.py": SELECT_ONLY}
    zipped(files, tmp_path / "submissions.zip")
    return tmp_path


def test_every_page_with_commands_is_run():
    assert {page.name for page in PAGES if blocks(page, "sh")} == RUN_HERE | RUN_ELSEWHERE


def test_the_readme(course):
    making, using = blocks("README.md", "sh")
    for target in re.findall(r"^make (\w+)", making, re.MULTILINE):  # `make test` cannot run itself
        subprocess.run(["make", "--dry-run", target], cwd=ROOT, check=True, capture_output=True)
    # The starter does not pass, and `check` says so with its status.
    shell(re.sub(r"^(bellmark check [^#\n]*)", r"\1 || test $? = 1 ", using, flags=re.MULTILINE), course)
    assert [result["score"] for result in results_in(course / "out").values()] == [100, 10]
    assert (course / "site/index.html").exists()


@pytest.mark.long
def test_the_instructors_page(course):
    (course / "lab6.yaml").write_text(blocks("docs/instructors.md", "yaml")[0])
    shell("".join(blocks("docs/instructors.md", "sh")), course)
    assert next(iter(results_in(course / "lab6").values()))["checks"]["learning"]["points"] == 45
    for made in ("preview/handout.html", "cartpole-kit.zip", "grades.csv", "calibration-cartpole/index.html"):
        assert (course / made).exists()


@pytest.mark.long
def test_the_students_page(tmp_path, open_window, monkeypatch):
    bellmark("kit", "cartpole", "--out", tmp_path / "kit.zip")
    shutil.unpack_archive(tmp_path / "kit.zip", tmp_path)
    (tmp_path / "cartpole/q_learning.py").write_text(REFERENCE)
    (tmp_path / "cartpole/report.pdf").write_bytes(PDF)
    # The libraries are borrowed, to save time.
    monkeypatch.setenv("PIP_NO_DEPS", "1")
    monkeypatch.setenv("PYTHONPATH", sysconfig.get_path("purelib"))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    session = open_window("bash", "-ec", "".join(blocks("docs/students.md", "sh")))

    def window():
        assert session.process.poll() is None, session.output
        children = psutil.Process(session.process.pid).children()
        return "".join(session.xdotool("search", "--onlyvisible", "--pid", child.pid) for child in children)

    session.xdotool("windowfocus", "--sync", eventually(window, "the window").split()[-1], "key", "Escape")
    assert session.process.wait(120) == 0, session.output
    assert "Score: 100 / 100" in session.output
    assert (tmp_path / "cartpole-1001+1002.zip").exists()


@pytest.mark.long
def test_the_hosted_page(tmp_path):
    shutil.copytree(ROOT / "reference/cartpole", tmp_path / "grade/student")
    bellmark("grade", "cartpole", ROOT / "starter/cartpole", "--out", tmp_path / "grade/serverFilesCourse/bellmark")
    building, script = blocks("docs/hosted.md", "sh")
    question = json.loads(f"{{{blocks('docs/hosted.md', 'json')[0]}}}")
    entrypoint = tmp_path / question["externalGradingOptions"]["entrypoint"].lstrip("/")
    entrypoint.write_text(script.replace(" /grade/", " grade/"))
    entrypoint.chmod(0o755)
    shell(f"{building}env {entrypoint}", tmp_path)
    assert script.startswith("#!/")  # a container, unlike a shell, runs no script without it
    assert json.loads((tmp_path / "grade/results/results.json").read_text())["score"] == 1
    assert (tmp_path / "autograder.zip").exists()


@pytest.mark.long
def test_the_cluster_page(course):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    (course / "dask.yaml").write_text(blocks("docs/cluster.md", "yaml")[0])
    shell("".join(blocks("docs/cluster.md", "sh")).replace("8786", port), course)
    assert [result["score"] for result in results_in(course / "lab6").values()] == [100, 10]


def test_options_named_in_prose_exist():
    commands, own_options = get_command(program()).commands, {}
    mentions = {found for page in PAGES for found in re.findall(r"`bellmark ([a-z]+) ([^`]*)`", page.read_text())}
    assert len(mentions) > 20
    for command, rest in sorted(mentions):
        known, lab = " ".join(name for option in commands[command].params for name in option.opts), rest.split()[0]
        if command in ("train", "play", "tournament") and lab in built_in_labs() and "--" in rest:
            if (command, lab) not in own_options:
                own_options[command, lab] = bellmark(command, lab, "--help", env={**os.environ, "COLUMNS": "200"})
            known = own_options[command, lab]
        assert {*re.findall(r"--[\w-]+", rest)} <= {"--help", *re.findall(r"--[\w-]+", known)}, (command, rest)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
