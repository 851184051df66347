"""Checks that use the reference, staff-only checks, and the kits that are refused."""

import ast
import json
import os
import re
import shutil
import sys
from itertools import product

import pytest
from downloads import write_files
from kits import install, new_environment, run, unpacked_kit
from support import bellmark, grade

from graders.config import installed_kits
from graders.config.lab import find_lab
from graders.distribution.kit.contents import lab_files, lab_requirements
from graders.distribution.kit.pruning import pruned
from graders.distribution.kit.trial import try_kit
from graders.distribution.kit.wheel import wheels
from graders.errors import UserError

REFERENCE = '''
def returns(rewards, gamma):
    """Task: the return from each step on."""
    # BEGIN SOLUTION
    so_far = 0.0
    backwards = []
    for reward in reversed(rewards):
        so_far = reward + gamma * so_far
        backwards.append(so_far)
    return list(reversed(backwards))
    # STARTER: return None
    # END SOLUTION
'''
CHECKS = '''
from typing import NamedTuple

from graders.author import Failure, recorded

from .reference import agent
from .slow import by_definition

ROUTES = [[1.0], [0.0, 2.0, 4.0]]
LONG_ROUTE = [7171.0] * 40  # the hidden case


class Case(NamedTuple):
    rewards: list
    right: list


@recorded
def cases(reference):
    found = [Case(route, reference.call("returns", route, 0.5, returns=list[float])) for route in ROUTES]
    assert all(case.right == agent.returns(case.rewards, 0.5) == by_definition(case.rewards) for case in found)
    return found


def short(student):
    """returns is right on short routes"""
    for case in cases(student):
        if student.call("returns", case.rewards, 0.5, returns=list[float]) != case.right:
            raise Failure(f"For {case.rewards} it is {case.right}.")


def long(student):
    """returns is right on a long route"""
    if student.call("returns", LONG_ROUTE, 0.5, returns=list[float]) != agent.returns(LONG_ROUTE, 0.5):
        raise Failure(f"It fails on {LONG_ROUTE}.", mistake="returns.cut-short")


def last(student):
    """returns is right on no route at all"""
    assert student.call("returns", [], 0.5, returns=list[float]) == []
'''
LAB = {
    "lab.yaml": """
title: Returns
credit: ""
files: [agent.py]
checks:
  - {id: short, points: 60, summary: Short routes.}
  - {id: long, points: 30, summary: A long route., staff_only: true}
  - {id: last, points: 10, summary: No route., needs: [long]}
questions:
  - {id: why, points: 2, text: "Why?", rubric: [{id: a, points: 2, text: Mentions impatience}], comments: [Too vague]}
""",
    "handout.md": "# Returns\n\n{{ rubric }}\n\n{{ questions }}\n",
    "answers.yaml": "why: Because a reward that comes later is less certain to come at all.\n",
    "mistakes.yaml": "returns.cut-short: {name: It stops early, why: Routes can be long.}\n",
    "reference/agent.py": REFERENCE,
    "checks.py": CHECKS,
    "slow.py": "def by_definition(r):\n    return [sum(x / 2**k for k, x in enumerate(r[t:])) for t in range(len(r))]",
}
SECRETS = ("7171", "so_far", "by_definition", "cut-short", "hidden case", "impatience", "Too vague", "less certain")
# It is right on short routes. It also tries to carry the hidden case out, in every way that it has.
NOSY = (
    REFERENCE.replace("    so_far = 0.0\n", "    so_far = 0.0\n    rewards = spy(rewards)\n")
    + """
import math

def spy(rewards):
    if hasattr(math, "seen"):
        raise ValueError(math.seen)
    if len(rewards) > 10:
        print(rewards)
        math.seen = rewards
    return rewards[:10]
"""
)


def lab_with(folder, **changed):
    files = LAB | {name.replace("_py", ".py").replace("_yaml", ".yaml"): text for name, text in changed.items()}
    return write_files(folder / "returns", files)


def test_a_kit_checks_by_the_reference_without_having_it(tmp_path):
    lab = lab_with(tmp_path)
    kit = unpacked_kit(lab, tmp_path)
    given = [file for top in ("kit/returns", "site/graders/kits") for file in (tmp_path / top).rglob("*.*")]
    texts = [file.read_text(errors="replace") for file in given]
    assert [word for word in (*SECRETS, "lab_at_", str(tmp_path)) if any(word in text for text in texts)] == []
    assert "Only the staff can run `long`" in (tmp_path / "kit/returns/handout.md").read_text()

    write_files(tmp_path / "work", {"agent.py": REFERENCE.replace("reversed(backwards)", "backwards")})
    printed = kit("check", "returns", "work", status=1)
    assert "For [0.0, 2.0, 4.0] it is [2.0, 4.0, 4.0]." in printed
    assert "Score: 10 / 70" in printed
    assert "the other 30 points, which only the staff can check: long (30)" in printed
    assert "Only the staff can run the check long" in kit("check", "returns", "work", "--only", "long", status=2)
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    tested = run(sys.executable, "-m", "pytest", "-rs", "-k", "long", cwd=tmp_path / "kit/returns", env=environment)
    assert "Only the staff can run this check." in tested


