"""A machine that runs short of disk, memory or processes costs no student a point."""

import errno
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from downloads import REFERENCE, SELECT_ONLY, write_files
from support import COMMAND, bellmark, eventually, grade, results_in

from graders.config.lab import find_lab
from graders.engine import retries
from graders.engine.pipeline import Options
from graders.engine.pipeline import grade as grade_one
from graders.engine.pools import pool
from graders.engine.student import Job
from graders.errors import MachineError
from graders.submission import Submission

CAN_MOUNT = subprocess.run(["unshare", "-rm", "mount", "-t", "tmpfs", "tmpfs", "/mnt"], capture_output=True)
needs_mounts = pytest.mark.skipif(CAN_MOUNT.returncode != 0, reason="a small disk is mounted in a namespace")
WITH_DATA = {"q_learning.py": f"open('p.json').read()\n{SELECT_ONLY}", "p.json": " " * 300_000}
WRITING = {
    "q_learning.py": f"try:\n    open('log', 'wb', 0).write(bytes(10**6))\nexcept OSError:\n    pass\n{SELECT_ONLY}"
}


def on_small_disk(folder, options="size=256k"):
    """A command's prefix. The mount ends with the command."""
    folder.mkdir(exist_ok=True)
    return ["unshare", "-rm", "sh", "-c", f'mount -t tmpfs -o {options} tmpfs "$0" && exec "$@"', str(folder)]


def select_with(statement):
    """The statement runs within the graded function."""
    return (
        f"{SELECT_ONLY}\nimport os, time\nright = select\n"
        f"def select(*arguments):\n    {statement}\n    return right(*arguments)\n"
    )


def select_check(source):
    job = Job(find_lab("cartpole"), Submission("", {"q_learning.py": source}), "landlock")
    with pool("none", 1) as executor:  # threads, which still use the sandbox
        return grade_one(job, executor, Options(only=["select"])).result.checks[0]


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(retries, "_PAUSES", (0,))


@pytest.mark.long
@needs_mounts
@pytest.mark.parametrize(
    ("files", "disk"), [(WITH_DATA, "size=256k"), (WRITING, "size=256k"), (WITH_DATA, "nr_inodes=3")]
)
def test_a_full_temporary_disk_is_an_error_until_there_is_room(tmp_path, files, disk):
    arguments = ("cartpole", write_files(tmp_path / "one", files), tmp_path / "out", "--jobs", 1)
    environment = {**os.environ, "TMPDIR": str(tmp_path / "small")}
    result = grade(*arguments, prefix=on_small_disk(tmp_path / "small", disk), env=environment)["one"]
    assert {check["status"] for check in result["checks"].values()} == {"error"}
    assert "a result for select" in result["grade"]["waiting"]
    assert f"A disk is full, at {tmp_path / 'small'}" in result["flag_evidence"][0]["evidence"]
    if files is WRITING:
        again = grade(*arguments)["one"]
        assert (again["score"], again["flags"]) == (10, [])


@needs_mounts
def test_a_full_disk_under_the_output_is_named_and_leaves_no_draft(tmp_path):
    prefix = [*on_small_disk(tmp_path / "small", "size=8k"), "sh", "-c", '"$@"; ls -A small', "sh"]
    printed = bellmark("kit", "cartpole", "--out", "small/kit.zip", prefix=prefix, cwd=tmp_path)
    assert printed == "Error: A disk is full, at small/kit.zip. Free some space, then run the same command again.\n"


def test_memory_that_the_machine_refuses_is_an_error_and_memory_past_the_limit_is_not(tmp_path):
    write_files(tmp_path / "one", {"q_learning.py": select_with("bytes(900 * 2**20)")})
    result = grade(
        "cartpole", tmp_path / "one", tmp_path / "out", "--jobs", 1, prefix=["prlimit", f"--as={900 * 2**20}"]
    )
    assert result["one"]["checks"]["select"]["status"] == "error"
    assert "short of memory" in result["one"]["flag_evidence"][0]["evidence"]
    assert select_check(select_with("bytes(2 * 2**30)")).mistakes == ["code.memory"]


