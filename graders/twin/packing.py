"""Turns a design into the loop's arrays. It came from the sandbox, so each index in it is checked."""

import math

import numpy as np

from graders.twin.design import MOST_EDGES, REGISTERS, UNKNOWN_STATE, Design, Grid, Op, Refused, Reward
from graders.twin.loop import Packed

MOST_VALUES = 20_000_000  # in a table
_MOST_ACTIONS = 62  # a bit for each


def pack(design: Design, reading_count: int, meanings: list[int]) -> Packed:
    """`meanings` says what each command does in this run."""
    grid = design.grid
    rule = design.rule
    _check_grid(grid, reading_count)
    _check_reward(design.reward, grid)
    _require(1 <= len(design.commands) <= _MOST_ACTIONS, "actions")
    _require(all(0 <= command < len(meanings) for command in design.commands), "actions")
    _require(len(design.epsilons) > 0 and len(design.alphas) > 0, "schedules")
    _require(1 <= rule.hold < 2**31, "decisions")
    _require(math.isfinite(rule.gamma + rule.start.high - rule.start.low), "constants")
    if grid.state_count * len(design.commands) > MOST_VALUES:
        raise Refused(f"its table would have more than {MOST_VALUES:,} values")

    edges = np.zeros((len(grid.edges), max(map(len, grid.edges), default=0)))
    for axis, row in enumerate(grid.edges):
        edges[axis, : len(row)] = row
    formula = design.reward.formula
    return Packed(
        edges=edges,
        edge_counts=np.array([len(row) for row in grid.edges], np.int64),
        reach=np.array(grid.reach, np.float64),
        states=np.array(grid.states, np.int64),
        code=np.array([instruction[:4] for instruction in formula], np.int64).reshape(-1, 4),
        constants=np.array([instruction.constant for instruction in formula], np.float64),
        reward_table=np.array(design.reward.table, np.float64),
        reward_is_from_before=design.reward.is_from_before,
        commands=np.array([meanings[command] for command in design.commands], np.int64),
        epsilons=np.array(design.epsilons, np.float64).ravel(),
        alphas=np.array(design.alphas, np.float64).ravel(),
        alpha_by_visits=design.alpha_by_visits,
        visit_offset=float(rule.visit_offset),
        gamma=float(rule.gamma),
        explores_others_only=rule.explores_others_only,
        ending_reward_weight=float(rule.ending.reward_weight),
        ending_bonus=float(rule.ending.bonus),
        ending_future_weight=float(rule.ending.future_weight),
        ending_overwrites=rule.ending.overwrites,
        arithmetic=int(rule.arithmetic),
        single_precision=rule.single_precision,
        future_of_tried_only=rule.future_of_tried_only,
        hold=rule.hold,
    )


def _check_grid(grid: Grid, reading_count: int) -> None:
    if grid.edges:
        _require(len(grid.edges) == len(grid.reach) == reading_count, "bins")
        _require(all(len(row) <= MOST_EDGES and row == sorted(row) for row in grid.edges), "bins")
        _require(len(grid.states) in (0, grid.cell_count), "states")
    _require(grid.state_count > 0 and min(grid.states, default=0) >= UNKNOWN_STATE, "states")


def _check_reward(reward: Reward, grid: Grid) -> None:
    _require(not reward.table or (not grid.edges and len(reward.table) == len(grid.states)), "reward")
    for at, (op, target, left, right, _) in enumerate(reward.formula):
        _require(0 <= left < REGISTERS and 0 <= right < REGISTERS, "reward")
        _require(at < target <= len(reward.formula) if op == Op.JUMP_UNLESS else 0 <= target < REGISTERS, "reward")


def _require(is_sound: bool, part: str) -> None:
    if not is_sound:
        raise Refused(f"what was found out about its {part} makes no sense")
