"""Finds where source text defines a name such as `update`, `Agent.update` or `agents/dqn.py:Agent.update`."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from graders.sandbox.guest.names import Name


class Definition(NamedTuple):
    file: str
    node: ast.stmt  # a def, a class or an assignment


def find(sources: Mapping[str, str], text: str, first: Sequence[str] = ()) -> Definition | None:
    """The last definition in the first file that has one. A method may be inherited from a class in any file."""
    name = Name.of(text)
    files = [file for file in dict.fromkeys([name.file, *first, *sources]) if file in sources]
    if not name.member:
        return _at_top_level(sources, files, name.top)
    for owner in lineage(sources, files, name.top):
        # A notebook often adds a method in a later cell, as `Agent.update = update`.
        later = _last(statements(sources[owner.file]), f"{owner.name}.{name.member}")
        if isinstance(later, ast.Assign) and isinstance(later.value, ast.Name):
            return _at_top_level(sources, [owner.file], later.value.id) or Definition(owner.file, later)
        if node := later or _last(owner.node.body, name.member):
            return Definition(owner.file, node)
    return None


class Class(NamedTuple):
    name: str
    file: str
    node: ast.ClassDef


def lineage(sources: Mapping[str, str], files: Sequence[str], name: str) -> Iterator[Class]:
    """A class, and then those of its bases that these files define."""
    names = [name]
    for current in names:  # which grows on the way
        found = _at_top_level(sources, files, current)
        if found and isinstance(found.node, ast.ClassDef):
            yield Class(current, found.file, found.node)
            names += [base for base in base_names(found.node) if base not in names]


def base_names(node: ast.ClassDef) -> list[str]:
    return [ast.unparse(base).rpartition(".")[2] for base in node.bases]


def defined_by(node: ast.stmt) -> list[str]:
    """The names that a def, a class or an assignment binds. One that sets an attribute binds a dotted name."""
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.Assign() | ast.AnnAssign():
            targets = [part for part in ast.walk(node) if isinstance(part, ast.Name | ast.Attribute)]
            return [ast.unparse(target) for target in targets if isinstance(target.ctx, ast.Store)]
    return []


@lru_cache(64)
def statements(source: str) -> list[ast.stmt]:
    """Those at the top level. There are none if Python cannot read the text. Copy one before changing it."""
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _at_top_level(sources: Mapping[str, str], files: Sequence[str], name: str) -> Definition | None:
    for file in files:
        if node := _last(statements(sources[file]), name):
            return Definition(file, node)
    return None


def _last(nodes: list[ast.stmt], name: str) -> ast.stmt | None:
    return next((node for node in reversed(nodes) if name in defined_by(node)), None)
