"""What a submission's source asks for, as far as can be told without running it."""

import ast
import re
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import PurePosixPath

from graders.config.starters import IMPORT
from graders.sandbox.guest.libraries import importable


class Mentions:
    """The names of the modules that some sources import, and of the files that they may open."""

    def __init__(self, sources: Iterable[str]) -> None:
        lines = [line.lower() for source in sources for line in source.split("\n")]
        self._text = "\n".join(lines)
        importing = [line for line in lines if "import" in line]
        importing += IMPORT.findall(self._text)  # which may go on over several lines
        self._imported = {word for text in importing for word in re.findall(r"\w+", text)}

    def __contains__(self, path: str) -> bool:
        file = PurePosixPath(path.lower())
        if file.suffix == ".py":
            return (file.parent.name if file.stem == "__init__" else file.stem) in self._imported
        return f'{file.name}"' in self._text or f"{file.name}'" in self._text


def has_a_function_with_a_missing_import(sources: Mapping[str, str]) -> bool:
    """Whether a function imports a module that the grader lacks. Loading the file would not show that."""
    own = {part.lower() for path in sources for part in PurePosixPath(path).with_suffix("").parts}
    functions = [node for source in sources.values() for node in parsed(source) if isinstance(node, ast.FunctionDef)]
    modules = []
    for node in (node for function in functions for node in ast.walk(function)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.append(node.module)
    tops = {module.partition(".")[0] for module in modules} - importable()
    return any(top.lower() not in own for top in tops)


def statements(source: str) -> list[ast.stmt]:
    """Those at the top level. Empty if Python cannot read the source."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings(action="ignore"):
        return ast.parse(source).body
    return []


def parsed(source: str) -> list[ast.AST]:
    """Every node of the syntax tree, the module first. Empty if Python cannot read the source."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings(action="ignore"):
        return list(ast.walk(ast.parse(source)))
    return []
