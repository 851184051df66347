"""Runs a student's file as an import, passing over the parts that were only meant for running it directly.

Files often end in a training loop and a plot, with no `if __name__ == "__main__":` around them.
"""

import __future__

import ast
import sys
from collections.abc import Callable
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any

from gymnasium.error import DependencyNotInstalled

from graders.inside.console import Stopped

_TRAINING_CALLS = frozenset({"step", "tick", "choose_action"})
_CALLS_THAT_MEAN_TRAINING = 3000
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom)


class Unavailable(ModuleNotFoundError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"The module '{name}' is not available. Submissions can import their own files, "
            "the standard library, NumPy, Gymnasium and environments.",
            name=name,
        )


class UsedStandIn(Unavailable):
    """An unavailable library was not just imported, but called."""


class _Training(BaseException):
    pass


def run_top_level(source: str, file: str, names: dict[str, Any], report: Callable[[str, str], None]) -> None:
    code = compile(source, file, "exec", dont_inherit=True)
    try:
        _run_watched(code, names)
    except (_Training, UsedStandIn, DependencyNotInstalled) as stop:
        line = _line_at_top_level(stop, code)
        stopped, *rest = (node for node in ast.parse(source).body if (node.end_lineno or 0) >= line)
        if isinstance(stop, _Training):
            report("trains-on-import", f"{file}:{stopped.lineno}")
        elif isinstance(stopped, _DEFINITIONS):
            raise
        else:
            report("passed-over", f"{file}, line {stopped.lineno}")
        flags = code.co_flags & __future__.annotations.compiler_flag
        for statement in rest:
            # What follows may build on what was passed over, such as a plot of the training's results.
            with suppress(Exception, SystemExit, Stopped, _Training):
                _run_watched(compile(ast.Module([statement], []), file, "exec", flags, dont_inherit=True), names)


def _run_watched(code: CodeType, names: dict[str, Any]) -> None:
    calls = 0

    def count(frame: FrameType, event: str, _: object) -> None:
        nonlocal calls
        name = frame.f_code.co_name
        if event == "call" and (
            name in _TRAINING_CALLS or (name == "update" and frame.f_builtins is names["__builtins__"])
        ):
            calls += 1
            if calls > _CALLS_THAT_MEAN_TRAINING:
                raise _Training

    outer = sys.getprofile()
    sys.setprofile(count)
    try:
        exec(code, names)
    finally:
        sys.setprofile(outer)


def _line_at_top_level(error: BaseException, code: CodeType) -> int:
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code is not code:
        trace = trace.tb_next
    return trace.tb_lineno if trace else 1
