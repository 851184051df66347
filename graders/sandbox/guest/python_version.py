"""Holds a student's code to the grader's Python, where theirs is newer. It uses the standard library alone."""

import ast
import importlib
import io
import json
import sys
import tokenize
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

RECORD = Path(__file__).with_name("graders_python.json")  # only a kit has it
# Modules that gain names in most releases, and have the same ones on every system.
_GROWING = "collections copy dataclasses enum functools heapq itertools math operator random statistics string typing"


def describe_this_python() -> bytes:
    """What a kit keeps as its RECORD."""
    names = {module: dir(importlib.import_module(module)) for module in _GROWING.split()}
    public = {module: [name for name in found if not name.startswith("_")] for module, found in names.items()}
    return json.dumps({"version": sys.version_info[:2], "names": public}).encode()


@cache
def _record() -> dict[str, Any]:
    return json.loads(RECORD.read_bytes()) if RECORD.exists() else {"version": sys.version_info[:2]}


_record()  # now: once it is confined, a process may not look into Bellmark's folder


def graders_version() -> tuple[int, int]:
    major, minor = _record()["version"]
    return major, minor


def graders_python() -> str:
    return "Python {}.{}".format(*graders_version())


def require_readable(source: str, file: str) -> None:
    """Raise SyntaxError for what this Python can read, and the grader's cannot."""
    if sys.version_info[:2] <= graders_version():
        return
    ast.parse(source, file)  # an ordinary syntax error keeps its own words
    try:
        ast.parse(source, file, feature_version=graders_version())
        problems = list(_newer_f_strings(source)) if graders_version() < (3, 12) else []
    except SyntaxError as error:
        problems = [(error.lineno or 1, error.msg)]
    for line, what in problems:
        raise SyntaxError(f"the grader has {graders_python()}, which cannot read this: {what}", (file, line, 1, ""))


def _newer_f_strings(source: str) -> Iterator[tuple[int, str]]:
    """What Python 3.12 began to allow between an f-string's braces. `feature_version` does not cover it."""
    quotes: list[str] = []  # of the f-strings that are open, outermost first
    last_line = 1
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind, line = tokenize.tok_name[token.type], token.start[0]
        # The text and the end of an f-string lie between the braces only of those around it.
        around = quotes[:-1] if kind in ("FSTRING_MIDDLE", "FSTRING_END") else quotes
        if any(quote in token.string for quote in around):
            yield line, "within an f-string's braces, use other quotes than those around it"
        elif around and ("\\" in token.string or kind == "COMMENT"):
            yield line, "an f-string's braces cannot hold a backslash or a comment"
        elif line > last_line and any(len(quote) == 1 for quote in around):
            yield last_line, "an f-string's braces have to close on the line where they open"
        last_line = token.end[0]
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
        elif kind == "FSTRING_END":
            quotes.pop()


def as_the_grader_has_it(module: Any) -> Any:
    """A standard module, without the names that the grader's Python lacks."""
    known = _record().get("names", {}).get(module.__name__)
    if known is None or sys.version_info[:2] <= graders_version():
        return module
    older = type(module)(f"{module.__name__}, in the grader's {graders_python()},")
    vars(older).update({name: getattr(module, name) for name in [*known, "abc"] if hasattr(module, name)})
    vars(older)["__all__"] = [name for name in getattr(module, "__all__", known) if name in vars(older)]
    return older
