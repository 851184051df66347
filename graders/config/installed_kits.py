"""The labs that students' kits have installed. They share one Bellmark, so each must have been made for that one."""

import re
from pathlib import Path

import msgspec

from graders.config.settings import Settings
from graders.errors import UserError
from graders.storage import digest

# Apart from the built-in labs, which is where the kits of Bellmark 0.1.0 put theirs.
KITS = Path(__file__).parents[1] / "kits"
CORE_STAMP = Path(__file__).with_name("kit_stamp.txt")  # only the students' Bellmark has it
LAB_STAMP = "stamp.json"
_TESTS = "test_checks.py"
_EDITION_LINE = "# This folder came with the kit {}."


class Stamp(msgspec.Struct):
    core: str  # of the students' Bellmark that the lab was made for
    edition: str


def edition(settings: Settings) -> str:
    """Tells two courses' versions of a lab apart."""
    return digest([settings.title, settings.files, settings.listed])[:8]


def edition_line(settings: Settings) -> str:
    """For the end of a kit's test_checks.py."""
    return _EDITION_LINE.format(edition(settings))


def require_same_core(lab_folder: Path) -> None:
    if _stamp(lab_folder).core != CORE_STAMP.read_text():
        raise UserError(
            f"The kit for {lab_folder.name} was made for another Bellmark than the one that was installed here since. "
            "Run its install.py again. To use both kits side by side, give each an environment of its own."
        )


def require_same_edition(lab_folder: Path, work: Path) -> None:
    """Two courses may each have a kit for a lab of this name. Work must not be checked by the other's rules."""
    if lab_folder.parent != KITS or not (work / _TESTS).is_file():
        return
    line = re.search(_EDITION_LINE.format(r"(\w+)"), (work / _TESTS).read_text(encoding="utf-8", errors="replace"))
    if line and line[1] != _stamp(lab_folder).edition:
        raise UserError(
            f"This folder came with another kit for {lab_folder.name} than the installed one, which has other rules. "
            f"Run the install.py of its own kit. If the staff have replaced that kit, copy in the new one's {_TESTS}."
        )


def _stamp(lab_folder: Path) -> Stamp:
    return msgspec.json.decode((lab_folder / LAB_STAMP).read_bytes(), type=Stamp)
