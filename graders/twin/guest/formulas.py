"""Turns a reward function into a formula, by calling it with numbers that note what is done to them.

It is called once for each way through its conditions. The formula is then compared with the function itself.
"""

import builtins
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from graders.twin.design import REGISTERS, Instruction, Op, Refused
from graders.twin.guest.memory import student_modules
from graders.twin.loop import evaluate

_MOST_INSTRUCTIONS = 6000
_LARGEST_INDEX = 24
_NO_FORMULA = "its reward could not be followed as a formula"


class _TooLong(BaseException):
    """A student's `except Exception` lets this through."""


class _Path:
    """One way through the function. Conditions come out as `answers` says, and true after that."""

    def __init__(self, input_count: int, answers: list[bool]) -> None:
        self.answers = answers
        self.instructions: list[Instruction] = []  # those after the last of the given answers
        self.decided: dict[int, bool] = {}  # by register
        self._registers = input_count
        self._results: dict[tuple[Any, ...], Traced] = {}

    def add(self, op: Op, left: int = 0, right: int = 0, constant: float = 0.0) -> "Traced":
        key = (op, left, right, repr(constant))
        if key not in self._results:
            if self._registers == REGISTERS:
                raise _TooLong
            self._note(Instruction(op, self._registers, left, right, constant))
            self._results[key] = Traced(self, self._registers)
            self._registers += 1
        return self._results[key]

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

    def __init__(self, path: _Path, register: int) -> None:
        self.path = path
        self.register = register

    def __bool__(self) -> bool:
        return self.path.decide(self.register)

    def __index__(self: Any) -> int:
        """A bin's number, used to look something up."""
        for index in range(_LARGEST_INDEX):
            if self == index:
                return index
        raise IndexError

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        if method != "__call__" or options:
            return NotImplemented
        # As arrays of objects, so that NumPy only broadcasts, and does not come back here.
        objects = [np.array(one.item() if isinstance(one, np.generic) else one, object) for one in inputs]
        return np.frompyfunc(_FUNCTIONS[ufunc.__name__], len(inputs), 1)(*objects)

    def clip(self: Any, min: Any = None, max: Any = None, **_: Any) -> Any:
        raised = self if min is None else builtins.max(self, min)
        return raised if max is None else builtins.min(raised, max)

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
    "and": lambda left, right: left * right,  # these two are for the results of comparisons
    "or": lambda left, right: left + right != 0,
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
_MATH: dict[str, Callable[..., Any]] = {
    **{op.name.lower(): _operation(op) for op in (Op.SQRT, Op.EXP, Op.SIN, Op.COS, Op.TAN, Op.TANH, Op.ATAN2)},
    "hypot": _hypot,
    "log": lambda value, base=math.e: _operation(Op.LOG)(value) / math.log(base),
    "log10": lambda value: _MATH["log"](value, 10),
    "log2": lambda value: _MATH["log"](value, 2),
    "log1p": lambda value: _MATH["log"](1 + value),
    "atan": lambda value: _MATH["atan2"](value, 1.0),
    "fabs": abs,
    "pow": pow,
    "degrees": lambda value: value * (180 / math.pi),
    "radians": lambda value: value * (math.pi / 180),
    "copysign": lambda size, sign: abs(size) * (1 - 2 * (sign < 0)),
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **_MATH,
    "add": lambda left, right: left + right,
    "subtract": lambda left, right: left - right,
    "multiply": lambda left, right: left * right,
    "divide": lambda left, right: left / right,
    "less": lambda left, right: left < right,
    "less_equal": lambda left, right: left <= right,
    "greater": lambda left, right: left > right,
    "greater_equal": lambda left, right: left >= right,
    "power": pow,
    "absolute": abs,
    "negative": lambda value: -value,
    "square": lambda value: value * value,
    "sign": lambda value: (value > 0) - (value < 0),
    "maximum": max,
    "minimum": min,
    "floor": math.floor,
    "ceil": math.ceil,
    "rint": round,
    "rad2deg": _MATH["degrees"],
    "deg2rad": _MATH["radians"],
    "arctan": _MATH["atan"],
    "arctan2": _MATH["atan2"],
}
for _name, _function in (_ARITHMETIC | _METHODS).items():
    setattr(Traced, f"__{_name}__", _function)
