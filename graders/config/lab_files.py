"""Lists the files that make up a lab. The kit, the Gradescope bundle and the fingerprint all choose from this list."""

from collections.abc import Collection
from pathlib import Path

from graders.config.lab import PACKAGE
from graders.destinations.kinds import kind_of

_PACKAGES = [PACKAGE.parent / name for name in ("environments", "graders", "reports")]
_NOT_FOR_GRADING = ("course", "examples", "variants", "answers.yaml")
DATA = "data"  # a lab's folder for whatever its code reads


def files_of(folder: Path, skip: Collection[Path] = ()) -> dict[str, bytes]:
    """What a lab's folder, or one of Bellmark's packages, has for grading, by path from the folder."""
    files = {}
    waiting = [folder] if folder.is_dir() else []
    for parent in waiting:  # which grows on the way
        for path in parent.iterdir():
            name = path.relative_to(folder).as_posix()
            if path in skip or not _belongs(path, is_data=name.startswith(f"{DATA}/")):
                continue
            if path.is_dir():
                waiting.append(path)
            elif path.is_file():
                files[name] = path.read_bytes()
    return dict(sorted(files.items()))


def _belongs(path: Path, *, is_data: bool) -> bool:
    if path.name.startswith(".") or path.name == "__pycache__":
        return False
    if is_data:
        return True
    if path.name in _NOT_FOR_GRADING or path.suffix == ".zip":
        return False
    # A class or an export that was written into a lab's folder is no part of the lab. Our templates look like one.
    return any(map(path.is_relative_to, _PACKAGES)) or not kind_of(path)
