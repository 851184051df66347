"""Behind `student.call` and `student.new`. What a check gets wrong there is never held against the student."""

import ast
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, TypeVar, overload

from numpy.typing import NDArray

from graders.config import definitions
from graders.config.lab import Lab
from graders.config.starters import in_starter, starter_code
from graders.engine import answers
from graders.engine.answers import Array
from graders.engine.arguments import LabError as LabError
from graders.engine.arguments import call_text
from graders.engine.arguments import pickled as pickled
from graders.engine.attempts import NotStarted
from graders.sandbox.guest import by_name
from graders.sandbox.guest.by_name import Target
from graders.sandbox.guest.names import Name, module_of
from graders.sandbox.host.faults import Fault

if TYPE_CHECKING:
    from graders.engine.student import Student

T = TypeVar("T")


class Instance:
    """An object that stays in the sandbox. Pass it to any call, or use it through these methods.

    An attribute may be dotted, as in "network.weight.grad".
    """

    def __init__(self, calls: "NamedCalls", number: int, maker: str, *, is_of_class: bool = False) -> None:
        self.calls = calls
        self.number = number
        self._maker = maker  # the student's class or function that gave it. Empty if the lab made it
        self._is_of_class = is_of_class

    def __repr__(self) -> str:
        if not self._maker:
            return "<the grader's object>"
        return f"<your {self._maker}>" if self._is_of_class else f"<the result of {self._maker}>"

    @overload
    def call(self, method: str, /, *arguments: Any, returns: type[T], **keywords: Any) -> T: ...
    @overload
    def call(self, method: str, /, *arguments: Any, returns: Array, **keywords: Any) -> NDArray[Any]: ...
    @overload
    def call(self, method: str, /, *arguments: Any, returns: Any = None, **keywords: Any) -> Any: ...
    def call(self, method: str, /, *arguments: Any, returns: Any = None, **keywords: Any) -> Any:
        """Like `student.call`. To call the object itself, such as a network, the method is "__call__"."""
        if self._is_of_class:
            require_function(self.calls.lab, f"{self._maker}.{method}", len(arguments), keywords, is_bound=True)
            self.calls.student.last_asked = f"{self._maker}.{method}"
        return self.calls.call(self._target(method), arguments, keywords, returns)

    @overload
    def get(self, attribute: str, kind: type[T]) -> T: ...
    @overload
    def get(self, attribute: str, kind: Array) -> NDArray[Any]: ...
    @overload
    def get(self, attribute: str, kind: Any) -> Any: ...
    def get(self, attribute: str, kind: Any) -> Any:
        return self.calls.read(self._target(attribute), kind)

    def read(self, kind: Any) -> Any:
        """The object's own value now, such as that of a kept array which a call has changed."""
        return self.get("", kind)

    def set(self, attribute: str, value: object) -> None:
        """Replace an attribute that the object has."""
        self.calls.student.probe(by_name.write, self._target(attribute), self.calls.pickled(value))

    def _target(self, path: str) -> Target:
        owner = Name.of(self._maker).path if self._is_of_class else f"{Name.of(self._maker).path}(…)"
        shown = ".".join(filter(None, [owner if self._maker else "argument", path]))
        # The lab answers for the methods of its own objects. Their state is what the student's code made of it.
        return Target(path, shown, self.calls.number_of(self), is_students=bool(self._maker))


