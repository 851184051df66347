"""Runs a students' kit as it would run on their machines."""

import os
import shutil
import subprocess
import sys

from support import bellmark

UNIX_ONLY = ["fcntl", "grp", "landlock", "pty", "pwd", "pyseccomp", "resource", "termios", "tty"]
STAFF_ONLY = ["copydetect", "dateparser", "openpyxl", "python_calamine"]


# As sitecustomize, this holds for the commands' own child processes too. psutil has other code for Windows.
WITHOUT_UNIX = f"""\
import os, sys, psutil
del os.fork, os.forkpty, os.killpg, os.sched_getaffinity
sys.modules.update(dict.fromkeys({UNIX_ONLY + STAFF_ONLY}))
"""


def run(*command, status=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def unpacked_kit(lab, folder):
    """Returns a way to run its commands, with its wheel unpacked onto the path."""
    bellmark("kit", lab, "--out", folder / "kit.zip")
    shutil.unpack_archive(folder / "kit.zip", folder / "kit")
    shutil.unpack_archive(next(folder.glob("kit/*.whl")), folder / "site", "zip")
    (folder / "site/sitecustomize.py").write_text(WITHOUT_UNIX)
    program = (sys.executable, "-c", "from graders.cli.app import main_for_students as main; main()")
    environment = {**os.environ, "PYTHONPATH": str(folder / "site")}
    return lambda *arguments, **options: run(*program, *arguments, cwd=folder, env=environment, **options)
