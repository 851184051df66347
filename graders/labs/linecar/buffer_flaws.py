"""Names what is wrong with a replay buffer, from what it gave at each fill level."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from graders.author import number

from .buffer_probes import Level, Row, Trial, transition

BATCHES = 80  # of 4 from 10, they miss a given transition with a chance of 10⁻¹⁴


class Flaw(NamedTuple):
    mistake: str
    function: str
    what: str


def first_flaw(trial: Trial, level: Level, levels: list[Level]) -> Flaw | None:
    """The first thing that is wrong at this level. The other `levels` help to name it."""
    if level.length_after_sampling != level.length:
        what = f"len() was {level.length} before sampling, and {level.length_after_sampling} after it."
        return Flaw("buffer.sampling-changes", "sample", what)
    return (
        _wrong_length(trial, level, levels)
        or _wrong_rows(trial, level, levels)
        or wrong_batch_size(trial, level)
        or _wrong_picks(trial, level)
    )


def _wrong_length(trial: Trial, level: Level, levels: list[Level]) -> Flaw | None:
    held = trial.held(level.added)
    if level.length == len(held):
        return None
    what = f"len() is {level.length}, and should be {len(held)}."

    def lengths_are(count: Callable[[int], int]) -> bool:
        return all(one.length == min(count(one.added), trial.capacity) for one in levels[: trial.capacity // 2])

    if lengths_are(lambda added: 2 * added):
        return Flaw("buffer.stored-twice", "add", f"{what} It grows by two with each transition.")
    if level.added == 4 and lengths_are(lambda added: added + added // 4):
        return Flaw("buffer.stored-twice", "add", f"{what} It grows by two with a transition that terminated.")
    if level.added == 4 and lengths_are(lambda added: added - added // 4):
        return Flaw("buffer.endings-dropped", "add", f"{what} It does not grow with a transition that terminated.")
    if level.length > trial.capacity and len(level.kept) > trial.capacity:
        return Flaw("buffer.never-forgets", "add", what)
    if any(one.kept for one in levels) and level.length < len(held) and len(level.kept) < len(held):
        return Flaw("buffer.drops-early", "add", what)
    if any(map(_is_blank, level.rows)):
        what += " It gave a transition of zeros, which was never added."
    return Flaw("buffer.length", "__len__", what)


def _is_blank(row: Row) -> bool:
    return row.state == row.next_state == row.reward == 0


def _as_used(row: Row) -> Row:
    """Nothing follows a step that terminated, so its next state may be anything."""
    return row._replace(next_state=0) if row.terminated else row


# What a mistake makes of a transition. The first that explains every row is named.
_CHANGES: list[tuple[str, str, Callable[[Row], Row]]] = [
    ("buffer.flag-inverted", "terminated comes back inverted", lambda row: row._replace(terminated=not row.terminated)),
    ("buffer.aliased", "the state comes back equal to the next state", lambda row: row._replace(state=row.next_state)),
    (
        "buffer.part-changed",
        "the next state comes back equal to the state",
        lambda row: row._replace(next_state=row.state),
    ),
    (
        "buffer.parts-swapped",
        "the state and the next state come back in each other's place",
        lambda row: row._replace(state=row.next_state, next_state=row.state),
    ),
    (
        "buffer.parts-swapped",
        "the action and the reward come back in each other's place",
        lambda row: row._replace(action=int(row.reward), reward=row.action),
    ),
    (
        "buffer.rewards-rounded",
        "a reward of 1.5 comes back as 1",
        lambda row: row._replace(reward=int(row.reward)),
    ),
    (
        "buffer.states-rounded",
        "a state between 0 and 1 comes back as 0",
        lambda row: row._replace(state=0, next_state=0),
    ),
]


def _wrong_rows(trial: Trial, level: Level, levels: list[Level]) -> Flaw | None:
    added = [transition(n) for n in range(1, level.added + 1)]
    rows = set(map(_as_used, level.rows))
    strange = [row for row in level.rows if _as_used(row) not in map(_as_used, added)]
    if not strange:
        return None
    if any(map(_is_blank, strange)):
        return Flaw("buffer.empty-slots", "sample", "it gave a transition of zeros, which was never added.")
    for mistake, what, change in _CHANGES:
        if rows <= {_as_used(change(row)) for row in added}:
            return Flaw(mistake, "add", f"{what}.")
    whole = next((one for one in added if one.state == strange[0].state), None)
    if whole is None:
        is_right_when_full = any(
            one.added == trial.capacity and one.rows and not _wrong_rows(trial, one, []) for one in levels
        )
        if is_right_when_full:
            return Flaw("buffer.empty-slots", "sample", "it gave a transition that was never added.")
        return Flaw("buffer.part-changed", "add", "it gave a state that was never added.")
    return _changed_part(strange[0], whole, level.rows, added)


def _changed_part(row: Row, whole: Row, rows: list[Row], added: list[Row]) -> Flaw:
    parts = ("action", "reward", "terminated", "next_state")
    part = next(name for name in parts if getattr(row, name) != getattr(whole, name))
    got, put = getattr(row, part), getattr(whole, part)
    what = f"the state of transition {row.state:g} came back with another {part} than was added with it"
    if part == "terminated":
        what += f": {got} for {put}"
    elif part != "next_state":
        what += f": {number(got)} for {number(put)}"
    # Misaligned parts are all genuine, only not each other's. A part that never varies was lost, not misplaced.
    given = {getattr(one, part) for one in rows}
    if len(given) > 1 and given <= {0, *(getattr(one, part) for one in added)}:
        return Flaw("buffer.misaligned", "sample", f"{what}.")
    return Flaw("buffer.part-changed", "add", f"{what}.")


def wrong_batch_size(trial: Trial, level: Level) -> Flaw | None:
    if sizes := {len(batch) for batch in level.batches} - {trial.asked}:
        return Flaw("buffer.batch-size", "sample", f"it gave {min(sizes)} transitions.")
    return None


def _wrong_picks(trial: Trial, level: Level) -> Flaw | None:
    if not level.batches:
        return None
    held = trial.held(level.added)
    batches = [[int(level.rows[index].state) for index in batch] for batch in level.batches]
    given = {number for batch in batches for number in batch}
    if given == {level.added}:
        what = "every transition that it gave was the newest one."
        if level.kept == [level.added]:
            return Flaw("buffer.aliased", "add", what)
        return Flaw("buffer.newest-only", "sample", what)
    if stale := sorted(given - set(held)):
        what = f"it gave transition {stale[0]}, though only {held[0]} to {held[-1]} should be left."
        return Flaw("buffer.never-forgets" if len(level.kept) > len(held) else "buffer.wrong-one-dropped", "add", what)
    if all(len(set(batch)) == 1 for batch in batches):
        return Flaw("buffer.one-repeated", "sample", f"each batch held one transition, such as {batches[0]}.")
    if trial.asked < len(held) or len(set(batches[0])) < trial.asked:
        if len(set(map(frozenset, batches))) == 1:
            return Flaw(
                "buffer.unshuffled", "sample", f"all {BATCHES} batches held the same transitions, {batches[0]}."
            )
        if all((second - first) % len(held) == 1 for batch in batches for first, second in pairwise(batch)):
            what = f"all {BATCHES} batches held consecutive transitions, such as {batches[0]}."
            return Flaw("buffer.unshuffled", "sample", what)
    if missed := sorted(set(held) - given):
        what = f"transition {missed[0]} was in none of {BATCHES} batches."
        if level.kept and missed[0] not in level.kept:
            return Flaw("buffer.wrong-one-dropped", "add", what)
        return Flaw("buffer.never-sampled", "sample", what)
    return None