@pytest.mark.parametrize("number", [errno.EDQUOT, errno.ENOMEM, errno.ENFILE])
def test_a_shortage_that_a_submission_meets_is_an_error(number):
    assert select_check(select_with(f"raise OSError({number}, 'refused')")).status == "error"


def test_a_shortage_in_training_leaves_the_rule_checks_and_is_no_low_score(small_lab):
    source = f"{REFERENCE}\ndef exploration_rate(episode):\n    raise OSError({errno.ENOMEM}, 'refused')\n"
    with pool("none", 1) as executor:
        result = grade_one(
            Job(find_lab(str(small_lab)), Submission("", {"q_learning.py": source}), "none"), executor, Options()
        )
    assert [check.status for check in result.result.checks] == ["passed"] * 5 + ["error"]


def test_a_submission_cannot_pose_as_killed_by_the_system():
    assert select_check(select_with("os.kill(os.getpid(), 9)")).mistakes == ["code.denied"]


@pytest.mark.long
@pytest.mark.parametrize("generation", [0, 1, 2], ids=["submission", "clean parent", "judge"])
def test_a_process_that_the_system_ends_is_tried_again_in_the_same_run(tmp_path, generation):
    # It waits for the test's word, which the first try never gets.
    waiting = "open('running', 'w').close()\n    while not os.path.exists(GO): pass"
    write_files(tmp_path / "one", {"q_learning.py": f"GO = {str(tmp_path / 'go')!r}\n{select_with(waiting)}"})
    (tmp_path / "tmp").mkdir()
    command = [*COMMAND, "grade", "cartpole", tmp_path / "one", "--out", tmp_path / "out", "--jobs", "1"]
    with psutil.Popen(command, env={**os.environ, "TMPDIR": str(tmp_path / "tmp")}) as grader:
        eventually(lambda: list(tmp_path.glob("tmp/*/running")), "the submission to start")
        submission = max(grader.children(recursive=True), key=lambda process: len(process.parents()))
        [submission, *submission.parents()][generation].kill()
        eventually(lambda: has_ended(submission), "its end")
        (tmp_path / "go").touch()
        assert grader.wait() == 0
    result = results_in(tmp_path / "out")["one"]
    assert (result["score"], result["flags"]) == (10, [])
    eventually(lambda: not list((tmp_path / "tmp").iterdir()), "the scratch folders to go")


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_a_fork_that_fails_is_an_error(tmp_path):
    """Threads and new programs start, but every plain fork is refused: the judges', and the clean parent's."""
    refuse_forks = (
        "import os, sys, pyseccomp as s; f = s.SyscallFilter(s.ALLOW); "
        f"f.add_rule(s.ERRNO({errno.EAGAIN}), 'clone', s.Arg(0, s.MASKED_EQ, 0x100, 0)); "  # without CLONE_VM
        "f.load(); os.execv(sys.argv[1], sys.argv[1:])"
    )
    one = write_files(tmp_path / "one", {"q_learning.py": SELECT_ONLY})
    result = grade("cartpole", one, tmp_path / "out", "--jobs", 1, prefix=[sys.executable, "-c", refuse_forks])["one"]
    assert result["provisional"]
    assert "no more processes" in json.dumps(result["flag_evidence"])


def test_a_task_that_ends_every_judge_takes_no_other_with_it():
    with pool("landlock", 1) as executor:
        fatal = executor.submit(os._exit, 1)
        others = [executor.submit(abs, -number) for number in range(3)]
        assert [future.result() for future in others] == [0, 1, 2]
        with pytest.raises(MachineError, match="judge"):
            fatal.result()


def test_only_the_machines_failures_are_tried_again():
    tries = []

    def fail(error):
        tries.append(error)
        raise error

    with ThreadPoolExecutor(1) as threads, retries.Retrying(threads, threads) as executor:
        for error, kind, count in ((MemoryError(), MachineError, 2), (KeyError(), KeyError, 1)):
            assert type(executor.submit(fail, error).exception()) is kind
            assert tries.count(error) == count
