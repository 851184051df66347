"""Labs that ask for trained weights, or for files in sub-folders."""

import nbformat
import pytest
from downloads import write_files
from notebooks import handed_in, notebook

from graders.config.lab import find_lab
from graders.config.starters import starter
from graders.intake.folders import find_download
from graders.intake.listing import File
from graders.intake.weights import candidates
from graders.interactive.starter_notebook import starter_notebook

SETTINGS = """\
title: Two files
credit: None.
files: [agents/model.py, model.py]
weights: [policy.npz]
checks: [{id: one, points: 100, summary: One.}]
"""
STARTER = {
    "agents/model.py": "def act():\n    return 0\n",
    "model.py": "import agents.model\ndef run():\n    return 0\n",
}
CODE = {name: text.replace("0", "1") for name, text in STARTER.items()}
WORK = CODE | {"agents/tools.py": "", "policy.npz": b"w"}


@pytest.fixture
def lab(tmp_path):
    files = {"lab.yaml": SETTINGS, "handout.md": "# Two\n"} | {
        f"starter/{name}": text for name, text in STARTER.items()
    }
    return str(write_files(tmp_path / "lab", files))


@pytest.mark.parametrize("around", ["", "week 3/"])
def test_namesakes_are_told_apart_by_their_folders(lab, around):
    submission = handed_in(lab, {around + name: text for name, text in WORK.items()})
    assert (submission.sources, submission.flags) == (CODE | {"agents/tools.py": ""}, [])


def test_namesakes_in_a_folder_named_like_the_labs_own_are_flagged(lab):
    submission = handed_in(lab, {f"agents/{name}": text for name, text in WORK.items()})
    assert [flag.id for flag in submission.flags] == ["ambiguous-file"]


def test_a_folder_with_the_labs_folders_is_one_submission(lab, tmp_path):
    [entry] = find_download(find_lab(lab), write_files(tmp_path / "work", CODE)).entries
    assert entry.read().sources == CODE


def test_files_that_cannot_share_a_namespace_are_written_by_cells(lab):
    cells = nbformat.reads(starter_notebook(find_lab(lab), lab), 4).cells
    code = [cell.source.replace("return 0", "return 1") for cell in cells if cell.cell_type == "code"]
    submission = handed_in(lab, {"a.ipynb": notebook(*code), "policy.npz": b"w"})
    assert (submission.missing, submission.flags) == ({}, [])
    assert {name: text.partition("\n")[2] for name, text in submission.sources.items()} == CODE


@pytest.mark.parametrize(
    ("files", "flags"),
    [
        ({"out/Policy (1).npz": b"w", "other.npz": b"x"}, []),
        ({"best.npz": b"w"}, []),
        ({"policy.npz": b"w", "old/policy.npz": b"x"}, ["ambiguous-file"]),
        ({"policy.npz": b"w", **{f"{n}.csv": b"1" for n in range(60)}}, []),
    ],
)
def test_weights_are_found(lab, files, flags):
    submission = handed_in(lab, CODE | files)
    assert (submission.data["policy.npz"], [flag.id for flag in submission.flags]) == (b"w", flags)


@pytest.mark.parametrize(
    ("files", "words"),
    [({"a.npz": b"", "b.npz": b""}, "is missing"), ({"policy.npz": bytes(17 * 2**20)}, "limit for weights is 16 MB")],
)
def test_weights_that_cannot_be_taken_say_why(lab, files, words):
    assert words in handed_in(lab, CODE | files).missing["policy.npz"]


GIVEN = {
    "model.py": "import agents.model\nfrom infra.maths import (\n    tiles,\n)\ndef run():\n    return 0\n",
    "infra/maths/tiles.py": "import base\n",
    "base.py": "SIZE = open('size.txt').read()\n",
    "size.txt": "3",
    "demo.py": "print(1)\n",
}


@pytest.fixture
def lab_with_helpers(lab):
    write_files(find_lab(lab).material("starter"), GIVEN | {"old/model.py": "secret = 1\n"})
    return lab


def test_the_starter_has_the_folders_that_it_imports_and_no_others(lab_with_helpers):
    assert starter(find_lab(lab_with_helpers)) == STARTER | GIVEN


@pytest.mark.parametrize("own", [{}, {"base.py": "SIZE = 4\n"}, {"lib/base.py": "SIZE = 4\n"}])
def test_the_starters_helpers_stand_in_for_those_that_were_not_handed_in(lab_with_helpers, own):
    code = CODE | {"model.py": GIVEN["model.py"].replace("0", "1")}
    submission = handed_in(lab_with_helpers, code | own)
    given = {name: GIVEN[name] for name in ["infra/maths/tiles.py", *([] if own else ["base.py"])]}
    assert submission.sources == code | own | given
    assert submission.data == ({} if own else {"size.txt": b"3"})
    assert {note.id for note in submission.notes} == {"files.given"}


@pytest.mark.parametrize(("wanted", "given"), [("net.pt", "net.pth"), ("net.pth", "best.pt")])
def test_pytorchs_two_suffixes_stand_for_each_other(wanted, given):
    files = [File(name, 1, lambda: b"w") for name in (given, "net.npz")]
    assert candidates(wanted, files) == files[:1]
