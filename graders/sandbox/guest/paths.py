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

import numpy


def best_match(path: str, known: Iterable[str]) -> str | None:
    """Of the known paths that this one ends in, the longest. Else the shortest of those that end in this one."""
    parts = [part for part in path.replace("\\", "/").split("/") if part not in ("", ".", "..")]
    wanted = "/" + "/".join(parts)
    # Of two that differ only in letter case, the exact one comes first.
    ordered = sorted(known, key=lambda one: (not wanted.endswith(f"/{one}"), one))
    endings = [one for one in ordered if wanted.lower().endswith(f"/{one.lower()}")]
    longer = [one for one in ordered if one.lower().endswith(wanted.lower())]
    return max(endings, key=len) if endings else min(longer, key=len, default=None)


class HandedIn:
    """The files of the submission at hand, in the folder where its code runs."""

    def __init__(self, on_outside_file: Callable[[str], None] | None) -> None:
        """Without a sandbox, code can read files that it did not hand in. `on_outside_file` is told of those."""
        self._on_outside_file = on_outside_file
        self._folder = os.getcwd()
        self._sources: Mapping[str, str] = {}
        self._known: set[str] = set()

    def install(self) -> None:
        builtins.open = io.open = self._forgiving(io.open)
        for module, names in ((os, ("stat", "listdir", "scandir")), (numpy, ("loadtxt", "genfromtxt", "fromfile"))):
            for name in names:
                setattr(module, name, self._forgiving(getattr(module, name)))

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
            mode = options.get("mode", arguments[1] if len(arguments) > 1 else "r")
            is_writing = function.__name__ == "open" and "r" not in mode
            if arguments and isinstance(arguments[0], str | os.PathLike) and not is_writing:
                arguments = (self._found(os.fsdecode(arguments[0])) or arguments[0], *arguments[1:])
            return function(*arguments, **options)

        return forgiving

    def _found(self, path: str) -> str | None:
        """The handed-in file that a path means, unless the path is right as it is."""
        is_elsewhere = os.path.isabs(path) and not path.startswith(self._folder)
        if is_elsewhere and path.endswith(".py"):
            return None  # Python is looking for a library's source
        name = best_match(path, self._known)
        if os.access(path, os.F_OK):
            if self._on_outside_file and is_elsewhere and name is None and self._names_a_file(path):
                self._on_outside_file(path)
            return None
        if name is not None and name in self._sources:  # few submissions read their own source, so it is written now
            self._write(name, self._sources[name].encode())
        return name and os.path.join(self._folder, name)

    def _names_a_file(self, path: str) -> bool:
        """Whether the student's code, and not a library, is after this file."""
        name = os.path.basename(path)
        return "." in name and any(f'{name}"' in text or f"{name}'" in text for text in self._sources.values())
