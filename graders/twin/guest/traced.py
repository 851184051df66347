"""Numbers that note what is done to them."""

import builtins
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from graders.twin.design import REGISTERS, Instruction, Op

_LARGEST_BIN = 24
_GIVE_WHOLE_NUMBERS = (Op.FLOOR, Op.TRUNCATE, Op.ROUND, Op.LESS, Op.LESS_OR_EQUAL, Op.EQUAL)
_KEEP_NUMBERS_WHOLE = (Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.MODULO, Op.ABS)


class TooLong(BaseException):
    """A student's `except Exception` lets this through."""


class Path:
    """One way through the function. Conditions come out as `answers` says, and true after that."""

    def __init__(self, input_count: int, answers: list[bool]) -> None:
        self.answers = answers
        self.instructions: list[Instruction] = []  # those after the last of the given answers
        self.decided: dict[int, bool] = {}  # by register
        self.whole: set[int] = set()  # the registers that can only hold whole numbers
        self._registers = input_count
        self._results: dict[tuple[Any, ...], Traced] = {}

    def add(self, op: Op, left: int = 0, right: int = 0, constant: float = 0.0) -> "Traced":
        key = (op, left, right, repr(constant))
        if key not in self._results:
            if self._registers == REGISTERS:
                raise TooLong
            self._note(Instruction(op, self._registers, left, right, constant))
            self._results[key] = Traced(self, self._registers)
            if self._is_whole(op, left, right, constant):
                self.whole.add(self._registers)
            self._registers += 1
        return self._results[key]

    def _is_whole(self, op: Op, left: int, right: int, constant: float) -> bool:
        if op == Op.CONSTANT:
            return constant.is_integer()
        if op in _KEEP_NUMBERS_WHOLE:
            return left in self.whole and (op == Op.ABS or right in self.whole)
        return op in _GIVE_WHOLE_NUMBERS

    def register_of(self, value: Any) -> int:
        if isinstance(value, np.ndarray):
            value = value.item()
        if isinstance(value, Traced):
            return value.register
        return self.add(Op.CONSTANT, constant=value.__float__()).register

    def decide(self, register: int) -> bool:
        if register not in self.decided:
            self._note(Instruction(Op.JUMP_UNLESS, 0, register))
            position = len(self.decided)
            self.decided[register] = self.answers[position] if position < len(self.answers) else True
        return self.decided[register]

    def _note(self, instruction: Instruction) -> None:
        if len(self.decided) >= len(self.answers):
            self.instructions.append(instruction)


class Traced:
    """A number that is not known yet."""

    def __init__(self, path: Path, register: int) -> None:
        self.path = path
        self.register = register

    def __bool__(self) -> bool:
        return self.path.decide(self.register)

    def __index__(self: Any) -> int:
        """A bin's number, used to look something up. Each number is a way of its own through the function."""
        numbers = range(_LARGEST_BIN) if self >= 0 else range(-1, -_LARGEST_BIN, -1)
        for number in numbers:
            if self == number:
                return number
        raise IndexError

    def __hash__(self) -> int:
        return hash(self.__index__())

    def __repr__(self) -> str:
        return format(self)

    def __format__(self, form: str) -> str:
        """A bin's number may become part of a key. Any other is likely just printed; if not, the formula won't fit."""
        return format(self.__index__(), form) if self.register in self.path.whole else "?"

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        if method != "__call__" or options:
            return NotImplemented
        # As arrays of objects, so that NumPy only broadcasts, and does not come back here.
        objects = [np.array(one.item() if isinstance(one, np.generic) else one, object) for one in inputs]
        return np.frompyfunc(_FUNCTIONS[ufunc.__name__], len(inputs), 1)(*objects)

    def clip(self: Any, min: Any = None, max: Any = None, **_: Any) -> Any:
        raised = self if min is None else builtins.max(self, min)
        return raised if max is None else builtins.min(raised, max)

    def round(self, decimals: int = 0, **_: Any) -> Any:
        return _round(self, decimals)

    def item(self) -> "Traced":
        return self


def _operation(op: Op) -> Callable[..., Any]:
    def apply(*operands: Any) -> Any:
        if any(isinstance(one, np.ndarray) and one.ndim for one in operands):
            return NotImplemented
        path = next(one.path for one in operands if isinstance(one, Traced))
        return path.add(op, *map(path.register_of, operands))

    return apply


