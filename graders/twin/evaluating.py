"""Works out a reward's formula. It is compiled into the loop, and runs as plain Python in the sandbox."""

import math
from typing import Any

import numpy as np

from graders.twin.design import Op


def evaluate(code: Any, constants: Any, registers: Any) -> Any:
    at = 0
    while at < len(code):
        op = code[at, 0]
        target = code[at, 1]
        left = registers[code[at, 2]]
        if op == Op.RETURN.value:
            return left
        if op == Op.JUMP_UNLESS.value:
            at = at + 1 if left else target
            continue
        value = constants[at] if op == Op.CONSTANT.value else _calculate(op, left, registers[code[at, 3]])
        if not math.isfinite(value):
            break  # Python would have raised an exception
        registers[target] = value
        at += 1
    return math.nan


def _calculate(op: int, left: float, right: float) -> Any:
    if op == Op.ADD.value:
        return left + right
    if op == Op.SUBTRACT.value:
        return left - right
    if op == Op.MULTIPLY.value:
        return left * right
    if op == Op.DIVIDE.value:
        return left / right
    if op == Op.ABS.value:
        return abs(left)
    if op == Op.LESS.value:
        return 1.0 if left < right else 0.0
    if op == Op.LESS_OR_EQUAL.value:
        return 1.0 if left <= right else 0.0
    if op == Op.EQUAL.value:
        return 1.0 if left == right else 0.0
    if op == Op.POWER.value:
        return left * left if right == 2 else left**right
    if op == Op.MODULO.value:
        return left % right
    if op == Op.FLOOR.value:
        return np.floor(left)
    if op == Op.TRUNCATE.value:
        return np.trunc(left)
    if op == Op.ROUND.value:
        return np.rint(left)
    if op == Op.SQRT.value:
        return math.sqrt(left)
    if op == Op.EXP.value:
        return math.exp(left)
    if op == Op.LOG.value:
        return math.log(left)
    if op == Op.SIN.value:
        return math.sin(left)
    if op == Op.COS.value:
        return math.cos(left)
    if op == Op.TAN.value:
        return math.tan(left)
    if op == Op.TANH.value:
        return math.tanh(left)
    if op == Op.ATAN2.value:
        return math.atan2(left, right)
    return math.hypot(left, right)
