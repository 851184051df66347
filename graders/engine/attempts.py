"""Tells an attempt that has no effect from a function that is not started. Only its text can show that."""

import ast
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath

from graders.config import definitions
from graders.config.lab import Lab
from graders.config.starters import in_starter, starter_code
from graders.sandbox.guest.names import Name


class NotStarted(Exception):
    """The function is still a stub, or does nothing."""

    def __init__(self, function: str, what: str, mistake: str = "code.stub") -> None:
        super().__init__(what)
        self.function = function
        self.mistake = mistake


def is_attempted(lab: Lab, sources: dict[str, str], files: list[str], function: str) -> bool:
    """Whether the function has a statement that the starter's has not. It belongs in one of these `files`."""
    given_definition = in_starter(lab, function)
    if given_definition and (Name.of(function).top != function or isinstance(given_definition.node, ast.ClassDef)):
        written = definitions.find(sources, function, [given_definition.file])
        if written is None:
            # Either the method was deleted, or its class is made in some way that the text does not show.
            return not any(definitions.lineage(sources, list(sources), Name.of(function).top))
        return bool(_work_in(written.node) - _work_in(given_definition.node))
    texts = [sources.get(file, "") for file in files]
    helpers = [
        source
        for file, source in sources.items()
        if file not in lab.settings.files and any(PurePosixPath(file).stem in text for text in texts)
    ]
    own = _statements(texts, function) | _statements(helpers, function)
    given = _statements((starter_code(lab).get(file, "") for file in files), function)
    return bool(own - given)


def _statements(sources: Iterable[str], function: str) -> set[str]:
    """Those of the function's last definition."""
    found = []
    for source in sources:
        with suppress(SyntaxError, ValueError, RecursionError):
            nodes = ast.walk(ast.parse(source))
            found += [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == function]
    if not found:
        return set()
    return _work_in(max(found, key=lambda node: node.lineno))


def _work_in(node: ast.stmt) -> set[str]:
    """The statements of a function, or of a class and its methods, that do something."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {work for statement in node.body for work in _work_in(statement)}
    return set() if _is_filler(node) else {ast.dump(node)}


def _is_filler(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant()):
            return True
        case ast.Expr(ast.Call(ast.Name("print"))):
            return True
    return False
