"""Turns what student code gave into data that MessagePack can carry. Arrays and tensors go as their bytes."""

import sys
from collections import deque
from collections.abc import Iterable, Mapping, MappingView
from itertools import accumulate
from numbers import Real
from operator import mul
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct, msgpack

from environments.episodes import BadAnswer
from graders.sandbox.guest.console import Stopped

MOST_ITEMS = 500_000  # far more than a check can use, and few enough for one message
DEEPEST = 32
_TYPES = {"b": "bool", "i": "int64", "u": "int64", "f": "float64"}


class PackedArray(Struct, array_like=True):
    is_tensor: bool
    dtype: Literal["bool", "int64", "float64"]
    shape: Annotated[list[Annotated[int, Meta(ge=0)]], Meta(max_length=64)]
    data: bytes


def items_in(shape: Iterable[int]) -> int:
    """How many entries an array has as nested lists. An empty one can have very many."""
    return sum(accumulate(shape, mul))


def as_data(value: Any, name: str) -> Any:
    """`name` is what gave the value."""
    return _Packer(name).pack(value, 0)


class _Packer:
    def __init__(self, name: str) -> None:
        self._name = name
        self._items = 0

    def pack(self, value: Any, depth: int) -> Any:
        self._count(1)
        if depth > DEEPEST:
            raise Stopped("answer", f"{self._name} gave a value that is nested more than {DEEPEST} deep.")
        torch = sys.modules.get("torch")
        if torch and isinstance(value, torch.Tensor):
            self._count(items_in(value.shape))
            dense = value.detach().to_dense()
            return self._array((dense.double() if dense.is_floating_point() else dense).numpy(), depth, is_tensor=True)
        if isinstance(value, np.ndarray):
            self._count(items_in(value.shape))
            return self._array(value, depth, is_tensor=False)
        if isinstance(value, np.bool_ | np.integer):
            return self.pack(value.item(), depth)
        if isinstance(value, Mapping):
            return {self._key(key, depth + 1): self.pack(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list | tuple | set | frozenset | range | deque | MappingView):
            return tuple(self.pack(item, depth + 1) for item in value)  # type: ignore[union-attr]
        return self._single(value)

    def _single(self, value: Any) -> Any:
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            text = value.encode(errors="backslashreplace")
            self._count(len(text) // 8)
            return text.decode()
        if isinstance(value, int):
            if abs(value) >= 2**63:
                raise Stopped("answer", f"{self._name} gave a whole number of more than 63 bits.")
            return int(value)
        if isinstance(value, Real):
            return float(value)
        raise BadAnswer(self._name, value, "numbers, text, arrays, or lists and dicts of those")

    def _key(self, key: Any, depth: int) -> Any:
        if isinstance(key, tuple | frozenset):
            return tuple(self._key(part, depth + 1) for part in key)
        return self.pack(key, depth) if isinstance(key, np.generic) else self._single(key)

    def _array(self, array: Any, depth: int, *, is_tensor: bool) -> Any:
        dtype: Any = _TYPES.get(array.dtype.kind)
        if dtype is None:
            return self.pack(array.tolist(), depth + 1)
        packed = PackedArray(is_tensor, dtype, list(array.shape), array.astype(dtype).tobytes())
        return msgpack.Ext(0, msgpack.encode(packed))

    def _count(self, items: int) -> None:
        self._items += items
        if self._items > MOST_ITEMS:
            raise Stopped("answer", f"{self._name} gave more than {MOST_ITEMS:,} values, which is too many to check.")
