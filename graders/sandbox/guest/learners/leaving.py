"""Finds what a training function would return if its loop ended here, as by `break`.

A loop that runs past its budget has still learnt something, and that is in the function's local variables.
"""

import ast
import inspect
from collections.abc import Mapping
from types import FrameType
from typing import Any

from graders.sandbox.guest.learners.link import Over


def returned_after_the_loop(sources: Mapping[str, str]) -> tuple[str, Any]:
    """Runs the rest of the student's outermost function on the stack. Gives its name, and its result or else None."""
    frames = [info.frame for info in inspect.stack(0) if info.frame.f_code.co_filename in sources]
    if not frames:
        return "", None
    frame = frames[-1]
    return frame.f_code.co_name, _run_the_rest(frame, sources[frame.f_code.co_filename])


def _run_the_rest(frame: FrameType, source: str) -> Any:
    function = _definition(frame, source)
    rest = _after(function.body, frame.f_lineno) if function else []
    module = ast.parse(f"def rest({', '.join(filter(str.isidentifier, frame.f_locals))}): pass")
    assert isinstance(module.body[0], ast.FunctionDef)
    module.body[0].body += map(_unless_it_steps, rest)
    names = {**frame.f_globals, "__over__": Over}
    try:
        exec(compile(ast.fix_missing_locations(module), frame.f_code.co_filename, "exec"), names)
        return names["rest"](*(value for name, value in frame.f_locals.items() if name.isidentifier()))
    except Exception:
        return None


def _definition(frame: FrameType, source: str) -> ast.FunctionDef | None:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef) and node.name == frame.f_code.co_name and _holds(node, frame.f_lineno):
            return node
    return None


def _after(block: list[ast.stmt], line: int) -> list[ast.stmt]:
    """The statements that follow the outermost loop around this line."""
    for position, statement in enumerate(block):
        if not _holds(statement, line):
            continue
        inner: list[ast.stmt] = []
        if isinstance(statement, ast.With):
            inner = _after(statement.body, line)
        elif isinstance(statement, ast.If):
            inner = _after(statement.body, line) + _after(statement.orelse, line)
        elif isinstance(statement, ast.Try):
            inner = _after(statement.body, line) + statement.orelse + statement.finalbody
        return inner + block[position + 1 :]
    return []


def _unless_it_steps(statement: ast.stmt) -> ast.stmt:
    """A later statement that steps the env too, such as an evaluation, is left where it does."""
    handler = ast.ExceptHandler(type=ast.Name("__over__", ast.Load()), name=None, body=[ast.Pass()])
    return ast.Try(body=[statement], handlers=[handler], orelse=[], finalbody=[])


def _holds(statement: ast.stmt, line: int) -> bool:
    return statement.lineno <= line <= (statement.end_lineno or 0)
