"""Gradescope's bundle, run by its own scripts, and hosted results within a deadline."""

import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

import psutil
import pytest
from downloads import REFERENCE, SELECT_ONLY, WRONG_UPDATE, write_files
from support import COMMAND, WITHOUT_LANDLOCK, bellmark, eventually, grade

from graders.config.lab import find_lab
from graders.distribution.hosted import container
from graders.distribution.hosted.stages import grade_in_stages
from graders.engine.pools import pool
from graders.engine.seeds import course_secret
from graders.engine.student import Job
from graders.submission import Submission


def hosted(folder, host, files, deadline=800, lab="cartpole"):
    course_secret(folder / "course", None)
    options = ("--for", host, "--out", folder / "results/results.json", "--seed-from", folder / "course")
    return ("hosted", lab, write_files(folder / "student", files), *options, "--deadline", deadline)


def result_in(folder):
    return json.loads((folder / "results/results.json").read_text())


@pytest.mark.skipif(os.geteuid() != 0, reason="Gradescope runs the bundle as root")
@pytest.mark.long
def test_the_bundle_sets_itself_up_and_grades_with_and_without_landlock(tmp_path):
    # Not in tmp_path, which is private: as on Gradescope, only the scripts keep these files from other users.
    with tempfile.TemporaryDirectory() as name:
        top, home = Path(name, "autograder"), Path(name, "opt/bellmark")
        Path(name).chmod(0o755)
        secrets = [top / "source/.seed", top / "submission_metadata.json", home / "graders/course/reference/cartpole"]
        snooping = (
            f"import os\nfor path in {list(map(str, secrets))}:\n"
            "    try:\n        os.close(os.open(path, os.O_RDONLY))\n    except OSError:\n        continue\n"
            "    raise SystemExit\n"
        )
        files = {"submission/lab/q_learning.py": WRONG_UPDATE + snooping, "submission_metadata.json": "{}"}
        local = grade("cartpole", write_files(top, files) / "submission/lab", tmp_path / "out", seed=None)["lab"]
        bellmark("kit", "cartpole", "--gradescope", "--out", tmp_path / "kit.zip", "--seed-from", tmp_path / "out")
        with zipfile.ZipFile(tmp_path / "kit.zip") as bundle:
            assert bundle.getinfo("run_autograder").external_attr >> 16 & 0o111 == 0o111
            bundle.extractall(top / "source")
        Path(shutil.copy(top / "source/run_autograder", top)).chmod(0o755)
        environment = {**os.environ, "AUTOGRADER": str(top), "BELLMARK_HOME": str(home), "PYTHONPATH": ""}
        subprocess.run(["bash", top / "source/setup.sh"], env=environment, check=True)

        assert all(secret.exists() for secret in secrets)
        for prefix, isolation in ((WITHOUT_LANDLOCK, "unprivileged-user+seccomp"), ([], "landlock+seccomp")):
            printed = subprocess.check_output([*prefix, top / "run_autograder"], env=environment, cwd=top, text=True)
            result = result_in(top)
            assert (result["score"], result["output_format"]) == (75, "text")
            assert result["extra_data"] == {"provisional": False, "isolation": isolation, "flags": ["sandbox"]}
            visible = [test for test in result["tests"] if test["visibility"] == "visible"]
            assert [test["score"] for test in visible] == [check["points"] for check in local["checks"].values()]
            assert visible[-1]["output"].startswith(local["checks"]["learning"]["message"])
            assert visible == result["tests"]
            assert printed.count("Flag sandbox:") == 1


def test_a_bundle_holds_a_lab_folder_and_keeps_its_seed(tmp_path, small_lab):
    def built():
        bellmark("kit", small_lab, "--gradescope", "--out", tmp_path / "kit.zip")
        return (tmp_path / "kit.zip").read_bytes()

    assert built() == built()
    source = tmp_path / "source"
    shutil.unpack_archive(tmp_path / "kit.zip", source)
    assert " hosted lab/balance " in (source / "run_autograder").read_text()
    arguments = map(str, hosted(tmp_path, "gradescope", {"q_learning.py": SELECT_ONLY}, lab="lab/balance"))
    subprocess.run([COMMAND[0], "graders/run.py", *arguments], cwd=source, check=True)
    assert result_in(tmp_path)["score"] == 10


