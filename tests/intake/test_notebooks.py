"""What intake makes of notebooks. Nothing here is run."""

import ast
import json
from itertools import product
from random import Random

import pytest
from downloads import REFERENCE, SELECT_ONLY, STARTER, write_files, zipped
from notebooks import EXPORTS, NOISE, WRAPPERS, cells_of, handed_in, notebook, solution_cells

from graders.config.lab import find_lab
from graders.intake.folders import find_download, read_submission
from graders.interactive.starter_notebook import starter_notebook
from reports.cells import MARK, passages

NAME = "q_learning.py"
CELLS = solution_cells("cartpole")
SOLVED = notebook(*CELLS)
PARTLY = notebook(*cells_of(SELECT_ONLY))
UNTOUCHED = starter_notebook(find_lab("cartpole"), "cartpole")
REPORT = notebook("md:# Report", "from q_learning import *", "print(select({0: [1, 2]}, 0))")
OTHER_SELECT = "def select(q, state):\n    return 1"
SAVED_AS = [
    str.encode,
    lambda text: text.encode("utf-8-sig"),
    lambda text: text.encode("utf-16"),
    lambda text: text.replace("\n", "\r\n").encode(),
    lambda text: text.replace("\\n", "\\r\\n").encode(),
    lambda text: json.dumps(json.loads(text)).encode(),
]


def functions(source):
    return {node.name: ast.dump(node) for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)}


def flags(submission):
    return [flag.id for flag in submission.flags]


def graded_file(submission):
    return submission.definition("select", [NAME])[0].file


def messy(random):
    cells = [random.choice(WRAPPERS) + cell for cell in CELLS]
    for noise in random.sample(NOISE, 8):
        cells.insert(random.randrange(len(cells) + 1), noise)
    return cells


@pytest.mark.parametrize("seed", range(40))
def test_a_messy_notebook_has_the_same_functions_at_their_cells_and_lines(seed):
    random = Random(seed)
    cells = messy(random)
    name = random.choice(["Copy of lab 6 (1).ipynb", "week/Untitled.IPYNB", "lösning.ipynb", "a.ipynb.txt"])
    files = {name: random.choice(SAVED_AS)(notebook(*cells, version=random.choice([3, 4])))}
    files |= random.choice([{}, {NAME: STARTER}, {"cartpole.ipynb": UNTOUCHED}, {"report.ipynb": REPORT}])
    submission = handed_in("cartpole", files)
    assert (submission.missing, submission.flags) == ({}, [])
    assert functions(submission.sources[NAME]) == functions(REFERENCE)
    for function in functions(REFERENCE):
        [place] = submission.definition(function, [NAME])
        assert place.file == name.rpartition("/")[2]
        assert cells[place.cell - 1].split("\n")[place.line - 1].strip() == place.code
        assert place.code.startswith(f"def {function}(")
    for passage in passages(NAME, submission.sources[NAME]):
        assert passage.text.split() == cells[passage.origin.cell - 1].split()


@pytest.mark.parametrize(("export", "seed"), list(product(EXPORTS, range(8))))
def test_a_messy_export_has_the_same_functions(export, seed):
    random = Random(seed)
    name = random.choice([NAME, "copy_of_lab6.py"])
    text = EXPORTS[export](messy(random))
    submission = handed_in("cartpole", {name: text})
    assert (submission.missing, submission.flags) == ({}, [])
    assert functions(submission.sources[NAME]) == functions(REFERENCE)
    for function in functions(REFERENCE):
        [place] = submission.definition(function, [NAME])
        assert place.file != name or place.code in text.split("\n")[place.line - 1]


