"""The fallback to an unprivileged user, on machines that are not quite usual."""

import json
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from downloads import SELECT_ONLY, write_files
from support import ROOT, WITHOUT_LANDLOCK, bellmark, eventually

from graders.sandbox.host.users import reserve_user

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="the fallback is for root")


@pytest.mark.parametrize("release", ["6.6.31+rpt-rpi-v8", "5.15.0+", "4.18.0_553.el8", "4.4.0", platform.release()])
def test_the_kernels_release_does_not_matter(release):
    code = (
        f"import platform; platform.release = lambda: {release!r}; "
        "from graders.sandbox.host.isolation import strongest; print(strongest())"
    )
    assert subprocess.check_output([*WITHOUT_LANDLOCK, sys.executable, "-c", code], cwd=ROOT) == b"user\n"


def test_a_rootless_container_grades_as_one_of_its_own_users(tmp_path):
    for package in ("environments", "graders", "reports", "starter"):  # into a private folder
        shutil.copytree(ROOT / package, tmp_path / package)
    write_files(tmp_path / "one", {"q_learning.py": f"import os\nprint(os.getuid())\n{SELECT_ONLY}"})
    command = [*WITHOUT_LANDLOCK, sys.executable, "graders/run.py", "grade", "cartpole", "one", "--out", "out"]
    once_mapped = ["unshare", "--user", "sh", "-c", 'read go && exec "$@"', "sh"]
    with subprocess.Popen([*once_mapped, *command, "--jobs", "1"], cwd=tmp_path, stdin=subprocess.PIPE) as grader:
        process = Path("/proc", str(grader.pid))
        eventually(lambda: (process / "ns/user").readlink() != Path("/proc/self/ns/user").readlink())
        for name in ("uid_map", "gid_map"):
            (process / name).write_text("0 0 65536")
        grader.communicate(b"\n")
    results = json.loads((tmp_path / "out/results.json").read_text())
    [result] = results["submissions"]
    assert (results["isolation"], result["score"]) == ("unprivileged-user+seccomp", 10)
    assert 0 < int(result["printed"].split()[0]) < 65536


@pytest.mark.parametrize(
    ("container", "way_out"),
    [(["unshare", "--map-root-user"], "/etc/subuid"), (["setpriv", "--bounding-set=-chown"], "CHOWN")],
)
def test_a_container_that_has_no_second_user_gets_one_message(tmp_path, container, way_out):
    arguments = ("grade", "cartpole", ROOT / "starter/cartpole", "--out", tmp_path / "out", "--jobs", 1)
    printed = bellmark(*arguments, prefix=[*container, *WITHOUT_LANDLOCK], status=2)
    assert way_out in printed
    assert "Traceback" not in printed


def test_no_two_sandboxes_share_a_user():
    first, first_reservation = reserve_user()
    second, second_reservation = reserve_user()
    with first_reservation, second_reservation:
        assert first != second
