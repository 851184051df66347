"""Follows a submission's imports without running it, to find what would not load in grading."""

import ast
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from graders.inside.loader import AVAILABLE


def follow_imports(sources: Mapping[str, str], first: Sequence[str]) -> tuple[set[str], list[str]]:
    """The files that these need, themselves included, and what is wrong with them."""
    own = {PurePosixPath(path).parts[0].removesuffix(".py") for path in sources}
    needed, problems = [path for path in first if path in sources], list[str]()
    for path in needed:  # which grows on the way
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(sources[path], path, "exec", dont_inherit=True)
                tree = ast.parse(sources[path])
        except SyntaxError as error:
            problems.append(f"{path}, line {error.lineno}: Python cannot read it ({error.msg}).")
            continue
        for node, is_optional in _imports(tree, is_optional=False):
            for parts in _modules(node, path):
                stems = ("/".join(parts[:length]) for length in range(1, len(parts) + 1))
                files = (file for stem in stems for file in (f"{stem}.py", f"{stem}/__init__.py"))
                needed += [file for file in files if file in sources and file not in needed]
                if not (is_optional or parts[0] in own or parts[0] in AVAILABLE):
                    problems.append(
                        f"{path}, line {node.lineno}: the grader has no {parts[0]}. It has NumPy, Gymnasium, the "
                        "standard library and the files in your folder. "
                        'If only you need it, import it under `if __name__ == "__main__":`.'
                    )
    return set(needed), list(dict.fromkeys(problems))


def _imports(node: ast.AST, *, is_optional: bool) -> Iterator[tuple[ast.Import | ast.ImportFrom, bool]]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node, is_optional
    is_guard = isinstance(node, ast.Try) or (
        isinstance(node, ast.If) and any(name in ast.unparse(node.test) for name in ("__main__", "TYPE_CHECKING"))
    )
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _imports(child, is_optional=is_optional or is_guard)


def _modules(node: ast.Import | ast.ImportFrom, path: str) -> list[list[str]]:
    if isinstance(node, ast.Import):
        return [alias.name.split(".") for alias in node.names]
    package = path.split("/")[: -node.level] if node.level else []
    return [[*package, *filter(None, (node.module or "").split(".")), alias.name] for alias in node.names]
