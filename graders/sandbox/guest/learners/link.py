"""Gets moves made during training: by the judge, or in the sandbox's copy of the world, for the judge to replay."""

import pickle
from typing import Literal

from msgspec import Struct

from graders.sandbox.guest.learners.lane import Lane, Move, Result
from graders.sandbox.guest.pausing import pause

_ROUNDS_PER_REPORT = 100  # in a copy. Each report is also a sign of life

State = Literal["stepping", "waiting", "finished"]


class Report(Struct):
    """What has happened since the last one."""

    state: State  # "waiting" is at a checkpoint
    moves: list[list[Move]]  # for each lane
    paid: list[float]  # all rewards so far in each copy, to hold against the judge's
    is_paused: bool


class Over(BaseException):
    """Training has ended. It is no Exception, so a student's `except` rarely hides it."""


class Link:
    def __init__(self, lanes: int, budget: int, copies: list[Lane]) -> None:
        """Without `copies`, the judge makes every move."""
        self.until = 0
        self.is_stopped = False
        self._budget = budget
        self._copies = copies
        self._spent = [0] * lanes
        self._unreported: list[list[Move]] = [[] for _ in range(lanes)]
        self._rounds = 0
        self._from_the_judge = b""

    def hear(self, until: int, results: bytes) -> None:
        self.until = until
        self._from_the_judge = results

    def open_lanes(self) -> list[int]:
        """Those that may move. It waits at a checkpoint, and gives none once the budget is spent."""
        if self.is_stopped:
            self.wait("finished")  # the code has caught Over
        while not (lanes := [lane for lane, spent in enumerate(self._spent) if spent < self.until]):
            if self.until == self._budget:
                break
            self.wait("waiting")
        return lanes

    def make(self, moves: dict[int, Move]) -> list[Result]:
        """One move in each of these lanes."""
        for lane, move in moves.items():
            self._unreported[lane].append(move)
        if self._copies:
            try:
                results = [self._copies[lane].make(move) for lane, move in moves.items()]
            except Exception:
                self.wait("stepping")  # if the world is at fault, the judge's fails too, and nobody is blamed
                raise
            self._rounds += 1
            if self._rounds % _ROUNDS_PER_REPORT == 0:
                self.wait("stepping")
        else:
            self.wait("stepping")
            results = [Result(*fields) for fields in pickle.loads(self._from_the_judge)]
        for lane, result in zip(moves, results, strict=True):
            self._spent[lane] = result.spent
        return results

    def wait(self, state: State) -> None:
        """Report, and serve the judge until it lets training go on."""
        pause(self.report(state, is_paused=True))
        if self.is_stopped:
            raise Over

    def report(self, state: State, *, is_paused: bool) -> Report:
        moves = self._unreported
        self._unreported = [[] for _ in moves]
        return Report(state, moves, [copy.paid for copy in self._copies], is_paused)
