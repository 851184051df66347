"""What advice tries on a rocket's design, besides the changes that suit any lab."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from msgspec import structs

from graders.author.twin import Change, Design, with_reading_scaled

from .twin_probes import READINGS

_STEEPER = 3
# The rocket's own notes that blame too many states.
_TOO_FINE = ("learning.few-updates", "learning.large-table")


def rocket_changes(design: Design, general: Iterable[Change], task: str) -> Iterator[Change]:
    for change in general:
        if "learning.states-rarely-recur" in change.cures:
            yield replace(change, cures=(*change.cures, *_TOO_FINE))
        else:
            yield change
    yield from _edges_at_zero(design, task)
    yield from _steeper_rewards(design, task)
    hold = design.rule.hold
    for other in sorted({max(1, hold // 3), 2 * hold} - {hold}):
        changed = replace(design, rule=structs.replace(design.rule, hold=other))
        yield Change("REPEAT_ACTION_MAX", f"REPEAT_ACTION_MAX = {other} in place of {hold}", changed)


def _edges_at_zero(design: Design, task: str) -> Iterator[Change]:
    grid = design.grid
    if grid.states:  # some cells share a state, so the bins of one reading cannot be changed alone
        return
    for axis, reading in enumerate(READINGS):
        own = grid.edges[axis]
        if own and min(map(abs, own)) > 1e-6:
            edges = [*grid.edges[:axis], sorted([*own, 0.0]), *grid.edges[axis + 1 :]]
            changed = replace(design, grid=structs.replace(grid, edges=edges))
            text = f"one more bin edge for the {reading.name}, at 0"
            yield Change(f"get_state_{task}", text, changed, ("learning.state-too-coarse",))


def _steeper_rewards(design: Design, task: str) -> Iterator[Change]:
    for axis, reading in enumerate(READINGS):
        if reward := with_reading_scaled(design.reward, axis, _STEEPER):
            text = f"a steeper reward, which has {_STEEPER} * {reading.name} wherever yours has {reading.name}"
            yield Change(f"get_reward_{task}", text, replace(design, reward=reward), ("learning.gentle-reward",))
