"""Turns a reward function into a formula, by calling it with numbers that note what is done to them.

It is called once for each way through its conditions. The formula is then compared with the function itself.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from graders.twin.design import REGISTERS, Instruction, Op, Refused
from graders.twin.evaluating import evaluate
from graders.twin.guest.traceable_library import traceable_library
from graders.twin.guest.traced import Path, TooLong, Traced

_MOST_INSTRUCTIONS = 6000
_NO_FORMULA = "its reward could not be followed as a formula"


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
        path = Path(input_count, answers)
        try:
            result = path.register_of(function(*(Traced(path, register) for register in range(input_count))))
        except Exception:
            result = path.add(Op.CONSTANT, constant=math.nan).register
        first = len(formula)
        formula.extend([*path.instructions, Instruction(Op.RETURN, 0, result)])
        if len(formula) > _MOST_INSTRUCTIONS:
            raise TooLong
        jumps = [first + at for at, one in enumerate(path.instructions) if one.op == Op.JUMP_UNLESS]
        for earlier, at in enumerate(jumps):
            formula[at] = formula[at]._replace(target=len(formula))
            follow([*answers, *[True] * earlier, False])

    try:
        with traceable_library():
            follow([])
    except (TooLong, RecursionError):
        raise Refused(_NO_FORMULA) from None
    return formula
