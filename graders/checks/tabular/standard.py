"""The standard checks of a tabular lab, as one value."""

from collections.abc import Callable, Iterator

from graders.checks.tabular.exploration import EPSILON, Dial, check_explore
from graders.checks.tabular.selection import check_select
from graders.checks.tabular.table import StudentTable
from graders.checks.tabular.terminal import Endings, check_terminal
from graders.checks.tabular.update import OwnConstants, check_update, declared_constants
from graders.engine.student import Evidence, Student
from graders.sandbox.guest.code import Code
from graders.sandbox.guest.tabular.table_probes import TableProbes


class Tabular:
    """Each method is a check: write `select = table.select`, or call it from a check with a title of your own."""

    def __init__(self, probes: Callable[[Code], TableProbes], actions: int, *, sarsa: bool = False) -> None:
        self._probes = probes
        self.actions = actions
        self.sarsa = sarsa

    def select(self, student: Student, function: str = "select") -> Iterator[Evidence]:
        """select returns a best action"""
        return check_select(self._table(student), function)

    def explore(self, student: Student, dial: Dial = EPSILON) -> Iterator[Evidence]:
        """choose_action explores with probability epsilon"""
        return check_explore(self._table(student), "choose_action", dial)

    def update(
        self, student: Student, own: OwnConstants | None = None, *, alpha: float | None = None
    ) -> Iterator[Evidence]:
        """update follows the Q-learning rule

        By default, it may use the constants that the student's file declares in place of its arguments.
        Give `alpha` if the update works out its own, and this is it.
        """
        table = self._table(student)
        return check_update(table, own or declared_constants(table), "update", alpha)

    def terminal(self, student: Student, accepted: Endings | None = None) -> Iterator[Evidence]:
        """update treats the end of an episode as the end"""
        return check_terminal(self._table(student), accepted or Endings(), "update")

    def probes(self, student: Student) -> TableProbes:
        return student.shared(self._probes)

    def _table(self, student: Student) -> StudentTable:
        return StudentTable(student, self.probes(student), self.actions, self.sarsa)
