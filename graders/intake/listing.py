"""What a student handed in, as a list of files that are read only when they are needed."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from graders.text.untrusted import plain

MOST_FILES = 5000
LARGEST_SOURCE = 2**20
DEEPEST = 20  # folders
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_IGNORED_NAMES = ("__MACOSX", "__pycache__", "site-packages", "node_modules", "Thumbs.db", "desktop.ini")


class Refused(Exception):
    """Why something that one student handed in is not read."""


@dataclass
class File:
    path: str
    size: int
    read: Callable[[], bytes] | None  # None for a link, a pipe or a device

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.name)[1].lower()

    @property
    def shown(self) -> str:
        return plain(self.path, 100)

    def content(self, most: int) -> bytes | None:
        """None if it is too large, no plain file, or unreadable."""
        try:
            return self.read() if self.read and self.size <= most else None
        except (OSError, Refused):
            return None


@dataclass
class FileInNotebook(File):
    """One that a notebook's cells make."""

    source: str  # with the comments that name its cells
    notebook: File

    @property
    def shown(self) -> str:
        return f"{super().shown} in {self.notebook.shown}"


def is_ignored(name: str) -> bool:
    return (name.startswith(".") and name != "..") or name in _IGNORED_NAMES


def files_in(folder: Path, depth: int = DEEPEST, skip: Path | None = None) -> list[File]:
    """Links are listed but never followed: one could point at the reference."""
    found: list[File] = []
    for parent, folders, names in os.walk(folder):
        inside = Path(parent).relative_to(folder)
        if any(mark in names or mark in folders for mark in ENVIRONMENT_MARKS):
            # A student may have made the environment around their own files.
            folders[:] = [name for name in folders if not is_part_of_environment(name)]
        folders[:] = sorted(name for name in folders if not is_ignored(name) and len(inside.parts) + 1 < depth)
        folders[:] = [name for name in folders if Path(parent, name).resolve() != skip]
        found += [
            file_at(Path(parent, name), (inside / name).as_posix()) for name in sorted(names) if not is_ignored(name)
        ]
        if len(found) > MOST_FILES:
            break
    return found


def is_part_of_environment(name: str) -> bool:
    folders = "bin compiler_compat conda-meta dlls etc include lib lib64 library libs man sbin scripts share ssl tools"
    return name.lower() in folders.split() or "-conda" in name


def file_at(path: Path, name: str) -> File:
    is_regular = path.is_file() and not path.is_symlink()
    return File(name, path.lstat().st_size, path.read_bytes if is_regular else None)
