"""The source of what replaces a student's wrong function, class or method.

It comes from the lab's textbook if that has one which fits, and otherwise from the reference. It runs among the
student's names. Whatever else it needs, such as imports and helpers, it brings along in a scope of its own.
"""

import ast
import copy
from collections.abc import Collection, Mapping
from functools import cache

from graders.config import definitions
from graders.config.lab import Lab
from graders.config.starters import graded_names, in_starter, reference
from graders.sandbox.guest.names import Name

_PREFIX = "_textbook_"  # keeps the reference's helper methods apart from the student's


@cache
def stand_ins(lab: Lab) -> dict[str, str]:
    """By the name in lab.yaml. Each defines `make(__class__)`, which returns the attributes to set."""
    found = {}
    for name in _listed(lab):
        if version := _textbook_version(lab, name):
            source = _cut(lab, {"textbook.py": lab.textbook[version]}, version, name)
        else:
            source = _cut(lab, _own_textbook(lab), Name.of(name).path, name) or _cut(lab, reference(lab), name, name)
        if source:
            found[name] = source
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
    members = {name.member or name.top: found.node}
    if name.member:
        members |= _helper_methods(lab, sources, name, found.node)
    renamed = {helper: _PREFIX + helper for helper in list(members)[1:]}
    body = _needed(sources, found.file, list(members.values()), graded_names(lab))
    results = []
    for member, node in members.items():
        # Each in a scope of its own, since a method may have the name of a function that it calls.
        scope = ast.parse(f"def make_{member}(): return {definitions.defined_by(node)[0]}").body[0]
        assert isinstance(scope, ast.FunctionDef)
        scope.body.insert(0, _with_attributes_renamed(node, renamed))
        body.append(scope)
        results.append(f"{renamed.get(member, member)!r}: make_{member}()")
    # A parameter called __class__ is what lets `super()` work outside a class.
    make = ast.parse(f"def make(__class__): return {{{', '.join(results)}}}").body[0]
    assert isinstance(make, ast.FunctionDef)
    make.body[:0] = body
    return ast.unparse(make)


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


def _with_attributes_renamed(node: ast.stmt, renamed: Mapping[str, str]) -> ast.stmt:
    node = copy.deepcopy(node)
    for part in ast.walk(node):
        if isinstance(part, ast.Attribute) and _own_attribute(part) in renamed:
            part.attr = renamed[part.attr]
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
