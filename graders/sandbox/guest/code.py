"""A submission as a probe sees it."""

import sys
from collections.abc import Callable, Collection, Iterable
from functools import cache, partial, wraps
from types import ModuleType
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from graders.sandbox.guest.aliases import redirect
from graders.sandbox.guest.console import Stopped
from graders.sandbox.guest.loader import PACKAGE, Importer
from graders.sandbox.guest.names import Name, module_of
from graders.sandbox.guest.seeding import seed_everything
from graders.sandbox.guest.stand_ins import give_attributes, made
from graders.sandbox.guest.tripwires import OurNames
from graders.sandbox.wire import STAND_IN_USED, Open

P = ParamSpec("P")
T = TypeVar("T")

_MOST_EVENTS_OF_A_KIND = 5
_ABOUT_THE_SCRIPT = ("passed-over", "trains-on-import")


class Code:
    def __init__(
        self,
        opened: Open,
        ours: OurNames,
        *,
        importable: Collection[str],
        announce: Callable[[str], None],
    ) -> None:
        self.results: dict[object, Any] = {}  # of the functions marked `once`
        self.events: dict[tuple[str, str], None] = {}
        self.sources = opened.sources
        self.files = frozenset(opened.sources)
        self.avoid = opened.avoid  # the ids of checks in which the code hung or crashed
        self.substituted = opened.substitutes
        self.stand_ins: dict[str, str] = {}  # the textbook's name for a function, where it has several versions
        self.replaced: dict[str, Any] = {}  # the student's own functions, where the textbook's now stand
        self._opened = opened
        self._ours = ours
        self._importer = Importer(
            opened.sources,
            self.report,
            importable=importable,
            graded=opened.graded,
            restraints=opened.restraints,
            announce=announce,
        )
        self.top_level = self._importer.top_level
        self.is_first_import = False
        self._modules: dict[str, ModuleType] = {}
        self._shared: dict[object, Any] = {}

    def module(self, name: str) -> Any:
        if name not in self._modules:
            seed_everything(self._opened.seed)
            try:
                self._modules[name] = self._importer.load(name)
            finally:
                for patched in self._ours.restore():
                    self.report("patch", patched)
            # Again, or a `random.seed(0)` at the top of the file would make all runs one run.
            seed_everything(self._opened.seed + 1)
        return self._modules[name]

    def find(self, name: str, *, stand_ins: Iterable[str] | None = None) -> Any:
        """A function, class, method or constant of the starter's, from whichever file has it.

        The textbook's stand in for all that failed their checks, or else for just these `stand_ins`.
        """
        parts = Name.of(name)
        module = self._home(parts)
        for failed in self.substituted if stand_ins is None else stand_ins:
            self._put_in(failed)
        value = need(module, parts.top)
        for member in filter(None, parts.member.split(".")):
            if not hasattr(value, member):
                raise Stopped("missing", parts.path)
            value = getattr(value, member)
        return value

    def loaded_modules(self) -> list[ModuleType]:
        """Those of the submission that have been imported, its helpers included."""
        return [module for name, module in sys.modules.items() if name.startswith(f"{PACKAGE}.")]

    def shared(self, kind: Callable[Concatenate["Code", P], T], *arguments: P.args, **keywords: P.kwargs) -> T:
        """The one object of this class, made on first use. It is the one that `student.shared` gives the judge."""
        if kind not in self._shared:
            self._shared[kind] = kind(self, *arguments, **keywords)
        return cast(T, self._shared[kind])

    def substitute(self, owner: Any, *, also: Iterable[str] = ()) -> None:
        """Put the textbook's functions into a module or class: those that failed their checks, and `also` these."""
        for name in (*self.substituted, *also):
            if self.stand_ins.get(name, name) not in self._opened.textbook:
                self._put_in(name)
                continue
            # In a module, a textbook function calls the student's other functions, as theirs would.
            names = vars(owner) if isinstance(owner, ModuleType) else {}
            self.replaced.setdefault(name, getattr(owner, name, None))
            version = self.stand_ins.get(name, name)
            exec(compile(self._opened.textbook[version], "<textbook>", "exec"), names)
            setattr(owner, name, names[version])
            self._note_use(name)

    def _note_use(self, substitute: str) -> None:
        self.events[STAND_IN_USED, substitute] = None

    def _home(self, name: Name) -> Any:
        return self.module(module_of(name.file or self._opened.homes[name.top]))

    def _put_in(self, failed: str) -> None:
        name = Name.of(failed)
        if name.path in self.replaced:
            return
        module = self._home(name)
        owner = need(module, name.top) if name.member else module
        own = getattr(owner, name.member or name.top, None)
        stand_in = self._opened.stand_ins[failed]
        on_use = cache(partial(self._note_use, failed))  # so only the first use is told
        for attribute, value in made(stand_in.source, module, self._definer(owner, name.member), on_use).items():
            setattr(owner, attribute, value)
        if stand_in.attributes:
            give_attributes(owner, stand_in.attributes, stand_in.constructors, module)
        self.replaced[name.path] = own
        if callable(own) and not name.member:
            # Other files may have imported the student's own already.
            redirect(self.loaded_modules(), own, getattr(module, name.top))

    def _definer(self, owner: Any, method: str) -> Any:
        """The class that a stand-in's `super()` starts after. The wrong method may be in a student's own base."""
        for base in getattr(owner, "__mro__", []):
            if method in vars(base):
                is_added = base.__module__.startswith(f"{PACKAGE}.") and base.__name__ not in self._opened.homes
                return base if is_added else owner
        return owner

    def report(self, kind: str, detail: str) -> None:
        if kind in _ABOUT_THE_SCRIPT and not self.is_first_import:
            return  # later imports skip some statements, so others fail that do not as the student wrote it
        # A few of each kind, so that many notes cannot crowd out a flag.
        if sum(known == kind for known, _ in self.events) < _MOST_EVENTS_OF_A_KIND:
            self.events[kind, detail] = None


def import_first_time(code: Code, name: str) -> list[str]:
    """Returns the ids of the statements that later imports can skip."""
    code.is_first_import = True
    code.module(name)
    return code.top_level.skippable


def once(function: Callable[Concatenate[Code, P], T]) -> Callable[Concatenate[Code, P], T]:
    """Like functools.cache, but a result lasts only until the submission is imported afresh."""

    @wraps(function)
    def remembered(code: Code, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        key = (function, arguments, *keywords.items())
        if key not in code.results:
            code.results[key] = function(code, *arguments, **keywords)
        return cast(T, code.results[key])

    return remembered


def need(owner: Any, name: str) -> Any:
    """A function or value that the starter has, and the student may have removed."""
    if not hasattr(owner, name):
        raise Stopped("missing", name)
    return getattr(owner, name)
