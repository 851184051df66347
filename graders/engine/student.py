"""What a check is handed: one submission, a way to run it, and ways to say what it found."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from environments.error_hints import hint
from graders.config.lab import Lab
from graders.config.settings import Learning
from graders.config.starters import graded_names
from graders.sandbox.guest.code import Code
from graders.sandbox.guest.libraries import demanded_by
from graders.sandbox.host.calls import RemoteObject, call_probe
from graders.sandbox.host.faults import Fault
from graders.sandbox.host.launcher_pool import Setup, borrowed
from graders.sandbox.host.launchers import Launcher, Method
from graders.sandbox.host.session import Session
from graders.sandbox.wire import Limits, Open, Restraint
from graders.submission import Submission
from reports.figures import Figure
from reports.model import Finding, Flag, Formula, Note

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
        libraries = demanded_by(self.submission.sources.values())
        return usual._replace(limits=self.limits or usual.limits, protected=tuple(self.protected), libraries=libraries)


class Substitutions(Struct):
    """What earlier checks have settled for later ones."""

    substitutes: list[str] = []
    avoid: list[str] = []  # checks whose functions hang or crash


class NotStarted(Exception):
    """The function is still a stub, or does nothing."""

    def __init__(self, function: str, what: str, mistake: str = "code.stub") -> None:
        super().__init__(what)
        self.function, self.mistake = function, mistake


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
        self.lab, self.submission, self.seed = job.lab, job.submission, seed
        self.check, self.substitutions = self.lab.check(check), substitutions
        self.sessions: list[Session] = []
        self._job, self._launcher, self._open = job, launcher, ExitStack()
        self._session: Session | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self._open.__exit__(*error)
        self._session = None

    @property
    def learning(self) -> Learning:
        assert self.check.learning, f"{self.check.id} has no learning section in lab.yaml"
        return self.check.learning

    @property
    def session(self) -> Session:
        """The submission, in a process that is started on first use."""
        if self._session is None:
            names = [name for name in self.substitutions.substitutes if name not in self.check.textbook]
            # A check never gets the textbook's version of what it checks, or calling that would pass it.
            textbook = {
                name: text for name, text in self.lab.textbook.items() if names and name not in self.check.textbook
            }
            sources, data = self.submission.sources, self.submission.data
            source = self._launcher or self._open.enter_context(borrowed(self._job.setup()))
            opening = Open(sources, data, self.seed, source.limits, names, textbook, self.substitutions.avoid)
            opening = replace(opening, graded=graded_names(self.lab), restraints=self._job.restraints)
            self._session = self._open.enter_context(Session(source, opening))
            self.sessions.append(self._session)
        return self._session

    def probe(self, probe: Callable[Concatenate[Code, P], T], *arguments: P.args, **keywords: P.kwargs) -> T:
        """Run one of the lab's probes in the sandbox. It is given the student's `Code` before these arguments."""
        return cast(T, call_probe(self.session, probe, *arguments, **keywords))

    def create(self, kind: Callable[Concatenate[Code, P], T], *arguments: P.args, **keywords: P.kwargs) -> T:
        """Make an object in the sandbox, such as a learner. Calling a method of the result runs it there."""
        return cast(T, RemoteObject(self.session, kind, *arguments, **keywords))

    def restart(self) -> None:
        """The next use of `session` imports the submission afresh."""
        self._open.close()
        self._session = None

    def finding(
        self,
        what: str,
        function: str,
        mistake: str = "",
        *,
        cost: float = 1.0,
        formula: Formula | None = None,
    ) -> Finding:
        """`function` is the student's, to point at. Give a `mistake` id only if it explains every observation."""
        found = Finding(what, mistake, formula=formula, cost=cost)
        found.trace = self.submission.definition(function, self.check.files)
        if mistake:
            found.name, found.why = self.lab.mistakes[mistake].name, self.lab.mistakes[mistake].why
        return found

    def renamed(self, finding: Finding, mistake: str, *, cost: float) -> Finding:
        """The same finding, such as one for an exception, under the name of the mistake behind it."""
        return replace(self.finding(finding.what, "", mistake, cost=cost), trace=finding.trace)

    def finding_for(self, fault: Fault, *, cost: float = 1.0) -> Finding:
        mistake = "code.stub" if fault.kind == "unwritten" else f"code.{fault.kind}"
        trace = self.submission.trace(fault)
        if (
            fault.kind == "syntax"
            and trace
            and re.search(r"^(<{7}|>{7})", self.submission.sources[trace[-1].file], re.M)
        ):
            mistake = "code.merge-markers"
            fault.message = "The file has Git's merge markers in it, so Python cannot read it."
        function = fault.message.partition(" ")[0] if fault.kind == "answer" else ""
        advice = hint(fault.message, trace[-1].code) if trace else ""
        found = self.finding(f"{fault.context}\n{fault.message}\n{advice}".strip(), function, mistake, cost=cost)
        found.trace = trace or found.trace
        return found