@pytest.mark.parametrize(
    ("files", "graded", "expected_flags"),
    [
        ({NAME: SELECT_ONLY, "a.ipynb": REPORT}, NAME, []),
        ({NAME: SELECT_ONLY, "a.ipynb": UNTOUCHED}, NAME, []),
        ({NAME: SELECT_ONLY, "a.ipynb": PARTLY}, NAME, []),
        ({NAME: SELECT_ONLY, "a.ipynb": "{"}, NAME, []),
        ({NAME: REFERENCE, "a.ipynb": notebook("%run q_learning.py", OTHER_SELECT)}, NAME, []),
        ({NAME: REFERENCE, "a.ipynb": notebook(f"%%writefile {NAME}\n{REFERENCE}")}, NAME, []),
        ({NAME: SELECT_ONLY, "a.ipynb": notebook(f"%%writefile {NAME}\n{REFERENCE}")}, NAME, ["ambiguous-file"]),
        ({NAME: SELECT_ONLY, "a.ipynb": SOLVED}, NAME, ["ambiguous-file"]),
        ({NAME: SELECT_ONLY, "a.ipynb": notebook("import q_learning", *CELLS)}, NAME, ["ambiguous-file"]),
        ({NAME: STARTER, "a.ipynb": REPORT}, NAME, []),
        ({NAME: STARTER, "a.ipynb": SOLVED[:-99]}, NAME, ["unreadable-notebook"]),
        ({NAME: STARTER, "a.ipynb": notebook("from q_learning import *", OTHER_SELECT)}, "a.ipynb", []),
        ({NAME: STARTER, "a.ipynb": notebook(f"%%writefile /content/{NAME}\n{REFERENCE}")}, "a.ipynb", []),
        ({"a.ipynb": notebook("from q_learning import *", OTHER_SELECT)}, "a.ipynb", ["file-left-out"]),
        ({"a.ipynb": SOLVED, "Copy of a.ipynb": notebook("md:Hello", *CELLS)}, "Copy of a.ipynb", []),
        ({"a.ipynb": PARTLY, "b.ipynb": SOLVED}, "b.ipynb", ["ambiguous-file"]),
        ({"a.ipynb": PARTLY, "b.ipynb": SOLVED[:-99]}, "a.ipynb", ["unreadable-notebook"]),
        ({"a.ipynb": SOLVED, "b.ipynb": notebook(*CELLS, "EDGES_OF_MINE = 1")}, "a.ipynb", []),
        ({"a.ipynb": SOLVED, "b.ipynb": notebook(*CELLS, "GAMMA = 0.1")}, "a.ipynb", ["ambiguous-file"]),
        ({"a.ipynb": SOLVED, "a.py": EXPORTS["jupyter"](CELLS)}, NAME, []),
        ({"a.ipynb": notebook(OTHER_SELECT, *cells_of(STARTER))}, "a.ipynb", ["defined-twice"]),
        ({"a.ipynb": notebook(*CELLS, OTHER_SELECT)}, "a.ipynb", []),
        ({"a.ipynb": notebook(OTHER_SELECT, f"{OTHER_SELECT} - 1", runs=[9, 2])}, "a.ipynb", ["defined-twice"]),
    ],
)
def test_which_file_is_graded_and_when_staff_are_told(files, graded, expected_flags):
    submission = handed_in("cartpole", files)
    assert (graded_file(submission), flags(submission)) == (graded, expected_flags)


def test_a_constant_that_an_experiment_changed_gets_a_note():
    submission = handed_in("cartpole", {"a.ipynb": notebook("GAMMA = 0.95", OTHER_SELECT, "print(1)\nGAMMA = 0.1")})
    [note] = submission.notes
    assert note.text == "GAMMA is defined more than once. The last definition counts: a.ipynb, cell 3, line 2."


def test_staff_can_pick_the_notebook():
    submission = handed_in("cartpole", {NAME: SELECT_ONLY, "a.ipynb": SOLVED}, picked=["a.ipynb"])
    assert (graded_file(submission), submission.flags) == ("a.ipynb", [])


def test_a_report_changes_nothing_in_the_work():
    writes = notebook("%%writefile plots.py\nx = 1", "import q_learning")
    assert handed_in("cartpole", {NAME: REFERENCE, "a.ipynb": writes}) == handed_in("cartpole", {NAME: REFERENCE})


