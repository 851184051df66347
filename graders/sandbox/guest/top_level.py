"""Imports a student's file one top-level statement at a time, so that the script around a solution costs nothing.

Every statement is run. One that fails is passed over. One that runs long is stopped, unless graded code depends on it.
"""

import __future__

import ast
import builtins
import errno
import random
import re
import sys
import traceback
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from types import CodeType, FrameType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from graders.sandbox.guest.blame import in_brief
from graders.sandbox.guest.console import Stopped
from graders.sandbox.guest.dependence import Dependence, Position
from graders.sandbox.guest.effects import bound_names
from graders.sandbox.guest.python_version import require_readable
from graders.sandbox.wire import Restraint
from reports.cells import is_from_notebook, origin_of

# Counts, not seconds: a statement has to stop at the same point in every run.
_MOST_LINES = 50_000  # of the student's own
_MOST_CALLS = 1_000_000  # of any function
_CALLS_WORTH_SAVING = 20_000
_CONSTANT = (int, float, str, bytes, range, frozenset, np.generic, ModuleType, random.Random, np.random.Generator)
_MAY_RUN_LONG = (ast.Call, ast.For, ast.While, ast.comprehension, ast.Pow)


class _Statement(NamedTuple):
    node: ast.stmt
    code: CodeType
    may_run_long: bool


class TopLevel:
    def __init__(
        self,
        sources: Mapping[str, str],
        report: Callable[[str, str], None],
        *,
        graded: Collection[str],
        restraints: Mapping[str, Restraint],
        announce: Callable[[str], None],
    ) -> None:
        """`announce` is told the id of a statement that may run long, and "" when it is over."""
        self.skippable: list[str] = []  # ids of statements that no later import has to run
        self._sources, self._report, self._announce = sources, report, announce
        self._graded, self._restraints = graded, restraints
        self._running = [""]  # more than one statement, where one imports another file
        self._namespaces: list[dict[str, Any]] = []
        self._causes: dict[str, BaseException] = {}  # for each name that a statement did not get to bind

    def run(self, files: list[str], names: dict[str, Any]) -> None:
        """Several files are the parts of one notebook, whose statements run in the order of their lines."""
        self._namespaces.append(names)
        statements = {
            (file, index): statement
            for file in files
            for index, statement in enumerate(_statements(self._sources[file], file))
        }
        called = {name for file in files for name in _only_called(self._sources[file], file)}
        kept = {*self._graded, *called}
        functions = {name: vars(builtins)[name] for name in called if name in vars(builtins)}
        had_gradients = False  # at the last definition that is graded
        for position in sorted(statements, key=lambda position: statements[position].node.lineno):
            node = statements[position].node
            swept = bound_names(node.target) if isinstance(node, ast.For) else set()
            settings = {name: names[name] for name in swept if name in self._graded and name in names}
            self._attempt(position, statements[position], names)
            names.update(settings)  # `for GAMMA in ...` is an experiment, and its last value is no choice
            functions |= {name: names[name] for name in kept if _is_a_version(names.get(name), functions.get(name))}
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in self._graded:
                had_gradients = _has_gradients()
        for name, function in functions.items():
            # A script may have taken the name for a variable, such as `reward` or `sum`.
            if not _is_a_version(names.get(name, vars(builtins).get(name)), function):
                names[name] = function
        if had_gradients and any(".backward(" in self._sources[file] for file in files):
            sys.modules["torch"].set_grad_enabled(True)  # a demonstration at the end may have switched them off

    def cause_of(self, error: BaseException) -> BaseException:
        """For an error about a name that is missing because a top-level statement failed: that failure."""
        is_about_a_module = isinstance(error, AttributeError) and isinstance(error.obj, ModuleType | SimpleNamespace)
        if not is_about_a_module and not isinstance(error, NameError | ImportError | Stopped):
            return error
        missing = re.search(r"(?:name|attribute) '(\w+)'|^(\w+)$", str(error))
        return self._causes.get(missing[1] or missing[2], error) if missing else error

    def _attempt(self, position: Position, statement: _Statement, names: dict[str, Any]) -> None:
        id = f"{position[0]}#{position[1]}"
        restraint = self._restraints.get(id)
        if restraint == "skip":
            return
        try:
            if restraint == "abandon":
                exec(_compiled_raise(statement.node, position[0]), {"error": Stopped("hang")})
            elif statement.may_run_long:
                self._run_counted(position, id, statement.code, names)
            else:
                exec(statement.code, names)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            where = origin_of(position[0], self._sources[position[0]], statement.node.lineno)
            self._pass_over(position, id, str(where), error)

    def _run_counted(self, position: Position, id: str, code: CodeType, names: dict[str, Any]) -> None:
        lines = calls = 0

        def runs_in_full() -> bool:
            return id not in self._restraints and self._is_needed(position)

        def on_call(frame: FrameType, *_: object) -> Any:
            nonlocal calls
            calls += 1
            if calls == _CALLS_WORTH_SAVING and runs_in_full():
                sys.settrace(None)  # counting slows it down
                return None
            return on_line if frame.f_code.co_filename in self._sources else None

        def on_line(*_: object) -> Any:
            nonlocal lines
            lines += 1
            if lines <= _MOST_LINES and calls <= _MOST_CALLS:
                return on_line
            if not runs_in_full():
                raise Stopped("hang")
            sys.settrace(None)
            return None

        outer = sys.gettrace()
        self._running.append(id)
        self._announce(id)
        declared = [(one, {name: one[name] for name in self._graded if name in one}) for one in self._namespaces]
        sys.settrace(on_call)
        try:
            exec(code, names)
        except Stopped as stopped:
            if stopped.kind == "hang":  # an experiment that is cut short never gets to put its settings back
                for namespace, values in declared:
                    namespace.update(values)
            raise
        finally:
            sys.settrace(outer)
            self._running.pop()
            self._announce(self._running[-1])
        if calls > _CALLS_WORTH_SAVING and not self._is_needed(position):
            self.skippable.append(id)

    def _pass_over(self, position: Position, id: str, where: str, error: BaseException) -> None:
        traceback.clear_frames(error.__traceback__)  # the error is kept, and its frames may hold much
        is_needed = self._is_needed(position)
        is_disk_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
        if is_needed and (is_disk_full or isinstance(error, MemoryError)):
            raise error  # it may be the machine's fault, so it must not be passed over
        cause = self.cause_of(error)
        self._causes |= dict.fromkeys(self._dependence.binds(position), cause)
        if is_needed:
            self._report("needed-statement", f"{where}: {in_brief(cause)}")
            return
        self.skippable.append(id)
        if isinstance(error, Stopped) and error.kind == "hang":
            self._report("trains-on-import", where)
        elif cause is error:  # one note for a cause, and none for each statement that builds on it
            self._report("passed-over", f"{where}: {in_brief(cause)}")

    @cached_property
    def _dependence(self) -> Dependence:
        """Only worked out once a statement fails or runs long, which in most submissions none does."""
        files = {}
        for file, source in self._sources.items():
            with suppress(SyntaxError, ValueError, RecursionError):
                files[file] = [statement.node for statement in _statements(source, file)]
        return Dependence(files, self._graded)

    def _is_needed(self, position: Position) -> bool:
        return position in self._dependence.needed(self._holds_a_constant)

    def _holds_a_constant(self, name: str) -> bool:
        values = [names[name] for names in self._namespaces if name in names]
        return bool(values) and all(map(_is_constant, values))


