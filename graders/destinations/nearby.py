"""Finds the graded class that another command's output belongs to."""

from contextlib import suppress
from pathlib import Path

import msgspec

from graders.destinations import kinds
from graders.errors import UserError
from graders.storage import load


class _Ledger(msgspec.Struct):
    sources: dict[str, int] = {}  # by the path of each download that was graded


def class_near(out: Path, submissions: Path) -> Path | None:
    """The class in whose folder `out` lies. Else the only one beside `out` that was graded from these submissions."""
    out = out.resolve()
    for around in out.parents:
        if kinds.CLASS.fits(around):
            return around
    beside = [folder for folder in out.parent.glob("*/") if str(submissions.resolve()) in _sources_of(folder)]
    return beside[0] if len(beside) == 1 else None


def _sources_of(folder: Path) -> list[str]:
    with suppress(OSError, UserError):  # most folders are no class, and some are other people's
        return list(load(folder / "store" / "class.json", _Ledger, "").sources)
    return []
