"""Tells an attempt that has no effect from a function that is not started. Only its text can show that."""

import ast
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath

from graders.config.lab import Lab
from graders.config.starters import starter


def is_attempted(lab: Lab, sources: dict[str, str], files: list[str], function: str) -> bool:
    """Whether the function has a statement that the starter's has not. It belongs in one of these `files`."""
    texts = [sources.get(file, "") for file in files]
    helpers = [
        source
        for file, source in sources.items()
        if file not in lab.settings.files and any(PurePosixPath(file).stem in text for text in texts)
    ]
    own = _statements(texts, function) | _statements(helpers, function)
    given = _statements((starter(lab).get(file, "") for file in files), function)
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
