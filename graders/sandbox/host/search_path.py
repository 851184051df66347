"""Lets a confined process import its libraries, although it may not list the folder that has them."""

import os
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.metadata import DistributionFinder, PathDistribution
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name

from graders.sandbox.guest.libraries import Library, packages


def hide_other_packages(libraries: Sequence[Library]) -> None:
    """Other packages cannot be read. Off the path, a library's optional import of one fails in the usual way."""
    sys.meta_path.append(_FoundEarlier(libraries))
    # Looking for metadata would list the folders of the path, and be reported as an attempt.
    PathFinder.find_distributions = lambda *_, **__: []  # type: ignore[method-assign]
    sys.dont_write_bytecode = True
    sys.path[:] = [
        path for path in sys.path[1:] if path.endswith("lib-dynload") or path == os.path.dirname(os.__file__)
    ]


class _FoundEarlier(DistributionFinder):
    def __init__(self, libraries: Sequence[Library]) -> None:
        self._specs = {name: find_spec(name) for name in packages(libraries)}
        folders = {path for library in libraries for path in library.paths if path.endswith(".dist-info")}
        self._metadata = {canonicalize_name(Path(folder).name.partition("-")[0]): folder for folder in sorted(folders)}

    def find_spec(self, fullname: str, *_: Any, **__: Any) -> ModuleSpec | None:
        return self._specs.get(fullname)

    def find_distributions(self, context: DistributionFinder.Context | None = None) -> Iterator[PathDistribution]:
        """Many libraries ask `importlib.metadata` for a version."""
        wanted = context and context.name
        for name, folder in self._metadata.items():
            if not wanted or canonicalize_name(wanted) == name:
                yield PathDistribution(Path(folder))
