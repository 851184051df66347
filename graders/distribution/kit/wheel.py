"""Builds the students' Bellmark as a wheel, from the project's own metadata."""

import re
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from hatchling.builders.wheel import WheelBuilder

from graders.config.lab import COURSE
from graders.distribution.kit.contents import Files
from graders.storage import digest

# Only staff's commands import these.
_STAFF_ONLY = "copydetect dateparser hatchling landlock openpyxl pyseccomp python-calamine tzdata xlrd"


def requirements() -> list[str]:
    names = {line: re.split(r"[^\w.-]", line)[0] for line in _project()["dependencies"]}
    return [line for line, name in names.items() if name not in _STAFF_ONLY.split()]


def wheel(files: Files) -> tuple[str, bytes]:
    """Its file's name and content."""
    project = {key: _project()[key] for key in ("name", "license", "requires-python")}
    project |= {
        # pip passes over a wheel whose version is installed already, so each kit has a version of its own.
        "version": f"0+kit{digest([sorted(files.items()), requirements()])[:8]}",
        "description": "Bellmark's commands for students, with one lab",
        "dependencies": requirements(),
        "scripts": {"bellmark": "graders.cli.app:main_for_students"},
    }
    with tempfile.TemporaryDirectory(prefix="bellmark-") as root:
        for name, content in files.items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_bytes(content)
        # Forced, so that no ignore file and no rule of the builder's leaves one out.
        target = {"force-include": {name: name for name in sorted(files)}, "bypass-selection": True}
        config = {"project": project, "tool": {"hatch": {"build": {"targets": {"wheel": target}}}}}
        [built] = map(Path, WheelBuilder(root, config=config).build(directory=root, versions=["standard"]))
        return built.name, built.read_bytes()


def _project() -> dict[str, Any]:
    project: dict[str, Any] = tomllib.loads((COURSE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return project
