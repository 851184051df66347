"""Imports a submission from its source text, in a namespace of its own.

Its modules live under the package `submission`, so a helper called `random` or `graders` shadows nothing of ours.
"""

import builtins
import linecache
import os
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from graders.sandbox.guest import libraries, no_kernel
from graders.sandbox.guest.paths import best_match
from graders.sandbox.guest.python_version import as_the_grader_has_it
from graders.sandbox.guest.seeding import REPEATABLE_BUILTINS
from graders.sandbox.guest.top_level import TopLevel
from graders.sandbox.wire import Restraint
from reports.cells import is_from_notebook, parts_of

PACKAGE = "submission"
_SUCCESSORS = {"gym": "gymnasium"}


class Unavailable(ModuleNotFoundError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"The module '{name}' is not available. Submissions can import their own files, {libraries.in_words()}.",
            name=name,
        )


class Importer(MetaPathFinder, Loader):
    def __init__(
        self,
        sources: Mapping[str, str],
        report: Callable[[str, str], None],
        *,
        importable: Collection[str] = libraries.importable(),
        graded: Collection[str] = (),
        restraints: Mapping[str, Restraint] | None = None,
        announce: Callable[[str], None] = lambda statement: None,
    ) -> None:
        """`importable` has the top-level names of the libraries. See TopLevel for the other keywords."""
        self.top_level = TopLevel(sources, report, graded=graded, restraints=restraints or {}, announce=announce)
        self._sources, self._report, self._importable = sources, report, importable
        self._files = {path[:-3].removesuffix("/__init__").replace("/", "."): path for path in sources}
        self._packages = {".".join(name.split(".")[:n]) for name in self._files for n in range(name.count(".") + 1)}
        self._modules = sorted({*self._files, *self._packages} - {""})
        self._folder = os.getcwd()
        self._builtins = {**vars(builtins), **REPEATABLE_BUILTINS, "__import__": self._import}
        self._has_notebook = any(map(is_from_notebook, sources.values()))
        if self._has_notebook:
            self._builtins |= no_kernel.BUILTINS
        sys.meta_path[:] = [self, *(finder for finder in sys.meta_path if not isinstance(finder, Importer))]
        _forget_earlier_submissions()

    def load(self, name: str) -> ModuleType:
        """The submission's module of this name."""
        __import__(f"{PACKAGE}.{name}")
        return sys.modules[f"{PACKAGE}.{name}"]

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, name = fullname.partition(".")
        if package != PACKAGE:
            # `importlib.import_module` and `pickle` ask for a helper by its plain name.
            is_helper = fullname in self._files and package not in {*self._importable, "graders", "reports"}
            return ModuleSpec(fullname, self, loader_state=fullname) if is_helper else None
        if name in self._files or name in self._packages:
            is_package = name in self._packages or self._files[name].endswith("__init__.py")
            return ModuleSpec(fullname, self, is_package=is_package)
        spelling = next((module for module in self._modules if module.lower() == name.lower()), None)
        return ModuleSpec(fullname, self, loader_state=spelling) if spelling else None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        if real_name := module.__spec__.loader_state:
            sys.modules[module.__name__] = self.load(real_name)  # the import system then hands out that one
        elif file := self._files.get(module.__name__.partition(".")[2]):
            parts = parts_of(file, self._sources)
            for part in parts:
                source = self._sources[part]
                linecache.cache[part] = (len(source), None, source.splitlines(keepends=True), part)
            sys.modules.update({f"{PACKAGE}.{name}": module for name, path in self._files.items() if path in parts})
            vars(module).update(__file__=os.path.join(self._folder, file), __builtins__=self._builtins)
            self.top_level.run(parts, vars(module))

    def _import(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        if level:
            return __import__(name, globals, locals, fromlist, level)
        top, dot, rest = name.partition(".")
        importer = (globals or {}).get("__name__", "").removeprefix(f"{PACKAGE}.")
        if top in self._importable:
            own = top if self._shadows_a_library(name, importer) else None
        else:
            own = self._own_module(top, importer)
        if own:
            module = __import__(f"{PACKAGE}.{own}{dot}{rest}", fromlist=fromlist or ("__name__",))
            return module if fromlist else sys.modules[f"{PACKAGE}.{own}"]
        if self._has_notebook and (stand_in := no_kernel.module(name, fromlist)):
            return stand_in
        if top in _SUCCESSORS:
            self._report("successor", f"{_SUCCESSORS[top]} in place of {top}")
            name = f"{_SUCCESSORS[top]}{dot}{rest}"
        elif top not in self._importable:
            raise Unavailable(top)
        return as_the_grader_has_it(__import__(name, globals, locals, fromlist))

    def _own_module(self, name: str, importer: str) -> str | None:
        """A helper of this name, in any letter case and any folder: their editor may have put that on the path."""
        paths = [module.replace(".", "/") for module in self._modules]
        folders = [".", *map(str, sys.path), importer.rpartition(".")[0].replace(".", "/")]
        for folder in folders:
            wanted = "/" + os.path.normpath(f"{folder}/{name}".replace("\\", "/")).replace("\\", "/").lower()
            is_root = folder == "."
            found = [path for path in paths if wanted.endswith(f"/{path.lower()}") and ("/" in path) != is_root]
            if found:
                return (name if name in found else max(found, key=len)).replace("/", ".")
        anywhere = best_match(name, paths)
        return anywhere and anywhere.replace("/", ".")

    def _shadows_a_library(self, name: str, importer: str) -> bool:
        if name not in self._files or importer == name:
            return False
        self._report("shadowing-helper", self._files[name])
        helper, library = self.load(name), __import__(name, fromlist=("__name__",))
        # Whatever the helper lacks comes from the library, so both meanings work.
        vars(helper).setdefault("__getattr__", lambda attribute: getattr(library, attribute))
        return True


def _forget_earlier_submissions() -> None:
    for name, module in list(sys.modules.items()):
        if type(module) is ModuleType and vars(module).get("__name__", "").partition(".")[0] == PACKAGE:
            del sys.modules[name]
