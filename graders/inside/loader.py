"""Imports a submission from its source text, in a namespace of its own.

Its modules live under the package `submission`, so a helper called `random` or `graders` shadows nothing of ours.
"""

import builtins
import linecache
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

from graders.inside.top_level import Unavailable, UsedStandIn, run_top_level

PACKAGE = "submission"
AVAILABLE = frozenset({"environments", "gymnasium", "numpy", "typing_extensions"}) | (
    sys.stdlib_module_names - {"tkinter", "turtle"}
)


class _StandIn:
    """Takes the place of an unavailable library, so that an import that is never used costs nothing."""

    __all__: tuple[str, ...] = ()

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> "_StandIn":
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        return self

    def __call__(self, *_: Any, **__: Any) -> NoReturn:
        raise UsedStandIn(self._name)


class Importer(MetaPathFinder, Loader):
    def __init__(
        self, sources: Mapping[str, str], report: Callable[[str, str], None], *, any_library: bool = False
    ) -> None:
        self._sources, self._report, self._any_library = sources, report, any_library
        self._files = {path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): path for path in sources}
        self._packages = {".".join(name.split(".")[:n]) for name in self._files for n in range(name.count(".") + 1)}
        self._own = {name.partition(".")[0] for name in self._files}
        self._stood_in: set[str] = set()
        self._builtins = {**vars(builtins), "__import__": self._import}
        sys.meta_path[:] = [self, *(finder for finder in sys.meta_path if not isinstance(finder, Importer))]
        self._forget()

    def load(self, name: str) -> ModuleType:
        """The submission's module of this name."""
        while True:
            try:
                __import__(f"{PACKAGE}.{name}")
                return sys.modules[f"{PACKAGE}.{name}"]
            except Unavailable as missing:
                if missing.name is None or missing.name in self._stood_in:
                    raise
                self._stood_in.add(missing.name)
                self._report("unavailable-import", missing.name)

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, name = fullname.partition(".")
        if package != PACKAGE or (name not in self._files and name not in self._packages):
            return None
        is_package = name in self._packages or self._files[name].endswith("__init__.py")
        return ModuleSpec(fullname, self, is_package=is_package)

    def exec_module(self, module: ModuleType) -> None:
        file = self._files.get(module.__name__.partition(".")[2])
        if file is None:
            return
        source = self._sources[file]
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        vars(module).update(__file__=file, __builtins__=self._builtins)
        run_top_level(source, file, vars(module), self._report)

    def _import(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        top = name.partition(".")[0]
        if level:
            return __import__(name, globals, locals, fromlist, level)
        if top in self._own and not self._means_the_library(name, globals):
            module = __import__(f"{PACKAGE}.{name}", fromlist=fromlist or ("__name__",))
            return module if fromlist else sys.modules[f"{PACKAGE}.{top}"]
        if top in self._stood_in:
            return _StandIn(top)
        if top not in AVAILABLE and not self._any_library:
            raise Unavailable(top)
        return __import__(name, globals, locals, fromlist)

    def _means_the_library(self, name: str, importer: Any) -> bool:
        """Whether an import of a name that is both a helper's and a library's is after the library."""
        top = name.partition(".")[0]
        if top not in AVAILABLE:
            return False
        if name not in self._files or (importer or {}).get("__name__") == f"{PACKAGE}.{name}":
            return True
        self._report("shadowing-helper", self._files[name])
        helper, library = self.load(name), __import__(name, fromlist=("__name__",))
        # Whatever the helper lacks comes from the library, so both meanings work.
        vars(helper).setdefault("__getattr__", lambda attribute: getattr(library, attribute))
        return False

    def _forget(self) -> None:
        for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
            del sys.modules[name]
