import subprocess
import sys

import pytest
from support import ROOT, bellmark, write_variant


def run_pytest(folder):
    return subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=folder, capture_output=True, text=True).stdout


@pytest.mark.long
def test_pytest_in_a_started_folder_runs_the_checks(tmp_path):
    bellmark("start", "cartpole", cwd=tmp_path)
    folder = tmp_path / "cartpole"
    printed = run_pytest(folder)
    assert "4 failed, 2 skipped" in printed
    assert "discretize returns () for every reading" in printed
    (folder / "q_learning.py").write_text((ROOT / "reference/cartpole/q_learning.py").read_text())
    assert "6 passed" in run_pytest(folder)


def test_start_never_overwrites(tmp_path):
    (tmp_path / "q_learning.py").write_text("my work")
    assert "already has q_learning.py" in bellmark("start", "cartpole", tmp_path, status=2)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["my work"]


def test_check_shows_the_smallest_counterexample_and_the_formula(tmp_path):
    write_variant(tmp_path, "cartpole", {"(target - q[state][action])": "target"})
    printed = bellmark("check", "cartpole", "--only", "update", cwd=tmp_path, status=1)
    assert "With Q[s] = [1, 0], a = 0, reward = 0, Q[s′] = [0, 0], alpha = 0.5, gamma = 0.5," in printed
    assert "your update computes   Q + alpha·(reward + gamma·max Q[s′])\n" in printed
    assert "Score: 0 / 25" in printed


def test_an_unlisted_formula_is_recovered(tmp_path):
    write_variant(
        tmp_path, "cartpole", {"reward + gamma * max(q[next_state])": "2 * reward + gamma**2 * max(q[next_state])"}
    )
    printed = bellmark("check", "cartpole", tmp_path, "--only", "update", status=1)
    assert "computes   Q + alpha·(2·reward + gamma²·max Q[s′] − Q)\n" in printed


def test_what_no_formula_explains_gets_the_counterexample_alone(tmp_path):
    write_variant(tmp_path, "cartpole", {"(target - q[state][action])": "(target * (reward < 3) - q[state][action])"})
    printed = bellmark("check", "cartpole", tmp_path, "--only", "update", status=1)
    assert "should become" in printed
    assert "computes" not in printed


@pytest.mark.long
def test_check_catches_a_hang_without_a_sandbox_and_carries_on(tmp_path):
    write_variant(tmp_path, "cartpole", q_learning="def select(q, state):\n    while True:\n        pass\n")
    printed = bellmark("check", "cartpole", tmp_path, "--page", tmp_path / "page.html", status=1)
    assert "endless loop" in printed
    assert "Score: 90 / 100" in printed
    assert "while True:" in (tmp_path / "page.html").read_text()


def test_a_mistyped_check_gets_a_suggestion():
    assert "Did you mean 'update'?" in bellmark("check", "cartpole", "--only", "updat", status=2)


def test_check_needs_neither_fork_nor_unix_modules(tmp_path):
    program = (
        "import os, sys; del os.fork; "
        "sys.modules.update(dict.fromkeys(['landlock', 'pyseccomp', 'graders.sandbox.host.confine']));"
        "from graders.cli import main; main()"
    )
    done = subprocess.run([sys.executable, "-c", program, "check", "cartpole", ROOT / "reference/cartpole"], cwd=ROOT)
    assert done.returncode == 0
