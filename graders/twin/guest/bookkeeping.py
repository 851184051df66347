"""Finds the counters and histories that code keeps only to print or plot them. They are no memory of the learner's.

It reads the source, and in any doubt takes a name to matter. That costs only speed: the real code is trained.
"""

import ast
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_Function = ast.FunctionDef | ast.AsyncFunctionDef

_SHOWING = {"print", "plt", "logging", "logger"}
_STORING = {"append", "extend", "add", "clear"}


class _Step(NamedTuple):
    """A statement, with the conditions that lead to it."""

    reads: set[str]
    writes: set[str] | None  # None if it may do more than write these


@cache
def kept_only_for_show(sources: tuple[str, ...]) -> set[str]:
    """The globals, and attributes of `self`, that functions change and that nothing but output depends on."""
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    functions = [node for node in nodes if isinstance(node, _Function)]
    own_names = {function.name for function in functions}
    local = {name for function in functions for name in _locals_of(function)}
    steps = [step for function in functions for step in _steps(function.body, set(), local, own_names)]
    steps += [_Step(_names_in(node), None) for node in nodes if isinstance(node, ast.Lambda)]

    matter: set[str] = set()
    while True:
        found = {name for step in steps if step.writes is None or step.writes & matter for name in step.reads}
        if found == matter:
            return {name for step in steps for name in step.writes or ()} - matter
        matter = found


def _steps(body: list[ast.stmt], guards: set[str], local: set[str], own_names: set[str]) -> Iterator[_Step]:
    for statement in body:
        if isinstance(statement, ast.If | ast.For):
            head = _names_in(statement.test if isinstance(statement, ast.If) else statement.iter)
            if head & own_names:
                yield _Step(guards | head, None)
            if isinstance(statement, ast.For):
                yield _Step(guards | head, _written_by_assigning(statement.target, local))
            yield from _steps(statement.body + statement.orelse, guards | head, local, own_names)
        elif not isinstance(statement, ast.Global | ast.Pass):
            names = _names_in(statement)
            yield _Step(guards | names, None if names & own_names else _written_by(statement, local))


def _written_by(statement: ast.stmt, local: set[str]) -> set[str] | None:
    if any(isinstance(node, ast.NamedExpr | ast.Yield | ast.YieldFrom) for node in ast.walk(statement)):
        return None
    match statement:
        case ast.Assign(targets=[target]):
            return _written_by_assigning(target, local)
        case ast.AugAssign(target=target):
            return _written_by_changing(target, local)
        case ast.Expr(value=ast.Call(func=ast.Name(id=name) | ast.Attribute(value=ast.Name(id=name)))) if (
            name in _SHOWING and name not in local
        ):
            return set()
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=holder, attr=method))) if method in _STORING:
            return _written_by_changing(holder, local)
    return None


def _written_by_assigning(target: ast.expr, local: set[str]) -> set[str] | None:
    return {target.id} if isinstance(target, ast.Name) else _written_by_changing(target, local)


def _written_by_changing(target: ast.expr, local: set[str]) -> set[str] | None:
    """A local name may stand for anything, the table included."""
    match target:
        case ast.Attribute(value=ast.Name(id="self"), attr=name):
            return {name}
        case ast.Name(id=name) if name not in local:
            return {name}
        case ast.Subscript(value=holder):
            return _written_by_changing(holder, local)
    return None


def _locals_of(function: _Function) -> set[str]:
    nodes = list(ast.walk(function))
    bound = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return (bound | parameters) - declared


def _names_in(tree: ast.AST) -> set[str]:
    """Of variables and attributes. Text counts too, for `getattr`."""
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name) | ast.Attribute(attr=name) | ast.Constant(value=str(name)):
                names.add(name)
    return names
