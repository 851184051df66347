"""Whether a failure is the student's or the grader's, and what each is told."""

import subprocess
import sys

import pytest
from support import ROOT, bellmark, write_variant

from graders.cli.pack import pack_folder
from graders.config.lab import find_lab
from graders.engine.pipeline import Options, grade
from graders.engine.pools import pool
from graders.engine.student import Job
from graders.interactive.playing import OwnCode
from graders.sandbox.guest import python_version
from graders.sandbox.host.isolation import strongest
from graders.submission import Submission

REFERENCE = (ROOT / "reference/cartpole/q_learning.py").read_text()
RULES = ["state", "select", "explore", "update", "terminal"]


def graded(added="", lab="cartpole", only=RULES, **helpers):
    sources = {"q_learning.py": f"{REFERENCE}\n{added}\n"} | {f"{name}.py": text for name, text in helpers.items()}
    with pool("none", 1) as executor:
        job = Job(find_lab(str(lab)), Submission("one", sources), strongest())
        return grade(job, executor, Options(effort="public", only=only, figures=False)).result


@pytest.mark.parametrize("failure", ["int('x')", "{}[0]", "None.size", "len(1, 2)", "even_edges(1, 0, 2)"])
def test_an_exception_in_a_probe_is_the_graders(small_lab, failure):
    with (small_lab / "probes.py").open("a") as probes:
        probes.write(f"from environments.binning import even_edges\ndef broken(self, name):\n    {failure}\n")
        probes.write("CartPoleProbes.state_function = broken\n")
    result = graded(lab=small_lab, only=["state"])
    assert (result.checks[0].status, result.provisional, result.flags) == ("error", True, ["grader-error"])


@pytest.mark.parametrize(
    "code",
    [
        "def discretize(observation):\n    return even_edges(1, 0, 2)",
        "def discretize(x, v, angle, spin):\n    return 0",
        "discretize = lambda: 0",
        "def discretize(o):\n    return [0]",
        "import numpy\ndef new_table():\n    return numpy.zeros((2, 2, 2))",
        "def new_table():\n    return [[0.0, 0.0] for _ in range(36)]",
        "def new_table(size):\n    return {}",
    ],
)
def test_a_bad_argument_or_answer_is_the_students(code):
    result = graded(code)
    assert not result.provisional, result.flag_evidence
    assert result.score < result.max_score


@pytest.mark.parametrize(
    ("code", "helpers", "words"),
    [
        ("def broken(:", {}, "SyntaxError"),
        ("from rates import E\ndef discretize(o):\n    return E", {"rates": "E = ("}, "rates.py, line 1"),
        ("import rates\ndef discretize(o):\n    return rates.E", {"rates": "E = 1 / 0"}, "ZeroDivisionError"),
        ("import pandas\nE = pandas.cut()\ndef discretize(o):\n    return E", {}, "'pandas' is not available"),
        ("E = int(input())\ndef discretize(o):\n    return E", {}, "input"),
    ],
)
def test_a_loss_to_code_that_did_not_load_is_flagged_and_names_its_cause(code, helpers, words):
    result = graded(code, only=["state"], **helpers)
    assert (result.score, result.flags) == (0, ["not-loaded"])
    assert words in result.checks[0].message


def test_only_shows_the_line_of_a_syntax_error():
    [update] = graded("def broken(:", only=["update"]).checks
    assert f"q_learning.py, line {REFERENCE.count(chr(10)) + 2}" in update.message


def test_a_perfect_answer_earns_quarter_points_whole(small_lab):
    settings = (small_lab / "lab.yaml").read_text().replace("points: 10\n", "points: 6.25\n", 1)
    (small_lab / "lab.yaml").write_text(settings.replace("points: 10\n", "points: 13.75\n", 1))
    result = graded(lab=small_lab, only=["state", "select"])
    assert [(check.status, check.points) for check in result.checks] == [("passed", 6.25), ("passed", 13.75)]
    assert result.score == result.max_score == 20


def test_a_students_module_of_any_name_leaves_pytest_working(tmp_path):
    bellmark("start", "cartpole", tmp_path)
    names = ["reports", "graders", "environments", "rich", "yaml"]
    write_variant(tmp_path, "cartpole", **dict.fromkeys(names, "MINE = True"))
    (tmp_path / "test_mine.py").write_text("import reports\ndef test_select():\n    assert reports.MINE\n")
    command = [sys.executable, "-m", "pytest", "-q", "-k", "select"]
    assert "2 passed" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout


def test_syntax_that_is_newer_than_the_graders_python_is_refused(monkeypatch):
    monkeypatch.setattr(python_version, "_record", lambda: {"version": (3, 10), "names": {"math": ["pi"]}})
    python_version.require_readable("print(f'{1}')", "a.py")
    with pytest.raises(SyntaxError, match=r"the grader has Python 3\.10"):
        python_version.require_readable("try:\n    pass\nexcept* OSError:\n    pass\n", "a.py")
    older = python_version.as_the_grader_has_it(__import__("math"))
    assert hasattr(older, "pi")
    assert not hasattr(older, "cbrt")


@pytest.mark.skipif(sys.version_info < (3, 12), reason="this Python cannot read them either")
@pytest.mark.parametrize("source", ['f"{a["b"]}"', "f'{\"\\n\".join(a)}'", "f'{a +\n b}'", "f'''{a # c\n}'''"])
def test_f_strings_of_python_3_12_are_refused_for_an_older_grader(monkeypatch, source):
    monkeypatch.setattr(python_version, "_record", lambda: {"version": (3, 11)})
    with pytest.raises(SyntaxError, match="f-string"):
        python_version.require_readable(source, "a.py")


def test_train_play_and_pack_treat_the_script_as_grading_does(tmp_path, small_lab, capsys):
    (tmp_path / "elsewhere.txt").write_text("0.9")
    script = (
        "import argparse, time\nargs = argparse.ArgumentParser().parse_args()\nGAMMA = float(open('g.txt').read())\n"
    )
    script += "time.sleep(1000)\ninput()\nwhile True:\n    pass\n"
    work = write_variant(tmp_path / "work", "cartpole", q_learning=script)
    (work / "g.txt").write_text("0.75")
    (work / "report.pdf").write_text("%PDF-1.7")
    assert "learning-curve.png" in bellmark("train", small_lab, work, "--runs", 1, cwd=tmp_path)
    assert OwnCode(find_lab("cartpole"), work).module("q_learning").GAMMA == 0.75
    assert pack_folder("cartpole", work, [], None, anyway=False)

    write_variant(work, "cartpole", q_learning=f"GAMMA = float(open({str(tmp_path / 'elsewhere.txt')!r}).read())")
    assert not pack_folder("cartpole", work, [], None, anyway=False)
    assert "elsewhere.txt, which is not in your folder" in capsys.readouterr().out