class NamedCalls:
    """The calls on one import of a submission."""

    def __init__(self, student: "Student", stand_ins: list[str]) -> None:
        self.student = student
        self.lab = student.lab
        self.is_over = False  # the submission has been imported afresh since
        self._stand_ins = stand_ins

    def named(self, name: str) -> Target:
        self.student.last_asked = name
        return Target(name, Name.of(name).path, stand_ins=self._stand_ins)

    def call(self, target: Target, arguments: tuple[Any, ...], keywords: dict[str, Any], kind: Any) -> Any:
        sent = self.pickled((arguments, keywords))
        try:
            return self._ask(
                lambda wanted: self.student.probe(by_name.call, target, wanted, sent), target, kind, "gave"
            )
        except Fault as fault:
            fault.context = f"With {call_text(target.shown, arguments, keywords)}:"
            raise

    def read(self, target: Target, kind: Any) -> Any:
        return self._ask(lambda wanted: self.student.probe(by_name.read, target, wanted), target, kind, "is")

    def keep(self, value: object) -> Instance:
        return Instance(self, self.student.probe(by_name.keep, self.pickled(value)), "")

    def pickled(self, value: object) -> bytes:
        return pickled(value, self.number_of)

    def number_of(self, value: object) -> int | None:
        if not isinstance(value, Instance):
            return None
        if value.calls is not self or self.is_over:
            raise LabError(f"The check uses {value!r} from before a restart, or from another check.")
        return value.number

    def _ask(self, probe: Callable[[by_name.Wanted], Any], target: Target, kind: Any, verb: str) -> Any:
        if kind is None:
            probe("nothing")
            return None
        if kind is Instance:
            return self._instance(probe("handle"), target, verb)
        answers.require_possible(kind)
        sent = probe("data")
        try:
            value = answers.unpacked(sent)
        except ValueError:
            self.student.reject()
        try:
            return answers.converted(value, kind, f"{target.shown} {verb}")
        except Fault:
            if value is None:
                self._require_started(target, verb)
            raise

    def _instance(self, number: object, target: Target, verb: str) -> Instance:
        if number is None:
            self._require_started(target, verb)
            raise Fault("answer", f"{target.shown} {verb} None.")
        if not isinstance(number, int):
            self.student.reject()
        if target.kept is not None:
            return Instance(self, number, target.shown if target.is_students else "")
        given = in_starter(self.lab, target.path)
        is_of_class = verb == "gave" and given is not None and isinstance(given.node, ast.ClassDef)
        return Instance(self, number, target.path, is_of_class=is_of_class)

    def _require_started(self, target: Target, verb: str) -> None:
        """For an answer of None."""
        if verb == "is" and target.kept is None:
            raise NotStarted(target.path, f"{target.shown} gives None.")
        if verb == "gave" and Name.of(self.student.last_asked).path == target.shown:
            self.student.require_attempt(self.student.last_asked, f"{target.shown} gives None.")


def main_module(lab: Lab) -> str:
    return module_of(lab.settings.files[-1])


def require_function(
    lab: Lab, name: str, arguments: int, keywords: Collection[str] = (), *, is_bound: bool = False
) -> None:
    """Students keep to the starter, so a call that does not fit it is the lab's mistake."""
    given = in_starter(lab, name)
    if given is None:
        if not _may_inherit(lab, Name.of(name)):
            raise LabError(f"The check calls {name}, which the starter does not define.")
    elif isinstance(given.node, ast.ClassDef):
        if in_starter(lab, f"{name}.__init__"):
            require_function(lab, f"{name}.__init__", arguments, keywords, is_bound=True)
    elif isinstance(given.node, ast.FunctionDef):
        decorators = {ast.unparse(decorator) for decorator in given.node.decorator_list}
        has_self = "classmethod" in decorators or (is_bound and "staticmethod" not in decorators)
        if not _fits(given.node.args, arguments + has_self, keywords):
            count = f"{arguments} arguments" + (f" and {', '.join(keywords)}" if keywords else "")
            raise LabError(
                f"The lab calls {name} with {count}, but the starter's takes ({ast.unparse(given.node.args)})."
            )


def require_constant(lab: Lab, name: str) -> None:
    if in_starter(lab, name) is None:
        raise LabError(f"The check reads {name}, which the starter does not define.")


def _may_inherit(lab: Lab, name: Name) -> bool:
    """Whether a member that the starter does not show may be an attribute's, or come from a library's class."""
    code = starter_code(lab)
    classes = list(definitions.lineage(code, list(code), name.top))
    bases = {base for one in classes for base in definitions.base_names(one.node)}
    has_outside_base = bool(bases - {one.name for one in classes} - {"object", "ABC"})
    is_attribute = any(f"self.{name.member.partition('.')[0]}" in code[one.file] for one in classes)
    return bool(name.member) and (has_outside_base or is_attribute)


def _fits(taken: ast.arguments, positional: int, keywords: Collection[str]) -> bool:
    names = [argument.arg for argument in (*taken.posonlyargs, *taken.args)]
    keyword_only = dict(zip((argument.arg for argument in taken.kwonlyargs), taken.kw_defaults, strict=True))
    required = {*names[positional : len(names) - len(taken.defaults)]}
    required |= {name for name, default in keyword_only.items() if default is None}
    unknown = {*keywords} - {*names[positional:], *keyword_only}
    is_too_many = positional > len(names) and not taken.vararg
    return required <= {*keywords} and not is_too_many and not (unknown and not taken.kwarg)
