"""Runs a students' kit as it would run on their machines."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy
from support import bellmark

UNIX_ONLY = ["fcntl", "grp", "landlock", "pty", "pwd", "pyseccomp", "resource", "termios", "tty"]
STAFF_ONLY = ["copydetect", "dateparser", "flask", "openpyxl", "python_calamine", "waitress"]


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


def new_environment(folder):
    """Returns its Python. To save time it borrows the dependencies and pip, but not Bellmark."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    # A path in a .pth file does not bring in the checkout.
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(str(Path(numpy.__file__).parents[1]))
    return folder / "bin/python"


def install(python, kit):
    """As its README.txt says."""
    run(python, kit / "install.py", "--no-deps", "--no-compile", "--disable-pip-version-check")


def unpacked_kit(lab, folder):
    """Returns a way to run its commands, with its wheel unpacked onto the path."""
    bellmark("kit", lab, "--out", folder / "kit.zip")
    shutil.unpack_archive(folder / "kit.zip", folder / "kit")
    for wheel in folder.glob("kit/*.whl"):
        shutil.unpack_archive(wheel, folder / "site", "zip")
    (folder / "site/sitecustomize.py").write_text(WITHOUT_UNIX)
    program = (sys.executable, "-c", "from graders.cli.app import main_for_students as main; main()")
    environment = {**os.environ, "PYTHONPATH": str(folder / "site")}
    return lambda *arguments, **options: run(*program, *arguments, cwd=folder, env=environment, **options)
