"""Some functions insist on real numbers. While a reward is traced, the student's code gets versions that do not."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import numpy as np

from graders.twin.guest.memory import student_modules
from graders.twin.guest.traced import MATH, Traced


@contextmanager
def traceable_library() -> Iterator[None]:
    versions = {getattr(math, name): version for name, version in MATH.items()}
    versions |= {
        math.dist: lambda one, other: MATH["hypot"](*(a - b for a, b in zip(one, other, strict=True))),
        math.fsum: sum,
        math.isclose: _is_close,
        np.digitize: _digitize,
        np.interp: _interpolate,
        np.isclose: lambda one, other, rtol=1e-5, atol=1e-8: abs(one - other) <= atol + rtol * abs(other),
    }
    lenient = {id(original): _lenient(original, version) for original, version in versions.items()}
    conversions = {"float": _lenient(float, lambda value: value), "int": _lenient(int, math.trunc)}
    changes: list[tuple[dict[str, Any], str, Any]] = []
    for names in [vars(math), vars(np), *map(vars, student_modules())]:
        changes += [(names, name, lenient[id(value)]) for name, value in names.items() if id(value) in lenient]
        if isinstance(names.get("__builtins__"), dict):
            changes += [(names["__builtins__"], name, value) for name, value in conversions.items()]
    changes += [(vars(np), name, _keeping_objects(getattr(np, name))) for name in ("array", "asarray")]
    before = [(names, name, names[name]) for names, name, _ in changes]
    _assign(changes)
    try:
        yield
    finally:
        _assign(before)


def _assign(changes: Sequence[tuple[dict[str, Any], str, Any]]) -> None:
    for names, name, value in changes:
        names[name] = value


def _digitize(value: Any, edges: Sequence[float]) -> Any:
    return sum(value >= float(edge) for edge in edges)


def _interpolate(value: Any, places: Sequence[float], heights: Sequence[float]) -> Any:
    points = [(float(place), float(height)) for place, height in zip(places, heights, strict=True)]
    if value < points[0][0]:
        return points[0][1]
    for (left, left_height), (right, right_height) in pairwise(points):
        if value < right:
            return left_height + (value - left) * (right_height - left_height) / (right - left)
    return points[-1][1]


def _is_close(one: Any, other: Any, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> Any:
    return abs(one - other) <= max(rel_tol * max(abs(one), abs(other)), abs_tol)


def _keeping_objects(make_array: Callable[..., Any]) -> Callable[..., Any]:
    def call(values: Any, *arguments: Any, **options: Any) -> Any:
        objects = make_array(values, object)
        if any(isinstance(one, Traced) for one in objects.flat):
            return objects
        return make_array(values, *arguments, **options)

    return call


def _lenient(original: Callable[..., Any], traced: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any, **options: Any) -> Any:
        arguments = tuple(one.item() if isinstance(one, np.ndarray) and not one.ndim else one for one in arguments)
        return (traced if any(map(_holds_traced, arguments)) else original)(*arguments, **options)

    return call


def _holds_traced(value: Any) -> bool:
    return any(map(_holds_traced, value)) if isinstance(value, list | tuple) else isinstance(value, Traced)
