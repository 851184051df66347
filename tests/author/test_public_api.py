"""What docs/authoring/ promises about checks, probes and formulas."""

import importlib
import pkgutil
import re
import subprocess
import sys

import pytest
from support import ROOT

from graders.config.lab import built_in_labs, find_lab
from graders.engine.pipeline import Options, grade
from graders.engine.pools import pool
from graders.engine.student import Job
from graders.errors import UserError
from graders.sandbox.host.isolation import strongest
from graders.submission import Submission

DOCS = "".join(page.read_text() for page in (ROOT / "docs").rglob("*.md"))
REFERENCE = (ROOT / "reference/cartpole/q_learning.py").read_text()
PARTS = [f"graders.author.{part.name}" for part in pkgutil.iter_modules([str(ROOT / "graders/author")])]
MODULES = [name for name in ["graders.author", *PARTS] if hasattr(importlib.import_module(name), "__all__")]


def append(file, text):
    file.write_text(f"{file.read_text() if file.exists() else ''}\n\n{text}")


def results_of(lab, check, *additions):
    """That check's result for the reference with each of these added to it."""
    with pool("none", 1) as executor:
        results = []
        for added in additions:
            submission = Submission("one", {"q_learning.py": f"{REFERENCE}\n{added}\n"})
            job = Job(find_lab(str(lab)), submission, strongest())
            results += grade(job, executor, Options(only=[check], figures=False)).result.checks
        return results


@pytest.mark.parametrize("module", MODULES)
def test_every_public_name_exists_and_is_documented(module):
    imported = importlib.import_module(module)
    for name in imported.__all__:
        assert hasattr(imported, name)
        assert re.search(rf"`@?{name}\b", DOCS), name


@pytest.mark.parametrize("lab", built_in_labs())
def test_the_sandbox_loads_nothing_of_the_judges(lab):
    folder = str(find_lab(lab).folder)
    script = f"import sys; from graders.sandbox.guest.worker import Worker; Worker({folder!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert f"graders.labs.{lab}.probes" in loaded
    judges = ("hypothesis", "reports", "graders.engine", "graders.checks", "graders.config", "graders.sandbox.host")
    shared = ("reports", "reports.cells")  # how a notebook's lines map to its cells, which both sides read
    assert [name for name in loaded if name.startswith(judges) and name not in shared] == []


def test_probes_that_import_the_checks_are_refused(small_lab):
    append(small_lab / "learner.py", "from . import checks")
    with pytest.raises(UserError, match=r"imports checks\.py"):
        results_of(small_lab, "select", "")


def test_a_check_is_added_to_a_built_in_lab_as_the_guide_says(small_lab):
    section = (ROOT / "docs/authoring/built-in-labs.md").read_text()
    for name, language, block in re.findall(r"`(\S+)`:\s+```(\w+)\n(.*?)```", section, re.S):
        if language == "diff":
            lines = block.splitlines(keepends=True)
            old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
            (small_lab / name).write_text((small_lab / name).read_text().replace(old, new))
        else:
            append(small_lab / name, block)
    right, wrong, raising = results_of(
        small_lab,
        "rates",
        "",
        "def exploration_rate(episode):\n    return 50",
        "def exploration_rate(episode):\n    return 1 / episode",
    )
    assert (right.status, right.points) == ("passed", 5)
    assert (wrong.points, wrong.mistakes) == (0, ["rates.out-of-range"])
    assert wrong.findings[0].trace[-1].code.startswith("def exploration_rate")
    assert raising.mistakes == ["code.exception"]


def test_a_probe_must_answer_every_item(small_lab):
    append(small_lab / "probes.py", "from graders.author.probes import Code")
    append(small_lab / "probes.py", "def too_few(code: Code, items: list[int]) -> PerItem[int]:\n    return items[1:]")
    check = 'from . import probes\ndef state(student):\n    "title"\n    student.probe(probes.too_few, [1, 2])'
    append(small_lab / "checks.py", check)
    assert results_of(small_lab, "state", "")[0].mistakes == ["code.channel"]


def test_a_formula_names_only_a_mistake_that_explains_every_case(small_lab):
    append(
        small_lab / "checks.py",
        """
from graders.author import Formula, Property

RATE = Formula(
    Property([0, 1, 2, 3], lambda episode: f"episode = {episode}"),
    lambda episode: 1 / (episode + 1),
    accepted=[lambda episode: 1 / (episode + 2)],
    mistakes={"code.stub": [lambda episode: 0.0, lambda episode: episode + 1.0]},
    symptoms={"code.answer": lambda episode, rate: rate < 0},
)

def state(student):
    "title"
    ask = lambda episodes: [student.call("learning_rate", episode, returns=float) for episode in episodes]
    return RATE.check(student, "learning_rate", ask)
""",
    )
    expected = {
        "1 / (episode + 1)": ("passed", []),
        "1 / (episode + 2)": ("passed", []),
        "episode + 1": ("failed", ["code.stub"]),
        "-1": ("failed", ["code.answer"]),
        "min(episode + 1, 3)": ("failed", []),  # like a named mistake, but not on the last case
        "1 / (episode + 1 + episode % 2)": ("failed", []),  # two right forms, mixed
    }
    results = results_of(small_lab, "state", *(f"def learning_rate(episode):\n    return {form}" for form in expected))
    assert [(result.status, result.mistakes) for result in results] == list(expected.values())
    assert results[2].findings[0].what == "With episode = 1, the answer is 0.5. Yours is 2."
