"""Cuts the staff-only checks and the bodies of recorded functions out of a lab's code, with all that only they use.

It starts from what students run, and keeps the top-level statements that this needs. Comments are not kept.
"""

import ast
from collections.abc import Collection, Iterator, Mapping

from graders.author.recording import Name
from graders.distribution.kit.statements import Statement, statements_of

_EVERYTHING = "*"
_NOTHING = ""  # the module is only imported


def recorded_functions(trees: Mapping[str, ast.Module]) -> list[Name]:
    return [(module, function.name) for module, tree in trees.items() for function in _recorded_in(tree)]


def pruned(trees: Mapping[str, ast.Module], public: Collection[Name]) -> dict[str, ast.Module]:
    """The modules that the `public` names need, with the statements that they need. It empties recorded functions."""
    for tree in trees.values():
        for function in _recorded_in(tree):
            function.body = [ast.Expr(ast.Constant(...))]
    code = _Code(trees)
    kept: set[Statement] = set()
    reached: set[Name] = set()
    waiting = list(public)
    while waiting:
        name = waiting.pop()
        if name in reached or name[0] not in trees:
            continue
        reached.add(name)
        for statement in code.needed_for(name):
            kept.add(statement)
            waiting += code.names_behind(statement, asked=name[1])
    modules = sorted({module for module, _ in reached})
    return {module: ast.Module([one.node for one in code.statements[module] if one in kept], []) for module in modules}


def defined_names(trees: Mapping[str, ast.Module]) -> set[Name]:
    statements = [one for module, tree in trees.items() for one in statements_of(module, tree)]
    return {(statement.module, name) for statement in statements for name in statement.defines}


def relative_imports(node: ast.AST) -> Iterator[Name]:
    """What this code imports from its lab. A module as a whole comes with the name "*"."""
    for part in ast.walk(node):
        if isinstance(part, ast.ImportFrom) and part.level:
            for alias in part.names:
                yield (part.module, alias.name) if part.module else (alias.name, _EVERYTHING)


def _recorded_in(tree: ast.Module) -> Iterator[ast.FunctionDef]:
    aliases = [node for node in ast.walk(tree) if isinstance(node, ast.alias) and node.name == "recorded"]
    spellings = {"recorded", *(alias.asname for alias in aliases)}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            decorators = {ast.unparse(decorator).rpartition(".")[2] for decorator in node.decorator_list}
            if decorators & spellings:
                yield node


class _Code:
    def __init__(self, trees: Mapping[str, ast.Module]) -> None:
        self.statements = {module: statements_of(module, tree) for module, tree in trees.items()}
        self._always = {module: list(self._run_for_their_effect(module)) for module in trees}
        # For `from . import probes`: the module that each such name stands for.
        self._modules = {
            (one.module, name): one.node.names[0].name
            for statements in self.statements.values()
            for one in statements
            if isinstance(one.node, ast.ImportFrom) and one.node.level and not one.node.module
            for name in one.defines
        }

    def needed_for(self, name: Name) -> list[Statement]:
        module, wanted = name
        defining = [one for one in self.statements[module] if one.defines and wanted in (_EVERYTHING, *one.defines)]
        return [*self._always[module], *defining]

    def names_behind(self, statement: Statement, asked: str) -> Iterator[Name]:
        """What the statement needs in turn. `asked` is the name that was looked for in its module."""
        for name, attribute in statement.uses:
            yield statement.module, name
            if other := self._modules.get((statement.module, name)):
                yield other, attribute or _EVERYTHING
        for module, name in relative_imports(statement.node):
            if name != _EVERYTHING or not isinstance(statement.node, ast.ImportFrom):
                yield module, name
            elif statement.node.module:  # from .module import *
                yield module, asked
            else:
                yield module, _NOTHING

    def _run_for_their_effect(self, module: str) -> Iterator[Statement]:
        """Such as a call that registers an environment, or an import that does."""
        statements = self.statements[module]
        used = {name for statement in statements for name, _ in statement.uses}
        for statement in statements:
            node = statement.node
            if isinstance(node, ast.Import | ast.ImportFrom):
                source, name = next(relative_imports(node), (module, _EVERYTHING))
                if name == _EVERYTHING and source in self.statements and not statement.defines & used:
                    yield statement
            elif not statement.defines and not _is_for_the_author(node):
                yield statement


def _is_for_the_author(node: ast.stmt) -> bool:
    """A docstring or a test of the lab's own."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or isinstance(node, ast.Assert) or ast.unparse(node).startswith("if __name__")
