"""The tabular checks of the greedy and the ε-greedy choice, for an agent or a function of one row."""

from collections.abc import Iterator

from graders.checks.tabular.exploration import EPSILON, check_explore
from graders.checks.tabular.selection import check_select
from graders.checks.tabular.table import StudentTable
from graders.engine.hooks import sent
from graders.engine.student import Evidence, Student
from graders.sandbox.guest.agent_probes import BestActionProbes, ChoiceProbes, TestedAgent

_ACTIONS = 4


def check_best_action(student: Student, function: str, *, random_ties: bool = False) -> Iterator[Evidence]:
    """`function` takes a row of values, as an array or a list. Any tie rule is right, unless `random_ties` is set."""
    for as_lists in (False, True):
        probes = student.create(BestActionProbes, function, as_lists)
        if found := list(check_select(StudentTable(student, probes, _ACTIONS, sarsa=False, row="values"), function)):
            yield from found
            return
    if random_ties:
        draws = 600
        answers = [answer.value for answer in probes.selections([(1.0, 0.0, 1.0, 1.0)] * draws)]
        counts = [answers.count(action) for action in (0, 2, 3)]
        if min(counts) < draws / 5:  # seven standard deviations below a third
            what = f"With values = [1, 0, 1, 1], {draws} calls gave the actions 0, 2 and 3 this often: {counts}."
            yield student.finding(what, function, "select.ties-not-random", cost=0.5)


def check_epsilon_greedy(
    student: Student, agent: TestedAgent, function: str, *, has_states: bool = False
) -> Iterator[Evidence]:
    """The settings are `arms` and `epsilon`. With `has_states`, they are `states`, `actions` and `epsilon`."""
    probes = student.create(ChoiceProbes, sent(agent), function, 2 if has_states else None)
    table = StudentTable(student, probes, _ACTIONS, sarsa=False, row="Q[s]" if has_states else "Q")
    return check_explore(table, function, EPSILON)
