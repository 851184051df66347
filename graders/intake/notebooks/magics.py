"""Turns a cell into plain Python, line for line, so that every line keeps its number."""

import ast
import keyword
import re
import warnings
from collections.abc import Iterable
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any

from graders.sandbox.guest.effects import bound_names
from graders.sandbox.guest.python_version import require_readable
from reports.cells import rewritten

MAYBE_MAGIC = re.compile(r"^[ \t]*[%!?,;/]|=[ \t]*[%!]|\?[ \t]*$", re.MULTILINE)
# What follows these is no Python, or defines nothing in the notebook. Any other cell magic wraps ordinary code.
_NOT_RUN = """! bash cmd cython file html javascript js latex markdown perl pypy python python2 python3 r ruby script sh
    shell skip sql svg sx system timeit writefile""".split()  # noqa: SIM905
_RUN_THEIR_ARGUMENT = ("time", "prun")
_CALL = re.compile(r"([ \t]*)([\w, ]+= *)?get_ipython\(\)\.(\w+)(\(.*\)) *")
_BINDING = re.compile(r"(?:async +)?(?:def|class) +(\w+)|(\w+) *=[^=]|(?:from +\S+ +)?import +([\w, ]+)")
_OTHER_LINE_ENDS = re.compile("[\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")  # to IPython, though not to Python
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@lru_cache(1024)  # a class shares the starter's cells
def python_lines(cell: str) -> list[str]:
    """What Python cannot read becomes a statement that raises the error. Grading passes over those that fail."""
    typed = cell.split("\n")
    code = typed
    try:
        with warnings.catch_warnings(action="ignore"):
            code = _without_magics(typed)
            require_readable("\n".join(code), "")
            lines = _marked(typed, _without_refused_statements(code))
            ast.parse("\n".join(lines))
            return lines
    except _UNREADABLE as error:
        line = min(max(getattr(error, "lineno", 0) or 1, 1), len(typed))
        code = [_failing(error, _seems_to_bind(code)) if number == line else "" for number in range(1, len(typed) + 1)]
        return _marked(typed, code)


def is_python(text: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text, "", "exec", dont_inherit=True)
    except _UNREADABLE:
        return False
    return True


def cell_magic(lines: list[str]) -> tuple[str, str, int]:
    """Its name, its arguments, and the number of its line. In Colab, comments may come before it."""
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("%%"):
            name, _, arguments = line[2:].partition(" ")
            return name.lower(), arguments.strip(), number
        if line and not line.startswith("#"):
            break
    return "", "", 0


def shell_call(line: str) -> tuple[str, str, list[str]] | None:
    """For a line as IPython's transformer writes it: what stands before the call, the method, and its arguments."""
    if not (found := _CALL.fullmatch(line)):
        return None
    try:
        arguments = ast.literal_eval(f"[{found[4][1:-1]}]")
    except (*_UNREADABLE, TypeError):
        return None
    return found[1] + (found[2] or ""), found[3], list(map(str, arguments))


def _without_magics(lines: list[str]) -> list[str]:
    name, _, number = cell_magic(lines)
    if name in _NOT_RUN:
        return [""] * len(lines)
    if number:
        return [""] * number + _without_magics(lines[number:])
    if not is_python("\n".join(lines)):
        lines = _transformed(lines)
    return [_plain(line) for line in lines]


def _transformed(typed: list[str]) -> list[str]:
    """As IPython's `transform_cell`, with an empty line for each that it would remove."""
    from IPython.core.inputtransformer2 import TransformerManager

    manager: Any = TransformerManager()  # type: ignore[no-untyped-call]
    lines = [f"{_OTHER_LINE_ENDS.sub(' ', line)}\n" for line in typed]
    for clean_up in manager.cleanup_transforms:
        lines = clean_up(lines)
    lines = ["\n"] * (len(typed) - len(lines)) + lines
    for _ in typed:
        try:
            is_changed, new = manager.do_one_token_transform(lines)
        except (IndexError, AssertionError):  # it stumbles over some broken code, for which Python has the better words
            break
        if not is_changed or new == lines:
            break
        # A magic that was continued with backslashes has become one line.
        end = next(number for number, (old, line) in enumerate(zip(lines, new, strict=False), 1) if old != line)
        lines = [*new[:end], *["\n"] * (len(lines) - len(new)), *new[end:]]
    return [line.removesuffix("\n") for line in lines]


def _plain(line: str) -> str:
    """A line magic or shell command does nothing, unless its purpose is to run Python code."""
    if not (call := shell_call(line)):
        return line
    start, method, arguments = call
    name, _, rest = " ".join(arguments).partition(" ") if method in ("run_line_magic", "magic") else ("", "", "")
    if name in _RUN_THEIR_ARGUMENT and rest.strip() and "\n" not in rest and is_python(start.lstrip() + rest.strip()):
        return start + rest.strip()
    if name == "run" and not start and (file := re.search(r"(?<!\S)[^\s-]\S*", rest)):
        module = PurePosixPath(file[0].strip("'\"")).stem
        return f"from {module} import *" if is_python(f"import {module}") else "pass"
    return f"{start}[]" if start.strip() else f"{start}pass"


def _without_refused_statements(code: list[str]) -> list[str]:
    """IPython compiles one statement at a time, and allows `await` among them."""
    code = list(code)
    for node in ast.parse("\n".join(code)).body:
        try:
            compile(ast.Module([node], []), "", "exec", dont_inherit=True)
        except SyntaxError as error:
            if re.search("(await|async).* outside", error.msg):
                error = SyntaxError("the grader runs no `await` outside a function")
            for index in range(first_line(node) - 1, node.end_lineno or 0):
                code[index] = ""
            code[(error.lineno or node.lineno) - 1] = _failing(error, bound_names(node))
    return code


def first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", [])))


def _failing(error: Exception, names: Iterable[str]) -> str:
    """It names what it would have bound, so that the error is given as the cause where one of those is missed."""
    kind, message = (type(error).__name__, error.msg) if isinstance(error, SyntaxError) else ("SyntaxError", "too deep")
    targets = "".join(f"{name} = " for name in sorted(names) if name.isidentifier() and not keyword.iskeyword(name))
    return f"if True: raise {kind}({message!r}); {targets.replace('__debug__ = ', '')}None"


def _seems_to_bind(code: list[str]) -> set[str]:
    found = filter(None, map(_BINDING.match, code))
    return {name for one in found for name in re.findall(r"\w+", one[1] or one[2] or one[3])}


def _marked(typed: list[str], code: list[str]) -> list[str]:
    return [new if new.strip() == old.strip() else rewritten(old, new) for old, new in zip(typed, code, strict=True)]