for _name, _function in _ARITHMETIC.items():
    setattr(Traced, f"__r{_name}__", _swapped(_function))
for _name, _function in _FUNCTIONS.items():
    setattr(Traced, _name, _function)  # on an array of objects, np.exp calls each one's method `exp`
setattr(Traced, "__hash__", None)  # noqa: B010  (a lookup in a dict would miss, and go unnoticed)


def find_reward(reward_of: Callable[..., Any], cases: Sequence[Sequence[float]]) -> list[Instruction]:
    """`reward_of` takes the readings, the world's reward and whether the episode ended. Each case has those numbers."""
    formula = _find_formula(reward_of, len(cases[0]))
    code = np.array([instruction[:4] for instruction in formula], np.int64)
    constants = [instruction.constant for instruction in formula]
    registers = [0.0] * REGISTERS
    for case in cases:
        registers[: len(case)] = case
        found = float(evaluate(code, constants, registers))
        if math.isnan(found):
            raise Refused(_NO_FORMULA)
        if not math.isclose(found, float(reward_of(*case)), rel_tol=1e-9, abs_tol=1e-9):
            raise Refused("its reward is not the same each time for the same readings")
    return formula


def _find_formula(function: Callable[..., Any], input_count: int) -> list[Instruction]:
    """`function` takes that many numbers. Where a way through it raises an exception, the formula gives NaN."""
    formula: list[Instruction] = []

    def follow(answers: list[bool]) -> None:
        path = _Path(input_count, answers)
        try:
            result = path.register_of(function(*(Traced(path, register) for register in range(input_count))))
        except Exception:
            result = path.add(Op.CONSTANT, constant=math.nan).register
        first = len(formula)
        formula.extend([*path.instructions, Instruction(Op.RETURN, 0, result)])
        if len(formula) > _MOST_INSTRUCTIONS:
            raise _TooLong
        jumps = [first + at for at, one in enumerate(path.instructions) if one.op == Op.JUMP_UNLESS]
        for earlier, at in enumerate(jumps):
            formula[at] = formula[at]._replace(target=len(formula))
            follow([*answers, *[True] * earlier, False])

    try:
        with _traceable_library():
            follow([])
    except (_TooLong, RecursionError):
        raise Refused(_NO_FORMULA) from None
    return formula


@contextmanager
def _traceable_library() -> Iterator[None]:
    """Some functions insist on real numbers. For a while, the student's code gets versions that do not."""
    originals = {name: getattr(math, name) for name in _MATH}
    lenient = {id(original): _lenient(original, _MATH[name]) for name, original in originals.items()}
    conversions = {"float": _lenient(float, lambda value: value), "int": _lenient(int, math.trunc)}
    changes: list[tuple[dict[str, Any], str, Any]] = []
    for names in [vars(math), *map(vars, student_modules())]:
        changes += [(names, name, lenient[id(value)]) for name, value in names.items() if id(value) in lenient]
        if isinstance(names.get("__builtins__"), dict):
            changes += [(names["__builtins__"], name, value) for name, value in conversions.items()]
    changes += [(vars(np), name, _keeping_objects(getattr(np, name))) for name in ("array", "asarray")]
    changes += [(vars(np), "digitize", _lenient(np.digitize, _digitize))]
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


def _keeping_objects(make_array: Callable[..., Any]) -> Callable[..., Any]:
    def call(values: Any, *arguments: Any, **options: Any) -> Any:
        objects = make_array(values, object)
        if any(isinstance(one, Traced) for one in objects.flat):
            return objects
        return make_array(values, *arguments, **options)

    return call


def _lenient(original: Callable[..., Any], traced: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        arguments = tuple(one.item() if isinstance(one, np.ndarray) and not one.ndim else one for one in arguments)
        return (traced if any(isinstance(one, Traced) for one in arguments) else original)(*arguments)

    return call
