"""Builds a kit's two wheels: the students' Bellmark, which kits share, and the lab."""

import re
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from hatchling.builders.wheel import WheelBuilder

from graders.config import installed_kits
from graders.config.lab import COURSE, PACKAGE, Lab
from graders.distribution.kit.contents import lab_files, lab_requirements
from graders.distribution.kit.core import Files, core_files
from graders.storage import digest

# Only staff's commands import these.
_STAFF_ONLY = "copydetect dateparser flask hatchling landlock openpyxl pyseccomp python-calamine tzdata waitress xlrd"


@dataclass
class Wheel:
    name: str
    description: str
    files: Files  # by their path in the environment
    requirements: list[str]
    scripts: dict[str, str]

    @property
    def version(self) -> str:
        """pip passes over a wheel whose version is installed already, so each content has a version of its own."""
        return f"0+kit{digest([sorted(self.files.items()), self.requirements])[:8]}"

    def build(self) -> tuple[str, bytes]:
        """Its file's name and content."""
        project = {key: _project()[key] for key in ("license", "requires-python")}
        project |= {
            "name": self.name,
            "version": self.version,
            "description": self.description,
            "dependencies": self.requirements,
            "scripts": self.scripts,
        }
        with tempfile.TemporaryDirectory(prefix="bellmark-") as root:
            write_files(Path(root), self.files)
            # Forced, so that no ignore file and no rule of the builder's leaves one out.
            target = {"force-include": {name: name for name in sorted(self.files)}, "bypass-selection": True}
            config = {"project": project, "tool": {"hatch": {"build": {"targets": {"wheel": target}}}}}
            [built] = map(Path, WheelBuilder(root, config=config).build(directory=root, versions=["standard"]))
            return built.name, built.read_bytes()


def wheels(lab: Lab) -> tuple[Wheel, Wheel]:
    """Bellmark's and the lab's. They have no file in common, so pip can replace or remove either."""
    files = core_files()
    stamp = digest([sorted(files.items()), requirements()])
    files[_in_wheel(installed_kits.CORE_STAMP)] = stamp.encode()
    scripts = {"bellmark": "graders.cli.app:main_for_students"}
    core = Wheel("bellmark", "Bellmark's commands for students", files, requirements(), scripts)

    own = lab_files(lab)
    needed = [f"bellmark=={core.version}", *lab_requirements(lab, own)]
    own[installed_kits.LAB_STAMP] = msgspec.json.encode(
        installed_kits.Stamp(stamp, installed_kits.edition(lab.settings))
    )
    placed = {_in_wheel(installed_kits.KITS / lab.name / name): content for name, content in own.items()}
    return core, Wheel(_package_name(lab.name), "A lab for Bellmark", placed, needed, {})


def requirements() -> list[str]:
    names = {line: re.split(r"[^\w.-]", line)[0] for line in _project()["dependencies"]}
    return [line for line, name in names.items() if name not in _STAFF_ONLY.split()]


def oldest_python() -> tuple[int, ...]:
    return tuple(map(int, _project()["requires-python"].removeprefix(">=").split(".")))


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _package_name(lab: str) -> str:
    """pip takes lab_6 and lab-6 for one name, and has no letters but English ones."""
    words = re.findall(r"[a-z0-9]+", lab.lower())
    if "-".join(words) != lab.lower():
        words.append(digest(lab.lower())[:6])
    return "-".join(["bellmark", "lab", *words])


def _in_wheel(path: Path) -> str:
    return path.relative_to(PACKAGE.parent).as_posix()


def _project() -> dict[str, Any]:
    project: dict[str, Any] = tomllib.loads((COURSE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return project
