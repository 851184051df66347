"""Sends a check's arguments to the sandbox, and shows them in feedback. Pickles go only this way."""

import io
import pickle
import reprlib
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import FunctionType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from graders.sandbox.guest import by_name
from graders.sandbox.guest.lab_modules import OUTSIDE

_LIBRARIES = ("builtins", "collections", "copyreg", "environments", "gymnasium", "numpy", "random", "types")


class LabError(Exception):
    """The lab contradicts itself. Like any other exception in a check, it is a grader error."""


@dataclass(frozen=True)
class TensorArgument:
    values: NDArray[Any]
    dtype: str
    requires_grad: bool

    def __reduce__(self) -> tuple[Any, ...]:
        return by_name.new_tensor, (self.values, self.dtype, self.requires_grad)


def tensor(values: ArrayLike, *, dtype: str = "", requires_grad: bool = False) -> TensorArgument:
    """An argument that the student's code gets as a PyTorch tensor. The judge itself never imports PyTorch.

    `dtype` is PyTorch's name for one. By default it is float32, int64 or bool, as the values are.
    """
    array = np.array(values)
    usual = {"b": "bool", "i": "int64", "u": "int64", "f": "float32"}
    if array.dtype.kind not in usual:
        raise LabError(f"A tensor cannot be made of {reprlib.repr(values)}.")
    return TensorArgument(array, dtype or usual[array.dtype.kind], requires_grad)


def pickled(value: object, number_of: Callable[[object], int | None] = lambda _: None) -> bytes:
    """`number_of` gives the sandbox's number for an object that is kept there."""
    stream = io.BytesIO()
    pickler = _DataPickler(stream)
    pickler.persistent_id = number_of  # type: ignore[method-assign]
    pickler.dump(value)
    return stream.getvalue()


def call_text(name: str, arguments: tuple[Any, ...], keywords: Mapping[str, Any]) -> str:
    brief = _Brief()
    brief.maxother = 60

    def text(value: object) -> str:
        return textwrap.shorten(brief.repr(value), 120, placeholder=" …")

    parts = [*map(text, arguments), *(f"{key}={text(value)}" for key, value in keywords.items())]
    return f"{name}({', '.join(parts)})"


class _Brief(reprlib.Repr):
    def repr1(self, value: Any, level: int) -> str:
        if isinstance(value, TensorArgument):
            return self._array("tensor", value.values, level)
        if isinstance(value, np.ndarray):
            return self._array("array", value, level)
        return super().repr1(value.item() if isinstance(value, np.generic) else value, level)

    def _array(self, kind: str, values: NDArray[Any], level: int) -> str:
        if values.size > 12:
            return f"<{kind} of shape {values.shape}>"
        rounded = values.astype(float).round(6) if values.dtype.kind == "f" else values
        return f"{kind}({self.repr1(rounded.tolist(), level)})"


def _is_in_sandbox(module: str) -> bool:
    if module.partition(".")[0] in _LIBRARIES or module.startswith("graders.sandbox.guest."):
        return True
    return module.startswith((OUTSIDE, "graders.")) and module.endswith((".probes", "_probes", ".learner"))


class _DataPickler(pickle.Pickler):
    """Refuses what the sandbox could not rebuild, where the failure would look like the student's."""

    def reducer_override(self, value: Any) -> Any:
        if type(value).__module__.partition(".")[0] == "torch" and hasattr(value, "requires_grad"):
            dtype = str(value.dtype).removeprefix("torch.")
            return tensor(value.tolist(), dtype=dtype, requires_grad=value.requires_grad).__reduce__()
        if isinstance(value, type | FunctionType) and not _is_in_sandbox(value.__module__):
            raise LabError(
                f"The check passes {value!r}, which the sandbox does not have. "
                "Pass plain Python or NumPy data, or define it in the lab's probes.py."
            )
        return NotImplemented
