"""A case is the arguments of one call. This sends one to the sandbox, and puts one into words."""

import ast
from collections.abc import Mapping
from typing import Any

import numpy as np

from graders.author.deep.linear import Linear, Values
from graders.checks.properties import number, numbers
from graders.config.starters import in_starter
from graders.engine.arguments import LabError, tensor
from graders.engine.student import Student

Case = Mapping[str, Any]  # by the names of the starter's parameters


def networks_in(case: Case) -> dict[str, Linear]:
    return {name: value for name, value in case.items() if isinstance(value, Linear)}


def parameters_of(student: Student, function: str) -> list[str]:
    given = in_starter(student.lab, function)
    if given is None or not isinstance(given.node, ast.FunctionDef):
        raise LabError(f"The check calls {function}, which is no function of the starter's.")
    return [argument.arg for argument in given.node.args.args]


def arguments_for(student: Student, function: str, case: Case) -> list[Any]:
    """In the order of the starter's parameters. Arrays become tensors."""
    names = parameters_of(student, function)
    if missing := [name for name in names if name not in case]:
        raise LabError(f"The starter's {function} takes {', '.join(missing)}, which the check's cases do not have.")
    return [_with_tensors(case[name]) for name in names]


def _with_tensors(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_with_tensors, value))  # a plain one, since the sandbox lacks the check's classes
    return tensor(value) if isinstance(value, np.ndarray) else value


def _arrays(value: Any) -> list[Values]:
    if isinstance(value, tuple):
        return [array for part in value for array in _arrays(part)]
    return [value] if isinstance(value, np.ndarray) else []


def rows_in(case: Case) -> int:
    return len(_arrays(tuple(case.values()))[0])


def first_row_repeated(value: Any) -> Any:
    if isinstance(value, tuple):
        parts = [first_row_repeated(part) for part in value]
        return value._make(parts) if hasattr(value, "_make") else tuple(parts)
    return value[[0] * len(value)] if isinstance(value, np.ndarray) else value


def described(case: Case) -> str:
    """All that it takes to work the loss out by hand: the networks' outputs stand in for the observations."""
    named: dict[str, Any] = {}
    for name, value in case.items():
        named |= value._asdict() if hasattr(value, "_asdict") else {name: value}
    inputs = {name: value for name, value in named.items() if isinstance(value, np.ndarray) and value.ndim == 2}
    parts = []
    for name, value in named.items():
        if isinstance(value, Linear):
            parts += [f"{name}({rows}) = {short(value(inputs[rows]))}" for rows in inputs]
        elif name not in inputs and isinstance(value, np.ndarray | float | int):
            parts.append(f"{name} = {short(np.asarray(value))}")
    return "".join(f"\n  {part}" for part in parts) + "\n"


def short(values: Values) -> str:
    if values.ndim > 1:
        return f"[{', '.join(map(short, values))}]"
    return numbers(values.round(4).tolist()) if values.ndim else number(float(values))
