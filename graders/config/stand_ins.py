"""The source of what replaces a student's wrong function, class or method.

It comes from the lab's textbook if that has one which fits, and otherwise from the reference. It runs among the
student's names. Whatever else it needs, such as imports and helpers, it brings along in a scope of its own.
"""

import ast
import copy
from collections.abc import Collection, Iterable, Mapping
from functools import cache

from graders.config import definitions
from graders.config.lab import Lab
from graders.config.starters import graded_names, in_starter, reference
from graders.sandbox.guest.names import Name
from graders.sandbox.wire import StandIn

_PREFIX = "_textbook_"  # keeps the reference's helper methods apart from the student's


@cache
def stand_ins(lab: Lab) -> dict[str, StandIn]:
    """By the name in lab.yaml. Each source defines `make(__class__)`, which returns the attributes to set."""
    found = {}
    for name in _listed(lab):
        if version := _textbook_version(lab, name):
            found[name] = StandIn(_cut(lab, {"textbook.py": lab.textbook[version]}, version, name))
        elif source := _cut(lab, _own_textbook(lab), Name.of(name).path, name):
            found[name] = StandIn(source)
        elif source := _cut(lab, reference(lab), name, name):
            found[name] = StandIn(source, *_own_state(lab, Name.of(name)))
    return found


@cache
def private_names(lab: Lab) -> frozenset[str]:
    """Those under `textbook:` that no function of the textbook stands in for. A kit has no stand-in for them."""
    return frozenset(name for name in _listed(lab) if not _textbook_version(lab, name))


def _listed(lab: Lab) -> list[str]:
    return list(dict.fromkeys(name for check in lab.settings.listed for name in check.textbook))


def _own_textbook(lab: Lab) -> dict[str, str]:
    return {"textbook.py": (lab.folder / "textbook.py").read_text("utf-8-sig")} if lab.has_module("textbook") else {}


def _textbook_version(lab: Lab, name: str) -> str:
    """The textbook's name for this function, or "". Any lab may have an `update`, so the shared one must fit."""
    if name not in lab.textbook:
        return ""
    given = in_starter(lab, name)
    if lab.has_module("textbook") or given is None:
        return name
    for version, source in lab.textbook.items():
        if version.endswith(name) and _parameters(definitions.statements(source)[0]) == _parameters(given.node):
            return version
    return ""


def _parameters(node: ast.stmt) -> list[str]:
    return [argument.arg for argument in node.args.args] if isinstance(node, ast.FunctionDef) else []


def _cut(lab: Lab, sources: Mapping[str, str], wanted: str, listed: str) -> str:
    """`wanted` is its name in these sources, and `listed` its name in lab.yaml. Gives "" if they do not have it."""
    found = definitions.find(sources, wanted, lab.settings.files[::-1])
    if found is None:
        return ""
    name = Name.of(listed)
    if name.member:
        members = {name.member: found.node} | _helper_methods(lab, sources, name, found.node)
        helpers = members.keys() - {name.member}
        nodes = [_renamed(node, member, helpers) for member, node in members.items()]
        results = {_PREFIX + member if member in helpers else member: _PREFIX + member for member in members}
    else:
        nodes = [found.node]
        results = {name.top: Name.of(wanted).top}
    returned = ", ".join(f"{attribute!r}: {variable}" for attribute, variable in results.items())
    # A parameter called __class__ is what lets `super()` work outside a class.
    make = ast.parse(f"def make(__class__): return {{{returned}}}").body[0]
    assert isinstance(make, ast.FunctionDef)
    make.body[:0] = [*_needed(sources, found.file, nodes, graded_names(lab)), *nodes]
    return ast.unparse(make)


def _own_state(lab: Lab, name: Name) -> tuple[list[str], list[str]]:
    """The attributes that only this method of the reference uses, and the constructors that set them.

    The student may have renamed those, or never have had them. Any others are shared with the student's methods.
    """
    sources = reference(lab)
    method = definitions.find(sources, name.path, [name.file])
    if method is None or name.member in ("", "__init__"):
        return [], []
    own = [method.node, *_helper_methods(lab, sources, name, method.node).values()]
    classes = list(definitions.lineage(sources, list(sources), name.top))
    methods = [node for one in classes for node in one.node.body if isinstance(node, ast.FunctionDef)]
    others = [node for node in methods if node not in own and node.name != "__init__"]
    attributes = _attributes_in(own) - _attributes_in(others) - {node.name for node in methods}
    starts = [f"{one.name}.__init__" for one in classes if "__init__" in _defined_in(one.node)]
    return sorted(attributes), [_cut(lab, sources, start, start) for start in starts]


def _attributes_in(nodes: Iterable[ast.AST]) -> set[str]:
    return {_own_attribute(part) for node in nodes for part in ast.walk(node)} - {""}


def _defined_in(node: ast.ClassDef) -> list[str]:
    return [name for statement in node.body for name in definitions.defined_by(statement)]


def _helper_methods(lab: Lab, sources: Mapping[str, str], name: Name, method: ast.stmt) -> dict[str, ast.stmt]:
    """The members of its class that a method uses, and that the starter does not have."""
    helpers: dict[str, ast.stmt] = {}
    waiting = [method]
    for node in waiting:  # which grows on the way
        for attribute in filter(None, map(_own_attribute, ast.walk(node))):
            path = f"{name.top}.{attribute}"
            is_new = attribute not in helpers and attribute != name.member and not in_starter(lab, path)
            if is_new and (found := definitions.find(sources, path, [name.file])):
                helpers[attribute] = found.node
                waiting.append(found.node)
    return helpers


def _own_attribute(node: ast.AST) -> str:
    match node:
        case ast.Attribute(ast.Name("self" | "cls"), attribute):
            return attribute
    return ""


def _renamed(node: ast.stmt, member: str, helpers: Collection[str]) -> ast.stmt:
    """Outside its class, a method would hide a function of the same name. So it is defined under another."""
    node = copy.deepcopy(node)
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        node.name = _PREFIX + member
    for part in ast.walk(node):
        if isinstance(part, ast.Attribute) and _own_attribute(part) in helpers:
            part.attr = _PREFIX + part.attr
        elif isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(part, ast.Name) and part.id == member:
            part.id = _PREFIX + member if isinstance(part.ctx, ast.Store) else member
    return node


def _needed(sources: Mapping[str, str], file: str, users: list[ast.stmt], given: Collection[str]) -> list[ast.stmt]:
    """The imports and helpers of a file that these statements use, in its order. The student has the `given` names."""
    candidates = definitions.statements(sources[file])
    needed: list[ast.stmt] = []
    waiting = list(users)
    for user in waiting:  # which grows on the way
        used = {part.id for part in ast.walk(user) if isinstance(part, ast.Name)}
        for node in candidates:
            brought = _imported_by(node) or {*definitions.defined_by(node)} - {*given}
            if used & brought and node not in waiting:
                needed.append(node)
                waiting.append(node)
    return [node for node in candidates if node in needed]


def _imported_by(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name.partition(".")[0] for alias in node.names}
    return set()
