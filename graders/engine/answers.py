"""What a check may expect of an answer, and the test of one. Nothing that the sandbox sends is unpickled."""

import reprlib
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from graders.sandbox.guest.answers import DEEPEST, MOST_ITEMS, PackedArray, items_in
from graders.sandbox.host.faults import Fault
from graders.text.untrusted import plain

_KINDS = {float: "numbers", int: "whole numbers", bool: "True or False"}


class Array:
    """An array of this shape, in which None is any length. Lists and tensors count too.

    The check gets a NumPy array of `dtype`, which is float, int or bool.
    """

    noun = "an array"

    def __init__(self, *shape: int | None, dtype: type = float) -> None:
        if dtype not in _KINDS or not all(size is None or isinstance(size, int | np.integer) for size in shape):
            raise TypeError("Write a shape as in Array(4, 2) or Array(None, dtype=int). A dtype is float, int or bool.")
        self.shape = shape
        self.dtype = dtype

    def __str__(self) -> str:
        return f"{self.noun} of shape {_shape_text(self.shape)}"

    def fits(self, shape: tuple[int, ...]) -> bool:
        if len(shape) != len(self.shape):
            return False
        return all(wanted in (None, size) for wanted, size in zip(self.shape, shape, strict=True))


class Tensor(Array):
    """Like Array, but only a PyTorch tensor counts. The check still gets a NumPy array."""

    noun = "a tensor"


class _Received(NamedTuple):
    values: NDArray[Any]
    is_tensor: bool

    def __repr__(self) -> str:
        return f"{'a tensor' if self.is_tensor else 'an array'} of shape {_shape_text(self.values.shape)}"


def require_possible(kind: Any) -> None:
    """Raises for a type that no answer could have."""
    if isinstance(kind, tuple):
        for part in kind:
            require_possible(part)
    elif not isinstance(kind, Array):
        if kind in (np.ndarray, Array, Tensor):
            raise TypeError("Say which shape the array has, as in returns=Array(4, 2).")
        msgspec.json.schema(kind)


def unpacked(sent: Any) -> Any:
    """With its arrays made whole. Raises ValueError for what no honest probe could have sent."""
    items = 0

    def unpack(value: Any, depth: int) -> Any:
        nonlocal items
        if depth > DEEPEST + 1:
            raise ValueError("nested too deeply")
        if isinstance(value, msgspec.msgpack.Ext):
            packed = msgspec.msgpack.decode(value.data, type=PackedArray)
            items += items_in(packed.shape)
            if items > MOST_ITEMS:
                raise ValueError("too many values")
            return _Received(np.frombuffer(packed.data, packed.dtype).reshape(packed.shape), packed.is_tensor)
        if isinstance(value, dict):
            return {key: unpack(item, depth + 1) for key, item in value.items()}
        return [unpack(item, depth + 1) for item in value] if isinstance(value, list) else value

    return unpack(sent, 0)


def converted(value: Any, kind: Any, gave: str) -> Any:
    """The unpacked value as this kind, or a Fault. `gave` starts its message, as in "update gave"."""
    if isinstance(kind, Array):
        return _as_array(value, kind, gave)
    if isinstance(kind, tuple):
        if not isinstance(value, list) or len(value) != len(kind):
            raise _fault("answer", f"{gave} {_text(value)}, where {len(kind)} values are expected.")
        parts = enumerate(zip(value, kind, strict=True), 1)
        return tuple(converted(*pair, f"{gave}, as value {number} of {len(kind)},") for number, pair in parts)
    if kind in _KINDS and isinstance(value, _Received) and value.values.ndim:
        raise _fault("shape", f"{gave} {_text(value)}, where a single value is expected.")
    data = _as_lists(value)
    try:
        # 3.0 counts as an int and 1 as true, but "3" is no number.
        return msgspec.convert(data, kind, strict=_has_text(data))
    except msgspec.ValidationError as error:
        raise _fault("answer", f"{gave} {_text(value)}. {error}.") from None


def _as_array(value: Any, kind: Array, gave: str) -> NDArray[Any]:
    mismatch = f"{gave} {_text(value)}, where {kind} is expected."
    if isinstance(kind, Tensor) and not (isinstance(value, _Received) and value.is_tensor):
        raise _fault("answer", mismatch)
    data = value.values if isinstance(value, _Received) else _as_lists(value)
    if _has_text(data):
        raise _fault("answer", mismatch)
    try:
        array = np.array(data)
    except ValueError:
        raise _fault("shape", f"{mismatch} Its rows differ in length.") from None
    if array.dtype.kind not in "biuf":
        raise _fault("answer", mismatch)
    if not kind.fits(array.shape):
        found = f" Yours has shape {_shape_text(array.shape)}." if isinstance(value, list) else ""
        raise _fault("shape", mismatch + found)
    with np.errstate(invalid="ignore"):
        cast: NDArray[Any] = array.astype(kind.dtype)
    if kind.dtype is not float and not np.array_equal(cast, array):
        raise _fault("answer", f"{gave} {_text(array.tolist())}, where {_KINDS[kind.dtype]} are expected.")
    return cast


def _as_lists(value: Any) -> Any:
    if isinstance(value, _Received):
        return value.values.tolist()
    if isinstance(value, dict):
        return {key: _as_lists(item) for key, item in value.items()}
    return [_as_lists(item) for item in value] if isinstance(value, list) else value


def _has_text(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(_has_text, [*value, *value.values()]))
    if isinstance(value, list):
        return any(map(_has_text, value))
    return isinstance(value, str)


def _shape_text(shape: tuple[int | None, ...]) -> str:
    sizes = ["any" if size is None else str(size) for size in shape]
    return f"({sizes[0]},)" if len(sizes) == 1 else f"({', '.join(sizes)})"


def _text(value: Any) -> str:
    brief = reprlib.Repr()
    brief.maxother = 60
    return brief.repr(value)


def _fault(kind: str, message: str) -> Fault:
    return Fault(kind, plain(message, 500))
