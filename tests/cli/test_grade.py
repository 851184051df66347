"""The grade command: its results, its seed, its isolation, and what it does with awkward input."""

import json
import os
import shutil
import signal
import stat
import subprocess
import sys

import psutil
import pytest
from support import COMMAND, ROOT, WITHOUT_LANDLOCK, bellmark, eventually, grade, results_in, write_variant

from graders.config.lab import find_lab
from graders.engine.student import Job, Student, Substitutions
from graders.errors import UserError
from graders.submission import Submission

REFERENCE = (ROOT / "reference/cartpole/q_learning.py").read_text()


def test_results_have_the_published_shape(graded_reference):
    stored = json.loads((graded_reference("cartpole") / "results.json").read_text())
    assert (stored["format"], stored["lab"], stored["isolation"]) == (1, "cartpole", "landlock+seccomp")
    checks = stored["submissions"][0]["checks"]
    assert [check["id"] for check in checks] == ["state", "select", "explore", "update", "terminal", "learning"]
    assert all({"status", "points", "max_points", "message", "mistakes"} <= check.keys() for check in checks)
    measure = checks[-1]["measure"]
    assert 195 <= measure["low"] <= measure["value"] <= measure["high"]
    assert (measure["runs"], measure["at_least"], measure["trained_on"]) == (32, True, "twin")


@pytest.mark.long
def test_the_same_seed_gives_the_same_results_whatever_the_jobs(tmp_path, small_lab):
    def everything(out, *options, **keywords):
        grade(small_lab, ROOT / "examples/cartpole", tmp_path / out, *options, **keywords)
        return (tmp_path / out / "results.json").read_text()

    first = everything("one", "--jobs", 1)
    assert len(results_in(tmp_path / "one")) >= 12
    assert everything("two", "--jobs", 2) == first
    assert everything("other", seed=2) != first


def test_a_secret_seed_is_kept_for_regrades(tmp_path, small_lab):
    first, again, elsewhere = (grade(small_lab, small_lab / "reference", tmp_path / out, seed=None) for out in "aab")
    assert first == again != elsewhere
    assert stat.S_IMODE((tmp_path / "a/.seed").stat().st_mode) == 0o600


def test_an_unsettled_result_is_flagged_and_settle_spends_more_on_it_alone(tmp_path, small_lab):
    write_variant(tmp_path / "class/noisy", "cartpole", {"max(0.01, 0.99**episode)": "0.1"})
    shutil.copytree(ROOT / "starter/cartpole", tmp_path / "class/starter")
    before = grade(small_lab, tmp_path / "class", tmp_path / "out")
    written = (tmp_path / "out/students/starter.html").stat().st_mtime_ns
    after = grade(small_lab, tmp_path / "class", tmp_path / "out", "--settle")
    assert before["noisy"]["flags"] == ["unsettled"]
    assert [results["noisy"]["checks"]["learning"]["measure"]["runs"] for results in (before, after)] == [8, 24]
    assert (after["starter"], (tmp_path / "out/students/starter.html").stat().st_mtime_ns) == (
        before["starter"],
        written,
    )


def test_a_fault_in_the_grader_is_not_the_students(tmp_path, small_lab):
    with (small_lab / "checks.py").open("a") as checks:
        checks.write('\ndef select(work):\n    """a check with a bug"""\n    return 1 / 0\n')
    result = grade(small_lab, small_lab / "reference", tmp_path / "out")["reference"]
    assert (result["checks"]["select"]["status"], result["checks"]["select"]["mistakes"]) == ("error", [])
    assert result["provisional"]
    assert "grader-error" in result["flags"]
    assert result["checks"]["update"]["points"] == 25


def test_files_as_people_save_them_grade_alike(tmp_path, small_lab):
    saved = {
        "plain/q_learning.py": REFERENCE.encode(),
        "bom-crlf/q_learning.py": REFERENCE.replace("\n", "\r\n").encode("utf-8-sig"),
        "utf16/q_learning.py": REFERENCE.encode("utf-16"),
        "windows/q_learning.py": REFERENCE.encode("cp1252"),
        "renamed/lab 6/Q_Learning (1).py": REFERENCE.encode(),
        "beside-the-starter/q_learning.py": (ROOT / "starter/cartpole/q_learning.py").read_bytes(),
        "beside-the-starter/mine/q_learning.py": REFERENCE.encode(),
        "loose.py": REFERENCE.encode(),
    }
    for name, content in saved.items():
        (tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "class" / name).write_bytes(content)
    results = grade(small_lab, tmp_path / "class", tmp_path / "out")
    assert len(results) == 7
    assert {result["score"] for result in results.values()} == {results["plain"]["score"]}
    assert results["plain"]["score"] >= 60


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("cartpol", "."), "Did you mean 'cartpole'?"),
        (("cartpole", "nowhere"), "nowhere does not exist"),
        (("cartpole", "."), "holds no submission"),
    ],
)
def test_bad_arguments_name_their_cause(tmp_path, arguments, words):
    assert words in bellmark("grade", *arguments, "--out", "out", cwd=tmp_path, status=2)
    assert not (tmp_path / "out").exists()


