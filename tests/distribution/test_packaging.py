"""An installed Bellmark does what the checkout does, from any folder."""

import shutil
import subprocess
import sys
import sysconfig

import pytest
from support import COMMAND, ROOT, results_in


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.long
def test_an_installed_bellmark_grades(tmp_path, source):
    project = tmp_path / "project"
    shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "out", "__pycache__"))
    pip = (sys.executable, "-m", "pip")
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, project)
        [package] = tmp_path.glob("*.whl")
    else:
        for command in (
            ["init"],
            ["add", "."],
            ["-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-m", "t"],
        ):
            run("git", *command, cwd=project)
        package = f"git+{project.as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    run(*pip, "--python", tmp_path / "env/bin/python", "install", "--no-deps", package)
    shutil.rmtree(project)
    # The dependencies are borrowed, to save a minute. A path in a .pth file does not bring in the checkout.
    [packages] = tmp_path.glob("env/lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    bellmark, course = tmp_path / "env/bin/bellmark", packages / "graders/course"
    for program, kit in (([bellmark], "installed.zip"), (COMMAND, "checkout.zip")):
        run(*program, "kit", "cartpole", "--out", kit, cwd=tmp_path)
    assert (tmp_path / "installed.zip").read_bytes() == (tmp_path / "checkout.zip").read_bytes()
    run(bellmark, "start", "cartpole", "class/starter", cwd=tmp_path)
    shutil.copytree(course / "reference/cartpole", tmp_path / "class/reference")
    (tmp_path / "class/thief.py").write_text(f"exec(open({str(course / 'reference/cartpole/q_learning.py')!r}).read())")
    run(bellmark, "grade", "cartpole", "class", "--out", "out", cwd=tmp_path)
    assert {id: one["score"] for id, one in results_in(tmp_path / "out").items()} == {
        "reference": 100,
        "starter": 0,
        "thief.py": 0,
    }
