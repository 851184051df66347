"""`grade --scheduler`, with a real Dask scheduler and two workers on loopback."""

import json
import shutil
import socket
import subprocess

import pytest
from support import COMMAND, ROOT, bellmark, eventually, grade, results_in, write_variant


def unable_to_read(*folders):
    """Stands for a machine that does not have these."""
    return f"""
import sys
def hook(event, arguments):
    if event in ("open", "os.scandir", "os.listdir") and str(arguments[0]).startswith({tuple(map(str, folders))}):
        raise FileNotFoundError(arguments[0])
sys.addaudithook(hook)
"""


def is_running_student_code(worker):
    return len(worker.children(recursive=True)) > 1


def grading(dask, lab, path, out):
    command = [*COMMAND, "grade", lab, path, "--out", out, "--seed", "1", "--scheduler", dask.address]
    return subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


@pytest.mark.long
def test_a_cluster_gives_the_local_results_in_its_own_sandbox_though_a_worker_dies(tmp_path, small_lab, dask):
    work, secret = tmp_path / "class", tmp_path / "workers-own.txt"
    secret.write_text("a key")
    for name in ("good-plain", "wrong-update", "middling-coarse", "broken-merge-markers"):
        shutil.copytree(ROOT / "examples/cartpole" / name, work / name)
    write_variant(work / "prying", "cartpole", q_learning=f"print(open({str(secret)!r}).read())")
    for _ in range(2):
        dask.add_worker(unable_to_read(small_lab, work, tmp_path / "far"))
    (small_lab / "course.yaml").write_text("lab: .\n")
    grader = grading(dask, small_lab / "course.yaml", work, tmp_path / "far")
    eventually(lambda: is_running_student_code(dask.workers[0]), "a task on the first worker")
    assert grader.poll() is None
    orphans = dask.workers[0].children(recursive=True)
    dask.workers[0].kill()
    output = grader.communicate(timeout=180)[0]
    assert grader.returncode == 0, output

    far = results_in(tmp_path / "far")
    assert far == grade(small_lab, work, tmp_path / "near")
    assert far["good-plain"]["checks"]["learning"]["measure"]["runs"] == 8
    assert "sandbox" in far["prying"]["flags"]
    assert "a key" not in json.dumps(far)
    assert not dask.workers[1].children()
    eventually(lambda: not any(one.is_running() and one.status() != "zombie" for one in orphans), "their end")


def test_a_worker_with_another_version_is_refused(tmp_path, dask):
    dask.add_worker("from graders.engine import fingerprints; fingerprints.version = lambda library: '0.1'")
    grader = grading(dask, "cartpole", ROOT / "starter/cartpole", tmp_path / "out")
    assert "has another version" in grader.communicate(timeout=180)[0]
    assert grader.returncode == 2
    assert not (tmp_path / "out/results.json").exists()


def test_losing_the_scheduler_is_named(tmp_path, dask):
    dask.add_worker()
    grader = grading(dask, "cartpole", ROOT / "examples/cartpole", tmp_path / "out")
    eventually(lambda: is_running_student_code(dask.workers[0]), "a task")
    dask.scheduler.kill()
    output = grader.communicate(timeout=180)[0]
    assert grader.returncode == 2
    assert "Error: The connection to the scheduler was lost" in output


def test_an_address_that_is_none_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        address = f"carrier-pigeon://127.0.0.1:{ours.getsockname()[1]}"
        arguments = ("cartpole", ROOT / "starter/cartpole", "--out", tmp_path / "out", "--scheduler", address)
        assert f"No Dask scheduler answers at {address}" in bellmark("grade", *arguments, status=2)
    assert not (tmp_path / "out").exists()
