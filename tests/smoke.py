"""A short tour that puts every library to use. `make lowest` runs it, and `make test` does not."""

import os
import subprocess
import sys

import pytest
from downloads import PDF, REFERENCE, SELECT_ONLY, write_files
from support import ROOT, bellmark, grade

from graders.config.lab import built_in_labs, find_lab

ROSTER = "Student ID,Name\nann,Åsa Öberg-Ängström\nbob,Björn Müller\n"


def test_help_and_a_wrong_option():
    assert "For students" in bellmark("--help")
    assert "--roster" in bellmark("grade", "--help")
    assert "--runs" in bellmark("train", "cartpole", "--help")
    assert "No such option" in bellmark("grade", "--nonsense", status=2)


def test_a_student_checks_trains_and_packs(tmp_path, small_lab):
    bellmark("start", small_lab, "mine", cwd=tmp_path)
    mine = write_files(tmp_path / "mine", {"q_learning.py": SELECT_ONLY, "report.pdf": PDF})
    tests = subprocess.run([sys.executable, "-m", "pytest", "-k", "select"], cwd=mine, capture_output=True, text=True)
    assert "1 passed" in tests.stdout
    write_files(mine, {"q_learning.py": REFERENCE})
    bellmark("train", small_lab, "--runs", 1, cwd=mine)
    assert (mine / "training/learning-curve.png").read_bytes().startswith(b"\x89PNG")
    assert "Hand in" in bellmark("pack", small_lab, cwd=mine)


def test_a_week_from_download_to_site(tmp_path, small_lab):
    files = {"class/ann/q_learning.py": REFERENCE, "class/bob/q_learning.py": REFERENCE}
    write_files(tmp_path, files | {"roster.csv": ROSTER.encode("cp1252")})
    results = grade(small_lab, "class", tmp_path / "out", "--roster", "roster.csv", "--jobs", 1, cwd=tmp_path)
    assert (results["bob"]["name"], results["bob"]["checks"]["update"]["status"]) == ("Björn Müller", "passed")
    with (tmp_path / "out/course.yaml").open("a") as course:
        course.write("timezone: Europe/Stockholm\ndue: 2026-03-14 23:59\n")
    assert "2026-03-15 10:00" in bellmark("mark", "out", "ann", "submitted=15 March 2026 10:00", cwd=tmp_path)
    for command in ("mark out --new-sheet m.xlsx", "mark out --sheet m.xlsx", "similar out", "publish out --out site"):
        bellmark(*command.split(), cwd=tmp_path)
    assert len(list(tmp_path.glob("site/*.html"))) == 3


@pytest.mark.parametrize("lab", built_in_labs())
def test_each_labs_rule_checks_pass_its_reference(lab):
    rules = [check.id for check in find_lab(lab).settings.checks if not check.learning]
    bellmark("check", lab, ROOT / "reference" / lab, *(f"--only={id}" for id in rules))


def test_a_submission_can_use_its_libraries(tmp_path):
    script = (
        "import io, matplotlib.pyplot as plt, scipy.stats, tqdm\n"
        "plt.plot(list(tqdm.trange(3)))\n"
        "HALF = plt.savefig(io.BytesIO()) or scipy.stats.norm.cdf(0)\n"
    )
    source = script + SELECT_ONLY.replace("q[state][action])", "HALF * q[state][action])", 1)
    result = grade("cartpole", write_files(tmp_path / "one", {"q_learning.py": source}), tmp_path / "out")["one"]
    assert (result["score"], result["flags"]) == (10, [])


def test_a_world_is_drawn():
    code = (
        "import environments, gymnasium; "
        "id = next(id for id in gymnasium.registry if id.startswith('bellmark/')); "
        "world = gymnasium.make(id, render_mode='rgb_array'); world.reset(seed=0); print(world.render().ndim)"
    )
    environment = {**os.environ, "SDL_VIDEODRIVER": "dummy"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, cwd=ROOT).endswith(b"3\n")


def test_a_cluster_grades(tmp_path, dask):
    dask.add_worker()
    one = write_files(tmp_path / "one", {"q_learning.py": SELECT_ONLY})
    assert grade("cartpole", one, tmp_path / "out", "--scheduler", dask.address)["one"]["score"] == 10