def _is_a_version(value: object, earlier: object) -> bool:
    """Whether it can take the place of a function or class. A network can be called, but is not its own class."""
    return callable(value) and type(value) is not earlier


def _has_gradients() -> bool:
    return bool((torch := sys.modules.get("torch")) and torch.is_grad_enabled())


def _is_constant(value: object) -> bool:
    """Random generators count: that training has drawn from one is nothing to depend on."""
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    return value is None or isinstance(value, _CONSTANT) or (isinstance(value, FunctionType) and not vars(value))


@lru_cache(64)
def _statements(source: str, file: str) -> list[_Statement]:
    require_readable(source, file)
    tree = ast.parse(source, file)
    if not is_from_notebook(source):  # whose cells are separate programs, for `global` and `from __future__`
        compile(tree, file, "exec", dont_inherit=True)  # some syntax errors show only now
    nodes = [part for node in tree.body for part in _one_import_each(node)]
    return [_Statement(node, _compiled(node, file), _may_run_long(node)) for node in nodes]


@lru_cache(64)
def _only_called(source: str, file: str) -> frozenset[str]:
    """The names that this file's functions call, and use in no other way."""
    nodes = [node for statement in _statements(source, file) for node in ast.walk(statement.node)]
    parts = {part for node in nodes if isinstance(node, ast.FunctionDef) for part in ast.walk(node)}
    callees = {part.func for part in parts if isinstance(part, ast.Call)}
    names = [part for part in parts if isinstance(part, ast.Name)]
    return frozenset({name.id for name in names} - {name.id for name in names if name not in callees})


def _one_import_each(node: ast.stmt) -> list[ast.stmt]:
    """In `import torch, random`, the second must not fail with the first."""
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([alias]), node) for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        return [ast.copy_location(ast.ImportFrom(node.module, [alias], node.level), node) for alias in node.names]
    return [node]


def _compiled(node: ast.stmt, file: str) -> CodeType:
    # Annotations stay unevaluated, as since Python 3.14. So they may name what this machine lacks.
    code: CodeType = compile(
        ast.Module([node], []), file, "exec", __future__.annotations.compiler_flag, dont_inherit=True
    )
    return code


def _compiled_raise(node: ast.stmt, file: str) -> CodeType:
    """Code that raises `error` at this statement's line."""
    return compile("\n" * (node.lineno - 1) + "raise error", file, "exec")


def _may_run_long(node: ast.AST) -> bool:
    if isinstance(node, ast.FunctionDef):
        return any(map(_may_run_long, [node.args, *node.decorator_list]))
    return isinstance(node, _MAY_RUN_LONG) or any(map(_may_run_long, ast.iter_child_nodes(node)))