def test_helpers_come_from_cells_files_and_other_notebooks():
    cells = ["%%writefile bins.py\nA = 1", "%%writefile -a bins.py\nB = 2", "%%writefile ../../edges.txt\n0.5"]
    files = {
        "a.ipynb": notebook(*cells, "%run ./tools.ipynb\nimport own", *CELLS),
        "tools.ipynb": notebook("!ls\nC = 3"),
        "unused.ipynb": notebook("D = 4"),
        "own.py": "E = 5",
    }
    submission = handed_in("cartpole", files)
    assert submission.sources.keys() == {NAME, "bins.py", "tools.py", "own.py"}
    assert "from tools import *" in submission.sources[NAME]
    assert submission.data == {"edges.txt": b"0.5\n"}
    place = submission.place("bins.py", 4, "")
    assert (place.file, place.cell, place.line, place.code) == ("a.ipynb", 2, 2, "B = 2")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "it is empty"),
        (SOLVED[:-99], "damaged or cut short at line"),
        (SOLVED.replace("\n", "\n<<<<<<< HEAD\n", 1), "merge markers"),
        ("<!doctype html>", "some other kind of file"),
        (b"PK\x03\x04\xff\xfe\x00", "it is"),
        ("[]", "not in a notebook format"),
        ("[" * 100_000, "not in a notebook format"),
        ('{"nbformat": 9, "cells": []}', "not in a notebook format"),
        ('{"nbformat": 4, "metadata": {}, "cells": [{"cell_type": "code", "source": 3}]}', "not in a notebook format"),
        (notebook("#" * 2**21), "more than 1 MB of code"),
        (notebook("!ls\n" * 5000), "too many magics"),
        (REPORT, "a.ipynb defines none of new_table"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_notebook_that_cannot_be_graded_says_why(content, words):
    assert words in handed_in("cartpole", {"a.ipynb": content}).missing[NAME]


def test_no_cell_can_spoil_the_script():
    pieces = ["%", "%%", "!", "?", "time ", "x = ", "\\", "\n", "\n  ", "(", ")", "'", '"""', ";", "await ", "def f():"]
    pieces += ["get_ipython().system('a')", "\0", "\x0c", "\u2028", "\ud800", MARK, ">>> ", "@", "if 1:", "run ", ","]
    random = Random(0)
    cells = ["".join(random.choices(pieces, k=random.randint(1, 9))) for _ in range(1500)]
    text = json.dumps(json.loads(notebook(*cells, *CELLS)))
    source = handed_in("cartpole", {"a.ipynb": text}).sources[NAME]
    assert functions(source).items() >= functions(REFERENCE).items()


def test_typed_comments_cannot_hide_code_from_markers():
    text = f"#{MARK}cell 1 1 a.ipynb\nhidden = 1 #{MARK}typed shown = 1\n{REFERENCE}"
    for files in ({NAME: text}, {"a.ipynb": notebook(text)}):
        assert "hidden = 1" in passages(NAME, handed_in("cartpole", files).sources[NAME])[0].text


def test_one_notebook_is_split_among_a_labs_files():
    submission = handed_in("rocket", {"a.ipynb": notebook(*solution_cells("rocket"))})
    classes = {
        name: [node.name for node in ast.parse(source).body if isinstance(node, ast.ClassDef)]
        for name, source in submission.sources.items()
    }
    assert list(classes.values()) == [["TutorialController"], ["StateAndReward"], ["QLearningController"]]


@pytest.mark.parametrize(
    ("files", "ids"),
    [
        ({"birchbo_1002_70002_Copy of lab6.ipynb": SOLVED, "elmed_1003_70003_a-1.ipynb": PARTLY}, 2),
        ({"Bo Birch_12_assignsubmission_file/a.ipynb": SOLVED, "Ed Elm_13_assignsubmission_file_a.ipynb": PARTLY}, 2),
        ({"ann.ipynb": SOLVED, "bo.ipynb": PARTLY}, 2),
        ({"ann.ipynb": SOLVED, "bo.py": SELECT_ONLY}, 2),
        ({"ann/a.ipynb": SOLVED, "ann/.ipynb_checkpoints/a-checkpoint.ipynb": PARTLY, "bo/a.ipynb": PARTLY}, 2),
        ({"a.ipynb": notebook("import bins", *CELLS), "bins.py": "", "report.pdf": "", "data/a.csv": ""}, 1),
        ({"a.ipynb": SOLVED, "Copy of a.ipynb": SOLVED, "a (1).ipynb": SOLVED}, 1),
    ],
)
@pytest.mark.parametrize("as_zip", [False, True])
def test_notebooks_in_a_download(tmp_path, files, ids, as_zip):
    path = zipped(files, tmp_path / "all.zip") if as_zip else write_files(tmp_path / "all", files)
    submissions = [entry.read() for entry in find_download(find_lab("cartpole"), path).entries]
    assert [(one.missing, one.flags) for one in submissions] == [({}, [])] * ids


def test_a_notebook_that_is_named_is_the_one_checked(tmp_path):
    write_files(tmp_path, {"a.ipynb": SOLVED, "b.ipynb": PARTLY, NAME: SELECT_ONLY + "\n", "bins.py": ""})
    submission = read_submission(find_lab("cartpole"), tmp_path / "a.ipynb", "")
    assert (graded_file(submission), submission.flags, "bins.py" in submission.sources) == ("a.ipynb", [], True)


def retyped(text, index, kind):
    content = json.loads(text)
    content["cells"][index]["cell_type"] = kind
    return json.dumps(content)


@pytest.mark.parametrize("kind", ["raw", "markdown", "Code", "python"])
def test_work_in_a_cell_that_is_not_for_code_is_told_and_flagged(kind):
    index = next(index for index, cell in enumerate(CELLS) if "def select(" in cell)
    submission = handed_in("cartpole", {"lab.ipynb": retyped(SOLVED, index, kind)})
    assert flags(submission) == ["file-left-out"]
    [note] = submission.notes
    assert f"cell {index + 1} was not run: its type is '{kind}'" in note.text
    assert "only work on select" in note.text


@pytest.mark.parametrize(("kind", "notes"), [("raw", 0), ("markdown", 0), ("sql", 1)])
def test_another_cell_is_told_of_only_if_its_type_is_unknown(kind, notes):
    submission = handed_in("cartpole", {"lab.ipynb": retyped(notebook(OTHER_SELECT, *CELLS), 0, kind)})
    assert (len(submission.notes), submission.flags) == (notes, [])
