"""The probe behind `student.call` and `student.constant`."""

import pickle
from collections.abc import Mapping
from typing import Any

import numpy as np

from environments.episodes import BadAnswer
from graders.sandbox.guest.code import Code, need


def answer(code: Code, module: str, name: str, arguments: bytes | None) -> Any:
    """A constant, or what a function returns for the judge's pickled arguments."""
    value = need(code.module(module), name)
    return _as_data(value if arguments is None else value(*pickle.loads(arguments)), name)


def _as_data(value: Any, name: str) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return _as_data(value.tolist(), name)
    if isinstance(value, Mapping):
        return {_as_data(key, name): _as_data(item, name) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset | range):
        return tuple(_as_data(item, name) for item in value)
    if value is None or isinstance(value, int | float | str):
        return value
    raise BadAnswer(name, value, "numbers, text, or lists and dicts of those")
