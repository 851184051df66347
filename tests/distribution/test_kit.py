"""The student kit: what it holds, what it must not, and that it runs where there is no Unix."""

import ast
import io
import os
import re
import shutil
import sys
import tomllib
import zipfile
from functools import cache
from importlib.metadata import packages_distributions

import pytest
from courses import COURSE, course
from kits import UNIX_ONLY, WITHOUT_UNIX, install, new_environment, run, unpacked_kit
from support import ROOT, bellmark, write_variant

from graders.config.lab import built_in_labs, find_lab
from graders.distribution.kit.contents import lab_files
from graders.distribution.kit.core import core_files
from graders.distribution.kit.wheel import requirements


def package_files(lab):
    return core_files() | {f"graders/kits/{lab.name}/{name}": content for name, content in lab_files(lab).items()}


def squeezed(text):
    return re.sub(r"\s", "", text)


@cache
def secrets_of(name):
    """The reference's own lines, the numbers that it tunes, and the model answers."""
    lab, found = find_lab(name), []
    blank = squeezed("".join(file.read_text() for file in ROOT.glob("starter/*/*.py")))
    for file in lab.material("reference").glob("*.py"):
        lines = [squeezed(line.partition("#")[0]) for line in file.read_text().splitlines()]
        # A short line, such as `return state`, says nothing unless it has a tuned number.
        own = [line for line in lines if len(line) > 24 or re.search(r"\d\.\d", line)]
        arithmetic = [
            squeezed(ast.unparse(node)).partition("(")[2] or squeezed(ast.unparse(node))
            for node in ast.walk(ast.parse(file.read_text()))
            if isinstance(node, ast.Call | ast.BinOp) and re.search(r"\d\.\d", ast.unparse(node))
        ]
        found += [text for text in (*own, *arithmetic) if len(text) > 8 and text not in blank]
    for_markers = list(lab.answers.values())
    for question in lab.settings.questions:
        for_markers += [
            text for text in (*question.comments, *(item.text for item in question.rubric)) if len(text) > 40
        ]
    return [*found, *(squeezed(text)[:50] for text in for_markers)]


def leaks_in(texts):
    """Of any lab: a kit for one must not give away the next."""
    texts = {file: squeezed(text) for file, text in texts.items()}
    secrets = {secret for name in built_in_labs() for secret in secrets_of(name)}
    return [(file, secret) for secret in secrets for file, text in texts.items() if secret in text]


@pytest.fixture(scope="module")
def installed(once):
    """A kit for a changed CartPole, installed into a new environment. The course file is gone."""

    def build(folder):
        bellmark("kit", course(folder), "--out", folder / "kit.zip")
        (folder / "lab6.yaml").unlink()
        shutil.unpack_archive(folder / "kit.zip", folder / "kit")
        install(new_environment(folder / "env"), folder / "kit")
        (folder / "path").mkdir()
        (folder / "path/sitecustomize.py").write_text(WITHOUT_UNIX)

    return once("installed-kit", build)


@pytest.fixture
def student(installed, tmp_path, monkeypatch):
    """Works in a copy of the kit's folder, with only the kit's Bellmark."""
    shutil.copytree(installed / "kit/cartpole", tmp_path / "work")
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("PYTHONPATH", str(installed / "path"))
    monkeypatch.setenv("PATH", f"{installed / 'env/bin'}:{os.environ['PATH']}")
    return tmp_path / "work"


@pytest.mark.long
def test_an_installed_kit_checks_trains_tests_and_packs_without_unix(student):
    assert "no attribute 'fork'" in run("python", "-c", "import os; os.fork", status=1)
    assert "4 failed, 2 skipped" in run("python", "-m", "pytest", "-q", status=1)
    shutil.copy(ROOT / "reference/cartpole/q_learning.py", student)
    printed = run("bellmark", "check", "cartpole", "--page", "page.html")
    for words in ("15 / 15", "35 / 35", "Full marks are at 15.", "Score: 100 / 100"):
        assert words in printed
    assert "learning-curve.png" in run("bellmark", "train", "cartpole", "--runs", 1)
    (student / "report.pdf").write_bytes(b"%PDF-1.7")
    run("bellmark", "pack", "cartpole", "--member", "1001")
    assert (student.parent / "cartpole-1001.zip").exists()
    run("bellmark", "start", "cartpole", "again")
    assert (student / "again/handout.html").read_text() == (student / "handout.html").read_text()
    assert "at most 6,000 steps" in (student / "handout.html").read_text()
    assert "No such command" in run("bellmark", "grade", status=2)
    assert "environment has the kit for cartpole" in run("bellmark", "check", "rocket", status=2)


def test_an_installed_kit_plays_without_unix(student, open_window):
    window = open_window("bellmark", "play", "cartpole", student)
    window.shows("CartPole")
    window.quit()


