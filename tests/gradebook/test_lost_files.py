"""A class never goes on in silence without its rules or its marks."""

import re
import shutil
from pathlib import Path

import pytest
from downloads import SELECT_ONLY, write_files
from staff import Refusal, run

GRADE = ("grade", "cartpole", "handed-in", "--out", "class", "--seed", 1, "--jobs", 1)
EXPORT = ("export", "class", "csv", "--out", "now.csv")


@pytest.fixture(params=["today", "0.1.0"])
def marked_class(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path / "handed-in", {"ada/q_learning.py": SELECT_ONLY})
    if request.param == "today":
        run(*GRADE)
        run("mark", "class", "ada", "due=2030-01-01 12:00", "--by", "Kim")  # results.json does not show this one
    else:
        shutil.copytree(Path(__file__).with_name("stored_by_0_1_0") / "class", "class")
    return Path("class")


@pytest.mark.parametrize("name", ["course.yaml", "marks.json"])
def test_a_deleted_file_stops_every_command_until_it_is_made_anew(marked_class, name):
    results = (marked_class / "results.json").read_bytes()
    (marked_class / name).unlink()
    for command in (GRADE, EXPORT, ("mark", "class"), ("publish", "class", "--out", "site")):
        with pytest.raises(Refusal, match=f"class/{name} is missing.*backup") as refusal:
            run(*command)
    assert not (marked_class / name).exists()
    assert (marked_class / "results.json").read_bytes() == results
    (marked_class / name).write_text(re.search("just the line `(.*)`", str(refusal.value))[1])
    assert "Wrote now.csv" in run(*EXPORT)
