"""Tells an attempt that has no effect from a function that is not started. Only its text can show that."""

import ast
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath

from graders.config.starters import starter
from graders.engine.student import NotStarted, Student
from reports.model import Finding


def without_effect(student: Student, function: str, what: str, mistake: str) -> Finding:
    """The finding for a function that behaves like a stub. Raises NotStarted if it is one."""
    require_attempt(student, function, what)
    return student.finding(what, function, mistake)


def require_attempt(student: Student, function: str, what: str) -> None:
    """Raises NotStarted, saying `what`, unless the student has written something in this function."""
    if not is_attempted(student, function):
        raise NotStarted(function, what)


def is_attempted(student: Student, function: str) -> bool:
    """Whether the function has a statement that the starter's has not."""
    sources = student.submission.sources
    own = _statements((sources.get(file, "") for file in student.check.files), function)
    own |= _statements((text for file, text in sources.items() if _is_helper(student, file)), function)
    given = _statements((starter(student.lab).get(file, "") for file in student.check.files), function)
    return bool(own - given)


def _is_helper(student: Student, file: str) -> bool:
    """Whether it is a module of the student's own that one of the lab's files names."""
    module = PurePosixPath(file).stem
    sources = student.submission.sources
    return file not in student.lab.settings.files and any(module in sources.get(own, "") for own in student.check.files)


def _statements(sources: Iterable[str], function: str) -> set[str]:
    """Those of the function's last definition."""
    definitions = []
    for source in sources:
        with suppress(SyntaxError, ValueError, RecursionError):
            nodes = ast.walk(ast.parse(source))
            definitions += [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == function]
    if not definitions:
        return set()
    last = max(definitions, key=lambda node: node.lineno)
    return {ast.dump(statement) for statement in last.body if not _is_filler(statement)}


def _is_filler(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant()):
            return True
        case ast.Expr(ast.Call(ast.Name("print"))):
            return True
    return False
