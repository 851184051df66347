"""Lets a path that worked on the student's machine find the file that was handed in.

Theirs may ignore letter case, separate with backslashes, and have had the files in another folder.
"""

import builtins
import io
import os
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from pathlib import Path, PurePosixPath
from typing import Any


def best_match(path: str, known: Iterable[str]) -> str | None:
    """The known path whose ending has most in common with this one's, if at least the last names agree."""
    wanted = path.replace("\\", "/").rstrip("/").split("/")

    def fit(candidate: str) -> tuple[int, int, bool]:
        parts = candidate.split("/")
        endings = [[part.lower() for part in reversed(one)] for one in (wanted, parts)]
        return len(os.path.commonprefix(endings)), -len(parts), parts[-1] == wanted[-1]

    best = max(sorted(known), key=fit, default=None)
    return best if best is not None and fit(best)[0] else None


class HandedIn:
    """The files of the submission at hand, in the folder where its code runs."""

    def __init__(self) -> None:
        self._folder = os.getcwd()
        self._sources: Mapping[str, str] = {}
        self._known: set[str] = set()

    def install(self) -> None:
        builtins.open = io.open = self._forgiving(io.open)
        for name in ("stat", "listdir", "scandir"):
            setattr(os, name, self._forgiving(getattr(os, name)))

    def lay_out(self, sources: Mapping[str, str], data: Mapping[str, bytes]) -> None:
        self._known = set()
        os.chdir(self._folder)
        for name, content in data.items():
            self._write(name, content)
        self._sources = sources
        files = {*sources, *data}
        self._known = files | {str(folder) for file in files for folder in PurePosixPath(file).parents[:-1]}

    def _write(self, name: str, content: bytes) -> None:
        file = Path(self._folder, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)

    def _forgiving(self, function: Callable[..., Any]) -> Any:
        @wraps(function)
        def forgiving(*arguments: Any, **options: Any) -> Any:
            try:
                return function(*arguments, **options)
            except FileNotFoundError:
                mode = options.get("mode", arguments[1] if len(arguments) > 1 else "r")
                found = self._found(arguments[0]) if arguments and "r" in mode else None
                if found is None:
                    raise
            return function(found, *arguments[1:], **options)

        return forgiving

    def _found(self, path: object) -> str | None:
        if not isinstance(path, str | os.PathLike) or (name := best_match(os.fsdecode(path), self._known)) is None:
            return None
        if name.endswith(".py") and os.path.isabs(path) and not os.fsdecode(path).startswith(self._folder):
            return None  # Python is looking for a library's source
        if name in self._sources:  # few submissions read their own source, so it is written only now
            self._write(name, self._sources[name].encode())
        return os.path.join(self._folder, name)