def test_an_installed_kit_gives_nothing_away(installed):
    [packages] = installed.glob("env/lib/*/site-packages")
    files = [file for top in (packages, installed / "kit") for file in top.rglob("*") if file.is_file()]
    texts = {str(file.relative_to(installed)): file.read_text(errors="replace") for file in files}
    assert len(texts) > 200
    assert leaks_in({name: text for name, text in texts.items() if not name.endswith((".pyc", ".whl"))}) == []


@pytest.mark.parametrize("name", built_in_labs())
def test_no_labs_kit_gives_anything_away(name):
    lab = find_lab(name)
    files = {path: content.decode(errors="replace") for path, content in package_files(lab).items()}
    assert leaks_in(files) == []
    staff = "reference|examples|variants|answers.yaml|scaffold|gradebook/|hosted/|calibration/|tournament.py|zygote"
    assert [path for path in files if re.search(staff, path) and not path.startswith("reports/")] == []
    assert not any(path.startswith("graders/labs/") for path in files)
    textbook = files.get(f"graders/kits/{name}/textbook.py", "")
    assert not any(f"def {function}(" in textbook for function in lab.settings.staff_only)
    # The search would find the reference.
    assert leaks_in({f"{name}/{file.name}": file.read_text() for file in lab.material("reference").glob("*.py")})


@pytest.mark.long
def test_the_wheel_asks_for_the_libraries_that_it_imports():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert set(requirements()) <= set(project["dependencies"])
    files = {path: text for name in built_in_labs() for path, text in package_files(find_lab(name)).items()}
    imported = {
        module.decode()
        for path, text in files.items()
        if path.endswith(".py")
        for module in re.findall(rb"^ *(?:import|from) (\w+)(?:[\w.]* import |[\w.]*(?: as \w+)?$)", text, re.M)
    }
    # The sandbox's are imported only to grade, and the others only for a platform's dates and staff's sheets.
    unused = {"landlock", "pyseccomp", "dateparser", "openpyxl", "python_calamine", "xlrd"}
    unused.add("torch")  # only for a lab that lists it
    own = {"environments", "graders", "reports", "state_and_reward"}
    asked = {*re.findall(r"([\w-]+)[>=]=", " ".join(requirements())), "markupsafe"}
    providers = packages_distributions()
    libraries = imported - own - unused - sys.stdlib_module_names
    assert "numpy" in libraries
    assert [module for module in libraries if providers[module][0].lower() not in asked] == []
    assert imported & set(UNIX_ONLY) <= unused
    assert {"ipython", "nbformat"} <= asked
    assert not {"flask", "waitress"} & asked


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name in built_in_labs() if name != "cartpole"])
def test_the_other_kits_check_their_starter_and_have_their_commands(tmp_path, name):
    kit = unpacked_kit(name, tmp_path)
    printed = kit("check", name, f"kit/{name}", status=1)
    assert "Score: 0 / 100" in printed
    assert "grader failed" not in printed
    for command in ("train", "play"):
        assert f"bellmark {command} {name}" in kit(command, name, "--help")


@pytest.mark.long
def test_a_withheld_stand_in_is_not_missed_by_the_rule_checks(tmp_path):
    work = write_variant(tmp_path / "work", "pole", pole_learner="def state_count(design):\n    return 7\n")
    arguments = ("check", "pole", work, "--only", "count", "--only", "schedule")
    assert unpacked_kit("pole", tmp_path)(*arguments, status=1) == bellmark(*arguments, status=1)
    assert "`state_count` or `train_game`, since" in (tmp_path / "kit/pole/handout.md").read_text()


@pytest.mark.long
def test_a_lab_folder_becomes_a_kit_without_what_else_lies_in_it(tmp_path, small_lab):
    folder = small_lab.rename(tmp_path / "Lab 6.v2")
    shutil.copytree(folder / "reference", folder / "last-year")
    shutil.copy(folder / "reference/q_learning.py", folder)
    kit = unpacked_kit(course(folder, COURSE.replace("cartpole", ".")), tmp_path)
    assert "15 / 15" in kit("check", folder.name, folder / "reference", "--only", "select")
    with zipfile.ZipFile(tmp_path / "kit.zip") as outer:
        wheel = zipfile.ZipFile(
            io.BytesIO(outer.read(next(n for n in outer.namelist() if n.startswith("bellmark_lab"))))
        )
    texts = {name: wheel.read(name).decode() for name in wheel.namelist()}
    assert leaks_in(texts) == []
    assert not any(str(tmp_path) in text for text in texts.values())

    shutil.copy(folder / "reference/q_learning.py", folder / "attempt.py")
    assert "attempt.py of the lab" in bellmark("kit", folder, "--out", tmp_path / "kit.zip", status=2)


def test_a_kit_replaces_no_other_file(tmp_path):
    (tmp_path / "submissions.zip").write_text("the class's work")
    assert "not a student kit" in bellmark("kit", "maze", "--out", tmp_path / "submissions.zip", status=2)
    assert (tmp_path / "submissions.zip").read_text() == "the class's work"
