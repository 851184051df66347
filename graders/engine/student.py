"""What a check is handed: one submission, a way to run it, and ways to say what it found."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Concatenate, NoReturn, ParamSpec, Self, TypeVar, cast, overload

from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from environments.error_hints import hint
from graders.config import definitions
from graders.config.lab import Lab
from graders.config.settings import Learning
from graders.config.stand_ins import private_names, stand_ins
from graders.config.starters import graded_names, in_starter
from graders.engine import attempts, named_calls
from graders.engine.answers import Array
from graders.engine.attempts import NotStarted as NotStarted
from graders.engine.named_calls import Instance, NamedCalls
from graders.sandbox.guest.by_name import Target
from graders.sandbox.guest.code import Code
from graders.sandbox.guest.libraries import demanded_by
from graders.sandbox.guest.names import Name
from graders.sandbox.host.calls import RemoteObject, call_probe
from graders.sandbox.host.faults import Fault
from graders.sandbox.host.launcher_pool import Setup, borrowed
from graders.sandbox.host.launchers import Launcher, Method
from graders.sandbox.host.session import Session
from graders.sandbox.wire import Limits, Open, Restraint
from graders.submission import Submission
from reports.figures import Figure
from reports.model import Finding, Flag, Formula, Note, Place

P = ParamSpec("P")
T = TypeVar("T")
Evidence = Finding | Note | Flag | Figure

_RULES_SEED = 1  # rule checks do not depend on the course's seed


class Job(Struct):
    """All that a worker, on any machine, needs to know about one submission."""

    lab: Lab
    submission: Submission
    method: Method
    protected: list[str] = []  # paths that the sandbox must be shown to hide
    limits: Limits | None = None  # in place of the lab's
    whole_budget: bool = False  # no run stops early
    restraints: dict[str, Restraint] = {}  # what loading it once has shown about its top-level statements

    def setup(self) -> Setup:
        usual = Setup.of(self.lab, self.method)
        libraries = demanded_by(self.submission.sources.values(), usual.libraries)
        return usual._replace(limits=self.limits or usual.limits, protected=tuple(self.protected), libraries=libraries)


class Substitutions(Struct):
    """What earlier checks have settled for later ones."""

    substitutes: list[str] = []
    avoid: list[str] = []  # checks whose functions hang or crash


class Skip(Exception):
    """The check cannot say anything until another fault is fixed."""


class Student:
    def __init__(
        self,
        job: Job,
        check: str,
        substitutions: Substitutions,
        seed: int = _RULES_SEED,
        *,
        launcher: Launcher | None = None,
    ) -> None:
        self.lab = job.lab
        self.submission = job.submission
        self.seed = seed
        self.check = self.lab.check(check)
        self.substitutions = substitutions
        self.sessions: list[Session] = []
        self.job = job
        self._launcher = launcher
        self._open = ExitStack()
        self._current: Session | None = None
        self._shared: dict[object, Any] = {}
        self.last_asked = ""  # the function, method or constant that a named call was last for
        self._calls = NamedCalls(self, self._needed_stand_ins())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self._open.__exit__(*error)
        self._current = None
        self._shared.clear()

    @property
    def learning(self) -> Learning:
        assert self.check.learning, f"{self.check.id} has no learning section in lab.yaml"
        return self.check.learning

    @property
    def _session(self) -> Session:
        """The submission, in a process that is started on first use."""
        if self._current is None:
            names = self._substitutes()
            withheld = {*self.check.textbook, *private_names(self.lab)}
            textbook = {name: text for name, text in self.lab.textbook.items() if names and name not in withheld}
            launcher = self._launcher or self._open.enter_context(borrowed(self.job.setup()))
            opening = Open(
                sources=self.submission.sources,
                data=self.submission.data,
                seed=self.seed,
                limits=launcher.limits,
                substitutes=names,
                textbook=textbook,
                avoid=self.substitutions.avoid,
                stand_ins={name: stand_ins(self.lab)[name] for name in names if name in stand_ins(self.lab)},
                homes=graded_names(self.lab),
                graded=list(graded_names(self.lab)),
                restraints=self.job.restraints,
            )
            self._current = self._open.enter_context(Session(launcher, opening))
            self.sessions.append(self._current)
        return self._current

    def probe(self, probe: Callable[Concatenate[Code, P], T], *arguments: P.args, **keywords: P.kwargs) -> T:
        """Run one of the lab's probes in the sandbox. It is given the student's `Code` before these arguments."""
        return cast(T, call_probe(self._session, probe, *arguments, **keywords))

    def create(self, kind: Callable[Concatenate[Code, P], T], *arguments: P.args, **keywords: P.kwargs) -> T:
        """Make an object in the sandbox, such as a learner. Calling a method of the result runs it there."""
        return cast(T, RemoteObject(self._session, kind, False, *arguments, **keywords))

    def shared(self, kind: Callable[Concatenate[Code, P], T], *arguments: P.args, **keywords: P.kwargs) -> T:
        """Like `create`, but later calls give the same object, until a `restart`."""
        if kind not in self._shared:
            self._shared[kind] = RemoteObject(self._session, kind, True, *arguments, **keywords)
        return cast(T, self._shared[kind])

    @overload
    def call(self, function: str, /, *arguments: Any, returns: type[T], **keywords: Any) -> T: ...
    @overload
    def call(self, function: str, /, *arguments: Any, returns: Array, **keywords: Any) -> NDArray[Any]: ...
    @overload
    def call(self, function: str, /, *arguments: Any, returns: Any = None, **keywords: Any) -> Any: ...
    def call(self, function: str, /, *arguments: Any, returns: Any = None, **keywords: Any) -> Any:
        """What a function of the student's returns. It fails the check by raising, or by returning something else.

        `returns` is a type, an Array, a Tensor, or a tuple of those. With Instance, the result stays in the sandbox.
        """
        named_calls.require_function(self.lab, function, len(arguments), keywords)
        return self._calls.call(self._calls.named(function), arguments, keywords, returns)

    def call_own(self, function: str, /, *arguments: Any, returns: Any = None, **keywords: Any) -> Any:
        """Like `call`, but never on a stand-in. It shows whether a later mistake only repeats an earlier one."""
        named_calls.require_function(self.lab, function, len(arguments), keywords)
        target = Target(function, Name.of(function).path, stand_ins=self._needed_stand_ins(), is_own=True)
        return self._calls.call(target, arguments, keywords, returns)

    def new(self, kind: str, /, *arguments: Any, **keywords: Any) -> Instance:
        """Make an object of one of the student's classes."""
        return self.call(kind, *arguments, returns=Instance, **keywords)

    def keep(self, value: object) -> Instance:
        """Put a value in the sandbox, to pass it to calls and then see what they did to it."""
        return self._calls.keep(value)

    @overload
    def constant(self, name: str, kind: type[T]) -> T: ...
    @overload
    def constant(self, name: str, kind: Any) -> Any: ...
    def constant(self, name: str, kind: Any) -> Any:
        """The value of a name at the top level of one of the student's files, or of a class."""
        named_calls.require_constant(self.lab, name)
        return self._calls.read(self._calls.named(name), kind)

    def _needed_stand_ins(self) -> list[str]:
        """Named calls get those of the checks that this one builds on. Any other may be what it means to check."""
        needed = list(self.check.needs)
        for id in needed:  # which grows on the way
            needed += [earlier for earlier in self.lab.check(id).needs if earlier not in needed]
        names = {name for id in needed for name in self.lab.check(id).textbook}
        return [name for name in self._substitutes() if name in names and in_starter(self.lab, name)]

    def _substitutes(self) -> list[str]:
        # A check never gets the textbook's version of what it checks, or calling that would pass it.
        return [name for name in self.substitutions.substitutes if name not in self.check.textbook]

    @property
    def printed(self) -> str:
        """The start of what the code has printed since its import, or since `forget_printed`."""
        return self._session.printed

    def forget_printed(self) -> None:
        self._session.printed = ""

    def reject(self) -> NoReturn:
        """End the check over an answer that no honest probe could have sent."""
        self._session.reject()

    def is_substituted(self, function: str) -> bool:
        """Whether this function failed an earlier check, so that the textbook's stands in for it."""
        return function in self.substitutions.substitutes

    def is_attempted(self, function: str) -> bool:
        """Whether the function has a statement that the starter's has not."""
        return attempts.is_attempted(self.lab, self.submission.sources, self.check.files, function)

    def require_attempt(self, function: str, what: str) -> None:
        """End the check as not started, saying `what`, unless the student has written something in this function."""
        if not self.is_attempted(function):
            raise NotStarted(function, what)

    def without_effect(self, function: str, what: str, mistake: str) -> Finding:
        """The finding for a function that behaves like a stub. If it is one, the check ends as not started."""
        self.require_attempt(function, what)
        return self.finding(what, function, mistake)

    def restart(self) -> None:
        """The next probe imports the submission afresh."""
        self._open.close()
        self._calls.is_over = True
        self._calls = NamedCalls(self, self._needed_stand_ins())
        self._current = None
        self._shared.clear()

    def finding(
        self,
        what: str,
        function: str,
        mistake: str = "",
        *,
        cost: float = 1.0,
        formula: Formula | None = None,
        file: str = "",
    ) -> Finding:
        """`function` is the student's, to point at, in `file` if given, or else in the check's files.

        Give a `mistake` id only if it explains every observation.
        """
        found = Finding(what, mistake, formula=formula, cost=cost)
        found.trace = self._place_of(function, [file] if file else self.check.files)
        if mistake:
            if mistake not in self.lab.mistakes:
                raise named_calls.LabError(f"The lab's mistakes.yaml has no {mistake}.")
            found.name = self.lab.mistakes[mistake].name
            found.why = self.lab.mistakes[mistake].why
        return found

    def _place_of(self, function: str, files: list[str]) -> list[Place]:
        name = Name.of(function)
        if name.top == function and (places := self.submission.definition(function, files)):
            return places
        found = definitions.find(self.submission.sources, function, files)
        return [self.submission.place(found.file, found.node.lineno, name.path)] if found else []

    def renamed(self, finding: Finding, mistake: str, *, cost: float) -> Finding:
        """The same finding, such as one for an exception, under the name of the mistake behind it."""
        named = self.finding(finding.what, "", mistake, cost=cost)
        return replace(named, trace=finding.trace, kind=finding.kind, subject=finding.subject)

    def finding_for(self, fault: Fault, *, cost: float = 1.0) -> Finding:
        mistake = "code.stub" if fault.kind == "unwritten" else f"code.{fault.kind}"
        trace = self.submission.trace(fault)
        if (
            fault.kind == "syntax"
            and trace
            and re.search(r"^(<{7}|>{7})", self.submission.sources[fault.frames[-1][0]], re.M)
        ):
            mistake = "code.merge-markers"
            fault.message = "The file has Git's merge markers in it, so Python cannot read it."
        function = fault.message.partition(" ")[0] if fault.kind in ("answer", "shape") else ""
        advice = hint(fault.message, trace[-1].code) if trace else ""
        found = self.finding(f"{fault.context}\n{fault.message}\n{advice}".strip(), function, mistake, cost=cost)
        found.trace = trace or found.trace or self._place_of(self.last_asked, self.check.files)
        found.kind = "undefined-name" if fault.undefined_name else "fault"
        found.subject = fault.undefined_name
        return found