def _swapped(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda left, right: function(right, left)


def _hypot(*sides: Any) -> Any:
    if len(sides) == 2:
        return _operation(Op.HYPOT)(*sides)
    return _operation(Op.SQRT)(sum(side * side for side in sides))


def _round(value: Any, digits: int | None = None) -> Any:
    if not digits:
        return _operation(Op.ROUND)(value)
    return _round(value * 10.0**digits) / 10.0**digits


_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "add": _operation(Op.ADD),
    "sub": _operation(Op.SUBTRACT),
    "mul": _operation(Op.MULTIPLY),
    "truediv": _operation(Op.DIVIDE),
    "pow": _operation(Op.POWER),
    "mod": _operation(Op.MODULO),
    "floordiv": lambda left, right: _round((left - left % right) / right),
    "divmod": lambda left, right: (left // right, left % right),
    "and": lambda left, right: left * right,  # these three are for the results of comparisons
    "or": lambda left, right: left + right != 0,
    "xor": lambda left, right: left != right,
}
_METHODS: dict[str, Callable[..., Any]] = {
    "lt": _operation(Op.LESS),
    "le": _operation(Op.LESS_OR_EQUAL),
    "gt": _swapped(_operation(Op.LESS)),
    "ge": _swapped(_operation(Op.LESS_OR_EQUAL)),
    "eq": _operation(Op.EQUAL),
    "ne": lambda left, right: 1 - (left == right),
    "abs": _operation(Op.ABS),
    "neg": lambda value: value * -1,
    "pos": lambda value: value,
    "floor": _operation(Op.FLOOR),
    "ceil": lambda value: -math.floor(-value),
    "trunc": _operation(Op.TRUNCATE),
    "round": _round,
}
# By their names in `math`, or in NumPy.
MATH: dict[str, Callable[..., Any]] = {
    **{op.name.lower(): _operation(op) for op in (Op.SQRT, Op.EXP, Op.SIN, Op.COS, Op.TAN, Op.TANH, Op.ATAN2)},
    "hypot": _hypot,
    "log": lambda value, base=math.e: _operation(Op.LOG)(value) / math.log(base),
    "log10": lambda value: MATH["log"](value, 10),
    "log2": lambda value: MATH["log"](value, 2),
    "log1p": lambda value: MATH["log"](1 + value),
    "atan": lambda value: MATH["atan2"](value, 1.0),
    "asin": lambda value: MATH["atan2"](value, MATH["sqrt"](1 - value * value)),
    "acos": lambda value: MATH["atan2"](MATH["sqrt"](1 - value * value), value),
    "sinh": lambda value: (MATH["exp"](value) - MATH["exp"](-value)) / 2,
    "cosh": lambda value: (MATH["exp"](value) + MATH["exp"](-value)) / 2,
    "expm1": lambda value: MATH["exp"](value) - 1,
    "exp2": lambda value: 2**value,
    "cbrt": lambda value: MATH["copysign"](abs(value) ** (1 / 3), value),
    "fmod": lambda left, right: left - right * math.trunc(left / right),
    "remainder": lambda left, right: left - right * round(left / right),
    "isnan": lambda value: False,  # a formula ends at any value that is not finite
    "isinf": lambda value: False,
    "isfinite": lambda value: True,
    "fabs": abs,
    "pow": pow,
    "degrees": lambda value: value * (180 / math.pi),
    "radians": lambda value: value * (math.pi / 180),
    "copysign": lambda size, sign: abs(size) * (1 - 2 * (sign < 0)),
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **MATH,
    "add": lambda left, right: left + right,
    "subtract": lambda left, right: left - right,
    "multiply": lambda left, right: left * right,
    "divide": lambda left, right: left / right,
    "less": lambda left, right: left < right,
    "less_equal": lambda left, right: left <= right,
    "greater": lambda left, right: left > right,
    "greater_equal": lambda left, right: left >= right,
    "equal": lambda left, right: left == right,
    "not_equal": lambda left, right: left != right,
    "logical_and": lambda left, right: bool(left) and bool(right),
    "logical_or": lambda left, right: bool(left) or bool(right),
    "logical_not": lambda value: not value,
    "remainder": lambda left, right: left % right,  # not the same as in `math`
    "floor_divide": lambda left, right: left // right,
    "power": pow,
    "float_power": pow,
    "absolute": abs,
    "negative": lambda value: -value,
    "square": lambda value: value * value,
    "sign": lambda value: (value > 0) - (value < 0),
    "maximum": max,
    "minimum": min,
    "floor": math.floor,
    "ceil": math.ceil,
    "rint": round,
    "rad2deg": MATH["degrees"],
    "deg2rad": MATH["radians"],
    "arcsin": MATH["asin"],
    "arccos": MATH["acos"],
    "arctan": MATH["atan"],
    "arctan2": MATH["atan2"],
}
for _name, _function in (_ARITHMETIC | _METHODS).items():
    setattr(Traced, f"__{_name}__", _function)
for _name, _function in _ARITHMETIC.items():
    setattr(Traced, f"__r{_name}__", _swapped(_function))
for _name, _function in _FUNCTIONS.items():
    setattr(Traced, _name, _function)  # on an array of objects, np.exp calls each one's method `exp`
