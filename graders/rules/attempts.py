"""Tells an attempt that has no effect from a function that is not started. Only its text can show that."""

import ast
from collections.abc import Iterable
from contextlib import suppress

from graders.grading.work import NotStarted, Work
from graders.starters import starter
from reports.model import Finding


def without_effect(work: Work, function: str, what: str, mistake: str) -> Finding:
    """The finding for a function that behaves like a stub. Raises NotStarted if it is one."""
    if not is_attempted(work, function):
        raise NotStarted(function, what)
    return work.finding(what, function, mistake)


def is_attempted(work: Work, function: str) -> bool:
    """Whether the function has a statement that the starter's has not."""
    own = _statements((work.submission.sources.get(file, "") for file in work.check.files), function)
    given = _statements((starter(work.lab).get(file, "") for file in work.check.files), function)
    return bool(own - given)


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
