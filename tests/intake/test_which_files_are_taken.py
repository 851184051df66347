"""The solution among a student's files, and the helpers and data that go with it."""

import re

import pytest

from graders.config.lab import built_in_labs, find_lab
from graders.config.starters import starter
from graders.intake.files import Contents, assemble
from graders.intake.listing import File

TOUCHES = {
    "comment": lambda text: f"# Ada Alder, 1001\n{text}",
    "docstring": lambda text: text.replace('"""', '"""By Björn. ', 1),
    "no comments": lambda text: re.sub("# TODO.*", "", text),
    "constant": lambda text: f"{text}\nAUTHOR = 'Ada'\nprint(AUTHOR)\n",
    "bare name": lambda text: f"Ada Alder 1001\n{text}",
}


def assembled(lab, files):
    listed = [File(path, len(text), text.encode) for path, text in files.items()]
    return assemble(find_lab(lab), "one", Contents(listed))


@pytest.mark.parametrize("touch", TOUCHES)
@pytest.mark.parametrize("name", built_in_labs())
def test_a_starter_without_work_gives_way_to_the_solution(name, touch):
    lab = find_lab(name)
    main = lab.settings.files[-1]
    solution = (lab.material("reference") / main).read_text()
    for other, flags in (("lab6_solution.py", ["renamed-file"]), (f"final/{main}", [])):
        submission = assembled(name, starter(lab) | {main: TOUCHES[touch](starter(lab)[main]), other: solution})
        assert submission.sources[main] == solution
        assert [flag.id for flag in submission.flags] == flags


def test_what_the_code_names_is_taken_from_outside_its_folder_and_before_other_files():
    files = {"lab/src/q_learning.py": "import rates", "lab/common/Rates.py": "open('../data/Z.txt')"}
    files |= {"lab/data/z.txt": "12345", "lab/other/plots.py": ""} | {f"lab/src/{n}.csv": "" for n in range(60)}
    submission = assembled("cartpole", files)
    assert set(submission.sources) == {"q_learning.py", "common/Rates.py"}
    assert submission.data["data/z.txt"] == b"12345"
    assert {note.id for note in submission.notes} == {"files.left-out"}
    assert submission.flags == []


@pytest.mark.parametrize(("code", "file"), [("import big", "big.py"), ("open('big.npy')", "big.npy")])
def test_a_limit_that_drops_a_needed_file_says_so(code, file):
    submission = assembled("cartpole", {"q_learning.py": code, file: "#" * 5 * 2**20})
    assert [flag.id for flag in submission.flags] == ["file-left-out"]
    assert f"{file} is too large" in submission.notes[0].text
