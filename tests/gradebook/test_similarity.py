"""Similar submissions, and the class summary, which needs a class as large as this one."""

import ast
import re
from itertools import combinations

import pytest
from downloads import REFERENCE, SELECT_ONLY, STARTER, write_files, zipped
from support import ROOT, bellmark, grade, results_in

from graders.config.lab import built_in_labs, find_lab
from graders.config.starters import reference, starter
from graders.gradebook.similarity import Code, similar_pairs
from graders.intake.folders import find_submissions


def disguised(source):
    """With other names for all variables, no comments or docstrings, another layout, and the functions reversed."""
    tree = ast.parse(source)
    own = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    own |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)} - {"self"}
    for node in ast.walk(tree):
        for field in ("id", "arg"):
            if isinstance(node, ast.Name | ast.arg) and getattr(node, field, None) in own:
                setattr(node, field, f"my_{getattr(node, field)[::-1]}")
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            node.body = node.body[1:] or [ast.Pass()]
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    tree.body = [functions.pop() if isinstance(node, ast.FunctionDef) else node for node in tree.body]
    return ast.unparse(tree)


def paired(lab, submissions):
    given, names = [Code(starter(lab)), Code(lab.textbook)], list(submissions)
    pairs = similar_pairs([Code(sources) for sources in submissions.values()], given)
    return {(names[pair.first], names[pair.second]) for pair in pairs}


@pytest.mark.parametrize("lab", [find_lab("cartpole"), find_lab("rocket")], ids=lambda lab: lab.name)
def test_independent_samples_are_not_paired_and_a_renamed_copy_is(lab):
    samples = {entry.id: entry.read().sources for entry in find_submissions(lab, lab.material("examples"))}
    assert paired(lab, samples | {"starter": starter(lab), "starter again": starter(lab)}) == set()
    for two in combinations(samples, 2):  # with no class to show what is common
        assert paired(lab, {id: samples[id] for id in two}) == set()
    for id in (id for id in samples if id.startswith(("good", "middling"))):
        copy = {name: disguised(text) for name, text in samples[id].items()}
        assert paired(lab, samples | {"copy": copy}) == {(id, "copy")}


@pytest.mark.parametrize("name", built_in_labs())
def test_copies_of_the_reference_are_found_once_each_however_many_there_are(name):
    lab = find_lab(name)
    given = [Code(starter(lab)), Code(lab.textbook)]
    copy = Code(reference(lab))
    pairs = similar_pairs([copy] * 30 + [given[0]], given, outside=[copy])
    assert [(pair.first, pair.second) for pair in pairs] == [(index, 31) for index in range(30)]


def test_a_short_function_with_one_right_form_is_no_copy():
    short = Code({"mean.py": "def mean(old, n, reward):\n    step = 1 / n\n    return old + step * (reward - old)\n"})
    assert similar_pairs([short, short], [Code({})], outside=[short]) == []


@pytest.mark.long
def test_a_class_is_compared_with_the_labs_own_solutions_and_earlier_years(tmp_path, ten):
    stub = "\ndef update(*arguments):\n    pass\n"  # so that nothing is trained
    old = [(ROOT / f"benchmarks/unseen_solutions/cartpole/{n}/q_learning.py").read_text() for n in ("01", "05", "06")]
    write_files(tmp_path / "2025", {"ada/q_learning.py": old[0]})
    zipped({"birch_1002_2_q_learning.py": old[1]}, tmp_path / "2026.zip")
    files = {"a.py": old[0], "b.py": disguised(old[1]), "honest.py": old[2], "r.py": disguised(REFERENCE)}
    files["s.py"] = (ROOT / "examples/cartpole/good-plain/q_learning.py").read_text()
    files["t.py"] = (ten / "class/copy.py").read_text()
    grade(
        "cartpole",
        write_files(tmp_path / "class", {name: text + stub for name, text in files.items()}),
        tmp_path / "out",
    )
    earlier = ("--earlier", "2025", "--earlier", "2026.zip", "--earlier", ten / "out")
    found = dict(re.findall(r"% +(\S+) and (.*)", bellmark("similar", "out", *earlier, cwd=tmp_path)))
    assert found.pop("b.py").endswith("of 2026.zip")
    assert found == {
        "a.py": "ada of 2025",
        "r.py": "the reference",
        "s.py": "the sample good-plain",
        "t.py": f"copy.py of {ten / 'out'}",
    }
    assert "is this class itself" in bellmark("similar", "out", "--earlier", "out", cwd=tmp_path, status=2)


@pytest.fixture(scope="module")
def ten(once):
    def build(folder):
        original = (ROOT / "benchmarks/unseen_solutions/cartpole/09/q_learning.py").read_text()
        stub = "\ndef update(*arguments):\n    pass  # <img src=x onerror=alert(1)>\n"  # so that nothing is trained
        files = {"original.py": original + stub, "copy.py": disguised(original) + stub}
        files |= {f"s{n}.py": SELECT_ONLY if n % 2 else STARTER for n in range(8)}
        grade("cartpole", write_files(folder / "class", files), folder / "out")

    return once("ten", build)


def test_a_pair_is_shown_side_by_side_and_costs_nothing(ten, visit):
    before = results_in(ten / "out")
    assert "copy.py and original.py" in bellmark("similar", ten / "out")
    assert results_in(ten / "out") == before
    page = visit(ten / "out/index.html")
    page.get_by_role("link", name="Similar submissions").click()
    left, right = (side.bounding_box() for side in page.locator(".pair .source").all())
    assert (left["y"], left["x"] + left["width"] < right["x"]) == (right["y"], True)
    assert page.locator(".same").count() > 20
    assert "<img src=x" in page.inner_text(".pair")


def test_the_class_summary_names_nobody(ten, visit):
    bellmark("publish", ten / "out", "--out", ten / "site")
    page = visit(ten / "site/index.html")
    assert page.get_by_role("img", name="Score distribution").is_visible()
    assert "60%" in page.locator("#checks tr", has_text="select").inner_text()
    assert page.locator("a").count() == 0
    assert [id for id in results_in(ten / "out") if id in page.content()] == []
