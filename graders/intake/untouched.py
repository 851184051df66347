"""Tells a starter that nobody has worked on from a solution."""

import ast
import re
from functools import lru_cache

from graders.intake.imports import parsed

_REMEMBERED = 8  # each file is asked about several times in a row, and always against the same starter


@lru_cache(_REMEMBERED)
def is_same_code(source: str, starter: str) -> bool:
    """Whether they differ in no more than comments, docstrings, layout and what an editor does in saving."""
    nodes = without_docstrings(source)
    return bool(nodes) and comparable(nodes[0]) == comparable(without_docstrings(starter)[0])


@lru_cache(_REMEMBERED)
def has_work(source: str, starter: str) -> bool:
    """Whether any of the starter's functions was changed or replaced. A name, a print or a constant is no work."""
    nodes = without_docstrings(source)
    if not nodes:  # Python cannot read it, perhaps only for a name that was typed in without a #
        return bool(_indented_code(source) ^ _indented_code(starter))
    given = _functions(without_docstrings(starter))
    imported = {alias.asname or alias.name for alias in nodes if isinstance(alias, ast.alias)}
    takes_over = imported & {"*", *(name for name, _ in given)}
    return bool(takes_over) or not given or _functions(nodes) != given


@lru_cache(_REMEMBERED)
def without_docstrings(source: str) -> list[ast.AST]:
    """Every node of the syntax tree, the module first."""
    nodes = parsed(source)
    for node in nodes:
        if isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef):
            node.body = [statement for statement in node.body if not _does_nothing(statement)]
    return nodes


def _does_nothing(statement: ast.stmt) -> bool:
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_text or isinstance(statement, ast.Pass)


def _functions(nodes: list[ast.AST]) -> set[tuple[str, str]]:
    return {(node.name, comparable(node)) for node in nodes if isinstance(node, ast.FunctionDef)}


@lru_cache(16 * _REMEMBERED)
def comparable(node: ast.AST) -> str:
    """The tree as text, without the characters that saving in another code page spoils."""
    try:
        return re.sub(r"[^ -~]|\?", "", ast.dump(node))
    except RecursionError:
        return ""


def _indented_code(source: str) -> set[str]:
    lines = [line.partition("#")[0] for line in source.split("\n") if line.startswith((" ", "\t"))]
    return {re.sub(r"[^!-~]|\?", "", line) for line in lines} - {""}
