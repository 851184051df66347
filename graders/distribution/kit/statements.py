"""Reads a lab's file as top-level statements, each with the names that it defines and those that it uses."""

import ast
import symtable
from collections.abc import Iterator
from dataclasses import dataclass

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_Scope = Definition | ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass(eq=False)
class Statement:
    module: str
    node: ast.stmt
    defines: set[str]  # also the variables that it changes, as `CASES.append(...)` does
    uses: set[tuple[str, str]]  # each name with the attribute that is taken of it, or with "" for the name as a whole


def statements_of(module: str, tree: ast.Module) -> list[Statement]:
    """An import of several names becomes one statement for each."""
    nodes = [part for node in tree.body for part in _one_name_each(node)]
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    variables = {name for node in nodes if node not in imports for name in _bound(node)}
    return [Statement(module, node, {*_bound(node), *_changed(node, variables)}, _used(node)) for node in nodes]


def _one_name_each(node: ast.stmt) -> list[ast.stmt]:
    if isinstance(node, ast.Import):
        return [ast.Import([alias]) for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        return [ast.ImportFrom(node.module, [alias], node.level) for alias in node.names]
    return [node]


def _at_top_level(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, _Scope):
        for child in ast.iter_child_nodes(node):
            yield from _at_top_level(child)


def _bound(statement: ast.stmt) -> Iterator[str]:
    for node in _at_top_level(statement):
        if isinstance(node, Definition):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def _changed(statement: ast.stmt, variables: set[str]) -> Iterator[str]:
    for node in _at_top_level(statement):
        candidates: list[ast.expr] = []
        if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            candidates = [node]
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            call = node.value
            # A method changes its object. Any other call whose result is not used changes its arguments.
            is_method = isinstance(call.func, ast.Attribute) and _root(call.func) in variables
            candidates = [call.func] if is_method else call.args
        elif isinstance(node, Definition):
            candidates = [one for one in node.decorator_list if "." in ast.unparse(one).partition("(")[0]]
        yield from variables.intersection(map(_root, candidates))


def _root(node: ast.expr) -> str:
    """The `a` of `a.b[0].c()`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _used(statement: ast.stmt) -> set[tuple[str, str]]:
    names = set(_global_names(symtable.symtable(ast.unparse(statement), "lab", "exec")))
    for node in _at_top_level(statement):
        if isinstance(node, ast.For):  # two loops with an `i` have nothing to do with each other
            names -= {part.id for part in ast.walk(node.target) if isinstance(part, ast.Name)}
    attributes = {node.value: node.attr for node in ast.walk(statement) if isinstance(node, ast.Attribute)}
    read = [node for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]
    return {(node.id, attributes.get(node, "")) for node in read if node.id in names}


def _global_names(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (symbol.get_name() for symbol in table.get_symbols() if symbol.is_global())
    for child in table.get_children():
        yield from _global_names(child)