def test_prairielearn_gets_a_fraction_or_a_format_error(tmp_path):
    bellmark(*hosted(tmp_path / "a", "prairielearn", {"q_learning.py": SELECT_ONLY}))
    result = result_in(tmp_path / "a")
    assert (result["gradable"], result["score"], result["tests"][1]["points"]) == (True, 0.1, 10)
    bellmark(*hosted(tmp_path / "b", "prairielearn", {"lab.ipynb": "{}"}))
    assert result_in(tmp_path / "b")["gradable"] is False
    assert "cannot be read as a notebook" in result_in(tmp_path / "b")["format_errors"][0]


@pytest.mark.parametrize("ending", ["def broken(:\n", "  x = 1\n y = 2\n", "<<<<<<< HEAD\n"])
def test_a_syntax_error_costs_no_attempt_on_prairielearn(tmp_path, ending):
    bellmark(*hosted(tmp_path, "prairielearn", {"q_learning.py": SELECT_ONLY + ending}))
    result = result_in(tmp_path)
    assert result["gradable"] is False
    assert "q_learning.py, line" in result["format_errors"][0]


def test_a_flag_hides_no_total_on_gradescope(tmp_path):
    files = {"q_learning.py": SELECT_ONLY, "old/q_learning.py": SELECT_ONLY + "\nVERSION = 1\n"}
    printed = bellmark(*hosted(tmp_path, "gradescope", files))
    result = result_in(tmp_path)
    assert {test["visibility"] for test in result["tests"]} == {"visible"}
    assert (result["stdout_visibility"], result["extra_data"]["flags"]) == ("hidden", ["ambiguous-file"])
    assert printed.count("Flag ambiguous-file:") == 1


@pytest.mark.parametrize(("limit", "jobs"), [(768 * 2**20, 1), (6 * 2**30, 2), ("max", 2)])
def test_a_small_container_runs_one_job(tmp_path, monkeypatch, limit, jobs):
    (tmp_path / "memory.max").write_text(f"{limit}\n")
    monkeypatch.setattr(container, "_MEMORY_LIMITS", [tmp_path / "absent", tmp_path / "memory.max"])
    monkeypatch.setattr(container, "cores", lambda: 64)
    assert container.default_jobs(find_lab("cartpole").settings) == jobs


def test_a_deadline_leaves_a_provisional_result(tmp_path):
    assert "The deadline came" in bellmark(*hosted(tmp_path, "gradescope", {"q_learning.py": REFERENCE}, deadline=0))
    assert result_in(tmp_path)["extra_data"]["provisional"]
    assert "time limit" in result_in(tmp_path)["tests"][-1]["output"]


def test_a_grader_that_is_stopped_in_training_leaves_the_rule_checks(tmp_path):
    slow = REFERENCE + "def exploration_rate(episode):\n    sum(range(200_000))\n    return 1\n"
    with psutil.Popen([*COMMAND, *map(str, hosted(tmp_path, "gradescope", {"q_learning.py": slow}))]) as command:
        eventually(lambda: (tmp_path / "results/results.json").exists() and result_in(tmp_path)["score"] >= 60)
        command.children()[0].kill()  # as the deadline does
    result = result_in(tmp_path)
    assert (result["score"], result["extra_data"]["provisional"]) == (60, True)
    assert "time limit" in result["tests"][5]["output"]


def test_an_estimate_comes_before_the_full_runs(small_lab):
    seen = []
    with pool("none", 1) as executor:
        # A twin makes all its runs at once. This reward has none.
        source = f"{REFERENCE}\ndef shape_reward(*_):\n    return 1 + random.random() / 1000\n"
        job = Job(find_lab(str(small_lab)), Submission("", {"q_learning.py": source}), "none")
        grade_in_stages(job, executor, "1", lambda result: seen.append((result.provisional, result.checks[-1])))
    stages = [(is_provisional, check.measure and check.measure.runs) for is_provisional, check in seen]
    assert list(dict.fromkeys(stages)) == [(True, None), (True, 4), (True, 8), (False, 8)]
    assert "estimate" in seen[stages.index((True, 4))][1].message