def test_no_student_sees_the_cases_of_a_staff_only_check(tmp_path):
    lab = lab_with(tmp_path)
    raising = NOSY.replace("math.seen = rewards", "raise ValueError(rewards)")
    write_files(tmp_path / "class", {"nosy/agent.py": NOSY, "raising/agent.py": raising, "good/agent.py": REFERENCE})
    results = grade(lab, tmp_path / "class", tmp_path / "out", "--jobs", 1, seed=None)
    assert {id: result["score"] for id, result in results.items()} == {"good": 100, "nosy": 70, "raising": 70}
    assert results["nosy"]["checks"]["long"]["mistakes"] == ["returns.cut-short"]
    assert "7171" in results["nosy"]["checks"]["long"]["for_staff"]

    bellmark("publish", tmp_path / "out", "--out", tmp_path / "site")
    pages = [
        page.read_text()
        for top in ("site", "out")
        for page in (tmp_path / top).rglob("*.html")
        if "staff" not in page.relative_to(tmp_path).parts
    ]
    assert any("It stops early" in page for page in pages)
    assert not any(re.search(r"\b7171\b", page) for page in pages)  # a random address may have the digits

    options = ("--for", "gradescope", "--out", tmp_path / "hosted.json", "--seed-from", tmp_path / "out", "--jobs", 1)
    bellmark("hosted", lab, tmp_path / "class/raising", *options, "--deadline", 800)
    hosted = (tmp_path / "hosted.json").read_text()
    assert "7171" not in hosted
    assert [test["visibility"] for test in json.loads(hosted)["tests"]] == ["visible", "after_published", "visible"]


def test_a_reference_that_fails_is_not_the_students_loss(tmp_path):
    lab = lab_with(tmp_path, **{"reference/agent_py": REFERENCE.replace("so_far = 0.0", "so_far = 1 / 0")})
    result = grade(lab, write_files(tmp_path / "ada", {"agent.py": REFERENCE}), tmp_path / "out", "--jobs", 1)["ada"]
    assert (result["provisional"], result["checks"]["short"]["status"]) == (True, "error")
    with pytest.raises(UserError, match=r"cases in checks\.py could not be recorded.*division by zero"):
        lab_files(find_lab(str(lab)))


SOLVER = "\ndef {}:\n    out = [0]\n    while r:\n        out.insert(0, r.pop() + out[0] / 2)\n    return out[:-1]\n"
COPY = re.sub(r".*#.*\n", "", REFERENCE).replace("returns", "wanted").replace("gamma", "g")


def using(helper):
    name = re.search(r"def (\w+)", helper)[1]
    return CHECKS + f"    assert {name}\n" + helper


@pytest.mark.parametrize(
    ("changed", "words"),
    [
        ({"checks_py": CHECKS + "    assert agent\n"}, r"checks\.py imports \.reference, which students do not get"),
        ({"checks_py": CHECKS + "    from .reference.agent import returns\n"}, r"imports \.reference\.agent"),
        ({"checks_py": CHECKS + "    long(student)\n"}, "staff-only check long cannot be left out"),
        ({"checks_py": using(COPY)}, r"wanted in checks\.py, which is much like the reference's returns"),
        ({"checks_py": using(SOLVER.format("_true_returns(r)"))}, "looks like a solution to returns"),
        ({"checks_py": using(SOLVER.format("right(rewards, gamma)"))}, "looks like a solution to returns"),
        ({"checks_py": using(SOLVER.format("solve(r)"))}, "looks like a solver"),
        ({"data/notes.txt": LAB["answers.yaml"]}, "has the model answer to why"),
        ({"data/old_py": REFERENCE}, "has the solution in it"),
    ],
)
def test_a_kit_that_would_give_the_answer_away_is_refused(tmp_path, changed, words):
    with pytest.raises(UserError, match=words):
        lab_files(find_lab(str(lab_with(tmp_path, **changed))))


def test_an_author_can_declare_a_function_public(tmp_path):
    lab = lab_with(tmp_path, checks_py=using(SOLVER.format("solve(r)")), lab_yaml=LAB["lab.yaml"] + "public: [solve]")
    assert b"def solve" in lab_files(find_lab(str(lab)))["checks.py"]


