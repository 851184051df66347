"""Tries a kit before it is written, in a process that has the kit's files and no others of Bellmark's or the lab's."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from graders.config.lab import Lab
from graders.config.lab_files import files_of
from graders.distribution.kit.core import Files
from graders.distribution.kit.wheel import write_files
from graders.errors import UserError

_SCRIPT = Path(__file__).with_name("trial_run.py")
_LONGEST_CAUSE = 2000


def try_kit(lab: Lab, installed: Files) -> str:
    """`installed` has the files of both wheels. Returns what was found, or raises UserError with the cause."""
    with tempfile.TemporaryDirectory(prefix="bellmark-") as folder:
        site = Path(folder, "site")
        write_files(site, installed)
        write_files(Path(folder, "reference"), files_of(lab.material("reference")))
        search_path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
        done = subprocess.run(
            [sys.executable, "-P", _SCRIPT, lab.name, lab.folder, lab.material("reference")],
            cwd=folder,
            env={**os.environ, "PYTHONPATH": search_path, "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    if done.returncode:
        cause = done.stderr.replace(f"{site}{os.sep}", "").strip()[-_LONGEST_CAUSE:]
        raise UserError(f"No kit was written, since its trial failed.\n{cause}")
    return done.stdout.splitlines()[-1]
