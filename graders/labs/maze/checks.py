"""The checks of the maze lab."""

from collections.abc import Callable, Hashable, Iterator
from operator import ne

from environments.maze.maps import parse
from environments.maze.physics import ACTIONS, Observation
from graders.author import Evidence, Note, Student, number
from graders.author.tabular import Endings, Tabular

from . import counting
from .experiment import Navigating
from .inspection import states_in
from .probes import MazeProbes

_TABLE = Tabular(MazeProbes, len(ACTIONS))
# Wide, tall and two-digit grids, with hearts that can be taken in any order. Smaller ones come first.
_MAPS = [
    "H.S.H\n....E",
    "S#E\n...",
    "H.....H.....H\n......S.....E",
    "\n".join(["H.", *[".."] * 5, "SH", *[".."] * 5, "E."]),
    "H.H.H\n..S..\nH.#.H\nX...E",
    "\n".join(["S" + "." * 11, *["." * 12] * 10, "H" + "." * 10 + "E"]),
]
_STATE_MISTAKES: dict[str, Callable[[Observation], Hashable]] = {
    "state.position-only": lambda seen: seen[0],
    "state.heart-count-only": lambda seen: (seen[0], sum(seen[1])),
    "state.any-heart-only": lambda seen: (seen[0], any(seen[1])),
}
_WITHOUT_POSITION: list[Callable[[Observation], Hashable]] = [
    lambda seen: seen[1],
    lambda seen: (seen[0][0], seen[1]),
    lambda seen: (seen[0][1], seen[1]),
]
_EMPTY_FUTURE = Note(
    "terminal.zero-for-mask",
    "Your update still adds the next state's value when the episode has ended. That is accepted here, since the "
    "robot never moves on from an exit or a hazard, so their values stay 0. In most worlds it would be a mistake.",
)


def state(student: Student) -> Iterator[Evidence]:
    """encode tells every situation from every other"""
    first = states_in(student, _MAPS[0])
    if useless := first.useless():
        yield useless
        return
    all_maps = [first, *(states_in(student, text) for text in _MAPS[1:])]
    for text, states in zip(_MAPS, all_maps, strict=True):
        if pair := states.confused(ne):
            features = [*_STATE_MISTAKES.items(), *(("state.position-missing", f) for f in _WITHOUT_POSITION)]
            named = (mistake for mistake, feature in features if all(one.goes_by(feature) for one in all_maps))
            maze = parse(text)
            what = f"Take a maze of {maze.height} rows and {maze.width} columns. {states.sharing(*pair)}"
            yield student.finding(what, "encode", next(named, "state.shared-key"))
            return


def count(student: Student) -> Iterator[Evidence]:
    """state_count knows how many states a maze has"""
    mazes = list(map(parse, _MAPS))
    counts = student.shared(MazeProbes).state_counts(_MAPS)
    if not any(counts):
        student.require_attempt("state_count", "state_count gives no count.")
    mistake = counting.state_count(mazes).mistake(counts)
    for maze, given in zip(mazes, counts, strict=True):
        if not counting.is_possible(maze, given) or (mistake and given not in counting.usual_counts(maze)):
            what = (
                f"A maze of {maze.height} × {maze.width} cells, with {len(maze.walls) or 'no'} wall and "
                f"{len(maze.hearts)} hearts, has {maze.states} states. Yours gave {number(given)}."
            )
            yield student.finding(what, "state_count", mistake)
            return


select = _TABLE.select
explore = _TABLE.explore
update = _TABLE.update


def terminal(student: Student) -> Iterator[Evidence]:
    """update treats an exit or a hazard as the end"""

    def future_kept() -> Note | None:
        return _EMPTY_FUTURE if student.shared(MazeProbes).starts_at_zero() else None

    return _TABLE.terminal(student, Endings(future_kept, next_row_cleared=True))


learning = Navigating
