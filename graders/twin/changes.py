"""General changes to a design, one at a time, for advice to try. Each follows from the student's own design alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from msgspec import structs

from graders.twin.design import MOST_EDGES, REGISTERS, Design, Floats, Grid, Instruction, Op, Reading, Reward

_MOST_EDGES_LISTED = 9
_MOST_CELLS = 2_000_000


class Names(NamedTuple):
    """The starter's names for the parts of a design. A part without a name is left as it is."""

    state: str = ""
    alpha: str = ""
    epsilon: str = ""
    gamma: str = ""
    episode: str = "episode"  # what the schedules count
    stride: int = 1  # how many of those one value of a schedule stands for


@dataclass(frozen=True)
class Change:
    function: str
    text: str  # it follows "With", as in "GAMMA = 0.99 in place of 0.9"
    design: Design
    cures: tuple[str, ...] = ()  # ids of the mistakes that this would put right, if they were the cause


def general_changes(design: Design, readings: Sequence[Reading], names: Names) -> Iterator[Change]:
    if names.state and design.grid.edges and not design.grid.states:
        for axis, reading in enumerate(readings):
            for text, edges, cures in _other_bins(design.grid.edges[axis], reading):
                grid = Grid([*design.grid.edges[:axis], edges, *design.grid.edges[axis + 1 :]], [], design.grid.reach)
                if len(edges) <= MOST_EDGES and 1 < grid.cell_count <= max(_MOST_CELLS, design.grid.cell_count):
                    yield Change(names.state, text, replace(design, grid=grid), cures)
    if names.alpha:
        counted = "visit" if design.alpha_by_visits else names.episode
        for text, values, is_higher in _other_schedules(design.alphas, "alpha", counted, names.stride):
            cure = "learning.steps-too-small" if is_higher else "learning.steps-too-large"
            yield Change(names.alpha, text, replace(design, alphas=values), (cure,))
    if names.epsilon:
        for text, values, is_higher in _other_schedules(design.epsilons, "epsilon", names.episode, names.stride):
            cure = "learning.exploration-dies" if is_higher else "learning.exploration-stays-high"
            yield Change(names.epsilon, text, replace(design, epsilons=values), (cure,))
    if names.gamma:
        own = design.rule.gamma
        for gamma in _other_gammas(own):
            changed = replace(design, rule=structs.replace(design.rule, gamma=gamma))
            cures = ("learning.short-sighted",) if gamma > own else ()
            yield Change(names.gamma, f"{names.gamma} = {gamma:g} in place of {own:g}", changed, cures)


def with_reading_scaled(reward: Reward, axis: int, factor: float) -> Reward | None:
    """The reward for `factor` times that reading. None if the formula never names the reading."""
    if not any(axis in (one.left, one.right) for one in reward.formula):  # an operand that is not needed is 0
        return None
    spare = REGISTERS - 1  # a formula writes a register before it reads it
    scaling = [Instruction(Op.CONSTANT, spare, constant=factor), Instruction(Op.MULTIPLY, axis, axis, spare)]
    moved = [
        one._replace(target=one.target + len(scaling)) if one.op == Op.JUMP_UNLESS else one for one in reward.formula
    ]
    return structs.replace(reward, formula=[*scaling, *moved])


def _other_bins(edges: list[float], reading: Reading) -> Iterator[tuple[str, list[float], tuple[str, ...]]]:
    name = f"the {reading.name}"
    too_fine = ("learning.states-rarely-recur", "learning.too-slow")
    too_coarse = ("learning.state-too-coarse",)

    def described(
        text: str, values: Sequence[float] | Floats, cures: tuple[str, ...]
    ) -> tuple[str, list[float], tuple[str, ...]]:
        rounded = sorted({float(f"{round(value, 9):.3g}") + 0.0 for value in values})
        return f"{text} ({_listed(rounded)})", rounded, cures

    if not edges:
        third = reading.usual / 3
        yield described(f"{name} told apart in 2 bins", [0.0], too_coarse)
        yield described(f"{name} told apart in 3 bins", [-third, third], too_coarse)
        return
    yield f"{name} left out of the state", [], too_fine
    bins = len(edges) + 1
    if bins == 2:
        more = [edges[0] - reading.usual / 3, edges[0], edges[0] + reading.usual / 3]
        yield described(f"4 bins for {name} in place of 2", more, too_coarse)
        return
    for count in sorted({max(2, bins // 2), 2 * bins}):
        cures = too_fine if count < bins else too_coarse
        yield described(f"{count} bins for {name} in place of {bins}", _divided(edges, count), cures)
    yield described(f"the bins for {name} half as wide", np.array(edges) / 2, too_coarse)
    yield described(f"the bins for {name} twice as wide", np.array(edges) * 2, too_fine)


def _divided(edges: list[float], count: int) -> Floats:
    """The edges of `count` bins over the same range, and close together in the same places."""
    ends = [2 * edges[0] - edges[1], *edges, 2 * edges[-1] - edges[-2]]
    return np.interp(np.arange(1, count) / count, np.linspace(0, 1, len(ends)), ends)


def _listed(edges: list[float]) -> str:
    if len(edges) == 1:
        return f"one edge, at {edges[0]:g}"
    if len(edges) <= _MOST_EDGES_LISTED:
        return f"edges at {', '.join(f'{edge:g}' for edge in edges)}"
    gaps = np.diff(edges)
    spacing = "evenly spaced" if gaps.max() < 1.3 * gaps.min() else "spaced like yours"
    return f"{len(edges)} edges from {edges[0]:g} to {edges[-1]:g}, {spacing}"


def _other_schedules(values: Floats, name: str, counted: str, stride: int) -> Iterator[tuple[str, Floats, bool]]:
    """Each with whether it is the higher one."""
    is_constant = values.min() == values.max()
    for factor, words in ((0.5, "half"), (0.2, "a fifth")):
        lower = f"{name} = {values[0] * factor:.3g} in place of {values[0]:.3g}"
        if values.max() > 0:
            yield lower if is_constant else f"{name} {words} as large throughout", values * factor, False
    if 0 < values[len(values) // 20] <= 0.5:
        higher = f"{name} = {values[0] * 2:.3g} in place of {values[0]:.3g}"
        yield higher if is_constant else f"{name} twice as large, up to 1", np.minimum(2 * values, 1), True
    if values[-1] < 0.02:
        yield f"{name} never below 0.1", np.maximum(values, 0.1), True

    moments = np.arange(len(values))
    if not is_constant:
        falls = values[0] > values[-1]
        verb = "falling" if falls else "changing"
        slower = f"{name} {verb} a third as fast (at {counted} 300, what it now is at {counted} 100)"
        yield slower, values[moments // 3], falls
        faster = f"{name} {verb} three times as fast (at {counted} 100, what it now is at {counted} 300)"
        yield faster, values[np.minimum(3 * moments, len(values) - 1)], not falls
    elif len(values) > 1 and values[0] > 0:
        half_life = int(float(f"{max(1, len(values) // 40):.1g}"))
        every = f"{half_life * stride:,} {counted}s"
        text = f"{name} starting at your {values[0]:.3g}, and halving every {every}, down to a tenth"
        yield text, values * np.maximum(0.5 ** (moments / half_life), 0.1), False


def _other_gammas(gamma: float) -> list[float]:
    """Looking further ahead, or less far."""
    gap = min(max(1 - gamma, 0.002), 1.0)
    others = {round(1 - float(f"{gap * factor:.1g}"), 6) for factor in (0.02, 0.2, 4)}
    return sorted(other for other in others if 0.5 <= other <= 0.9999 and other != gamma)
