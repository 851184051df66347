"""Compares the top-level definitions in some code with the starter's, to tell work from a report."""

import ast
from functools import lru_cache
from typing import NamedTuple

from graders.intake.imports import statements
from graders.intake.untouched import comparable, without_docstrings
from graders.sandbox.guest.effects import bound_names

_DEFINING = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Definition(NamedTuple):
    name: str
    code: str  # the same for two that differ only in comments, docstrings and layout
    line: int
    is_constant: bool


@lru_cache(32)
def definitions(source: str) -> list[Definition]:
    nodes = without_docstrings(source)
    found = []
    for node in nodes[0].body if nodes and isinstance(nodes[0], ast.Module) else []:
        is_assignment = isinstance(node, ast.Assign | ast.AnnAssign)
        is_constant = is_assignment and not isinstance(getattr(node, "value", None), ast.Lambda)
        names = bound_names(node) if is_assignment else functions_defined_by(node)
        found += [Definition(name, comparable(node), node.lineno, is_constant) for name in sorted(names)]
    return found


def functions_defined_by(node: ast.stmt) -> set[str]:
    """Classes too, and whatever a cell that cannot be read would have defined."""
    if isinstance(node, _DEFINING):
        return {node.name}
    if isinstance(node, ast.If) and isinstance(node.test, ast.Constant) and isinstance(node.body[0], ast.Raise):
        return bound_names(node)
    if isinstance(node, ast.If | ast.Try | ast.With):
        return set().union(*map(functions_defined_by, node.body))
    return set()


@lru_cache(32)
def asked_for(starter: str) -> list[str]:
    """The starter's functions and classes. If it has none, its constants."""
    functions = [name for node in statements(starter) for name in sorted(functions_defined_by(node))]
    return functions or [one.name for one in definitions(starter)]


def own_versions(source: str, starter: str) -> list[Definition]:
    """The definitions of what the starter asks for. A variable that has a function's name is none."""
    kinds = {(one.name, one.is_constant) for one in definitions(starter) if one.name in asked_for(starter)}
    return [one for one in definitions(source) if (one.name, one.is_constant) in kinds]


def work_in(source: str, starter: str) -> list[Definition]:
    """Those of `own_versions` that are not as the starter has them."""
    given = {one.code for one in definitions(starter)}
    return [one for one in own_versions(source, starter) if one.code not in given]


def has_other_constants(source: str, starter: str) -> bool:
    given = {one.name: one.code for one in definitions(starter) if one.is_constant}
    return any(given.get(one.name, one.code) != one.code for one in definitions(source))