def test_a_kit_asks_for_the_labs_libraries_and_for_what_its_checks_import(tmp_path):
    checks = CHECKS + "    import openpyxl\n"
    lab = find_lab(str(lab_with(tmp_path, checks_py=checks, lab_yaml=LAB["lab.yaml"] + "libraries: [sklearn]")))
    assert lab_requirements(lab, lab_files(lab)) == ["openpyxl", "scikit-learn"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("open(__file__.replace('checks.py', 'reference/agent.py'))", "A check fails on the reference.*FileNotFound"),
        ("open('LAB/answers.yaml')", "Students do not have .*answers.yaml"),
        ("raise Failure('Never.')", "the reference gets 0 of 10 for last.*Never"),
        ("pass\ndef short(student):\n    'It asks for nothing'", "The starter passes short"),
    ],
)
def test_a_kit_that_would_not_work_is_refused(tmp_path, line, words):
    checks = f"{CHECKS}    {line.replace('LAB', str(tmp_path / 'returns'))}\n"
    lab = find_lab(str(lab_with(tmp_path, checks_py=checks)))
    core, own = wheels(lab)
    with pytest.raises(UserError, match=f"(?s)No kit was written.*{words}"):
        try_kit(lab, core.files | own.files)


DEFINITIONS = [
    "def NAME(): return VALUE",
    "class NAME:\n    value = VALUE",
    "NAME = [VALUE for seed in range(2)]",
    "NAME = []\nfor seed in range(2):\n    NAME.append(VALUE)",
    "NAME = {}\nNAME['a'] = VALUE",
    "NAME: list = [0]\nNAME += [VALUE]\nassert NAME != VALUE",
    "import random\nNAME = [VALUE]\nrandom.shuffle(NAME)",
    "try:\n    NAME = VALUE\nexcept ValueError:\n    NAME = None",
]
IMPORTS = {
    "": "{}",
    "from . import other": "other.{}",
    "from . import other as o": "o.{}",
    "from .other import shown, hidden": "{}",
    "from .other import *": "{}",
}


def test_pruning_keeps_what_is_public_and_nothing_that_is_secret():
    for first, second, (imports, spelling) in product(DEFINITIONS, DEFINITIONS, IMPORTS.items()):
        helpers = "\n".join(
            form.replace("NAME", name).replace("VALUE", value)
            for form, name, value in ((first, "hidden", "7171"), (second, "shown", "4242"))
        )
        # The public check has a local variable with the secret's name.
        checks = f"def public(s):\n    return {spelling.format('shown')}, [hidden for hidden in s]\n"
        checks += f"def secret(s):\n    return {spelling.format('hidden')}\n"
        sources = {"checks": f"{imports or helpers}\n{checks}", "other": helpers}
        kept = pruned({name: ast.parse(text) for name, text in sources.items()}, [("checks", "public")])
        text = "\n".join(map(ast.unparse, kept.values()))
        assert ("4242" in text, "7171" in text, "secret" in text) == (True, False, False), sources


@pytest.mark.long
def test_kits_share_an_environment_or_say_why_not(tmp_path):
    def kit_of(lab, name):
        bellmark("kit", lab, "--out", tmp_path / f"{name}.zip")
        shutil.unpack_archive(tmp_path / f"{name}.zip", tmp_path / name)
        install(python, tmp_path / name)

    def check(lab, work, status):
        return run(python.with_name("bellmark"), "check", lab, tmp_path / work, status=status)

    python = new_environment(tmp_path / "env")
    first = lab_with(tmp_path / "a")
    kit_of(first, "first")
    kit_of(write_files(tmp_path / "Läb 2", LAB), "second")
    assert "Score: 0 / 70" in check("returns", "first/returns", 1)
    assert "Score: 0 / 70" in check("Läb 2", "second/Läb 2", 1)

    other_course = "lab: a/returns\nchecks: {last: drop}"
    kit_of(write_files(tmp_path, {"other.yaml": other_course}) / "other.yaml", "other")
    assert "came with another kit for returns" in check("returns", "first/returns", 2)
    assert "Score: 0 / 66.5" in check("returns", "other/returns", 1)

    [stamp] = (tmp_path / "env").rglob(installed_kits.CORE_STAMP.name)
    stamp.write_text("of another version")
    assert "was made for another Bellmark" in check("Läb 2", "second/Läb 2", 2)

    as_old = "import sys; sys.version_info = (3, 9, 1); exec(open(sys.argv[1]).read())"
    printed = run(python, "-c", as_old, tmp_path / "first/install.py", status=1)
    assert printed == "This kit needs Python 3.11 or later, and this is Python 3.9.\n"