def test_another_labs_results_are_not_overwritten(graded_reference):
    out = graded_reference("cartpole")
    assert "holds results of the lab cartpole" in bellmark(
        "grade", "rocket", ROOT / "starter/rocket", "--out", out, status=2
    )


def test_a_mistake_in_lab_yaml_names_the_file_and_the_key(small_lab):
    (small_lab / "lab.yaml").write_text((small_lab / "lab.yaml").read_text().replace("points: 25", "pionts: 25"))
    printed = bellmark("check", small_lab, status=2)
    assert "lab.yaml" in printed
    assert "pionts" in printed


def test_grading_is_refused_if_the_sandbox_can_read_what_it_must_not():
    job = Job(find_lab("cartpole"), Submission("any"), "landlock", protected=[json.__file__])
    with pytest.raises(UserError, match="Student code could read"), Student(job, "state", Substitutions()) as student:
        student.constant("GAMMA", float)


def test_without_landlock_it_uses_another_user_or_refuses(tmp_path, small_lab):
    (tmp_path / "victim").write_text("untouched")
    attack = (
        f"import os\nprint(os.getuid())\ntry:\n    open({str(tmp_path / 'victim')!r}, 'w')\nexcept OSError:\n    pass\n"
    )
    write_variant(tmp_path / "one", "cartpole", q_learning=attack)
    arguments = ("grade", small_lab, tmp_path / "one", "--out", tmp_path / "out")
    if os.geteuid() != 0:
        assert "--trusted" in bellmark(*arguments, prefix=WITHOUT_LANDLOCK, status=2)
        return
    # Whether the checkout is private depends on the machine, and decides whether the probe lets grading start.
    done = subprocess.run([*WITHOUT_LANDLOCK, *COMMAND, *arguments], capture_output=True, text=True)
    if all(folder.stat().st_mode & stat.S_IXOTH for folder in (ROOT, *ROOT.parents)):
        assert (done.returncode, "chmod go-rwx" in done.stderr) == (2, True)
    private = tmp_path / "checkout"
    for package in ("environments", "graders", "reports"):
        shutil.copytree(ROOT / package, private / package)
    subprocess.run([*WITHOUT_LANDLOCK, sys.executable, private / "graders/run.py", *arguments], check=True)
    result = results_in(tmp_path / "out")["one"]
    assert json.loads((tmp_path / "out/results.json").read_text())["isolation"] == "unprivileged-user+seccomp"
    assert int(result["printed"]) > 0
    assert result["score"] >= 60
    assert (tmp_path / "victim").read_text() == "untouched"


def test_trusted_grading_agrees_and_is_recorded(tmp_path, small_lab):
    sandboxed = grade(small_lab, small_lab / "reference", tmp_path / "a")
    assert grade(small_lab, small_lab / "reference", tmp_path / "b", "--trusted") == sandboxed
    assert json.loads((tmp_path / "b/results.json").read_text())["isolation"] == "none"


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_stopping_the_grader_leaves_no_process_or_file(tmp_path, how):
    write_variant(tmp_path / "one", "cartpole", q_learning="open('running', 'w').close()\nwhile True:\n    pass\n")
    (tmp_path / "tmp").mkdir()
    command = [*COMMAND, "grade", "cartpole", tmp_path / "one", "--out", tmp_path / "out"]
    grader = subprocess.Popen(
        command,
        env={**os.environ, "TMPDIR": str(tmp_path / "tmp")},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    eventually(lambda: list(tmp_path.glob("tmp/*/running")), "the submission to start")
    family = psutil.Process(grader.pid).children(recursive=True)
    grader.send_signal(how)
    assert grader.wait() != 0

    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(lambda: all(map(is_gone, family)), "its processes to end")
    assert list((tmp_path / "tmp").iterdir()) == []
