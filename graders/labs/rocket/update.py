"""The update, and the given methods that it works with."""

from collections.abc import Iterator

from graders.author import Evidence, Fault, Finding, Student
from graders.author.tabular import OwnConstants, Tabular

from . import update_probes
from .given_methods import check_select_action, check_tick
from .step_size import check_step_size

_FIRST_VISIT_ERRORS = {
    "KeyError": "update.entry-missing",
    "NoneType": "update.entry-missing",
    "empty sequence": "update.entry-missing",
    "iterable argument is empty": "update.entry-missing",
    "ZeroDivisionError": "update.zero-visits",
}


def update(student: Student) -> Iterator[Evidence]:
    """update follows the Q-learning rule"""
    # An update may work out its own alpha and gamma. Whether they are sound is the step-size check's question.
    own = OwnConstants(alpha=lambda _: True, gamma=lambda _: True)
    table = Tabular(update_probes.Table, student.probe(update_probes.table_width))
    try:
        found = list(table.update(student, own))
        yield from found
        rule_holds = not any(isinstance(item, Finding) for item in found)
        yield from check_step_size(student, rule_holds=rule_holds)
    except Fault as fault:
        named = [mistake for error, mistake in _FIRST_VISIT_ERRORS.items() if error in fault.message]
        if fault.kind != "exception" or not named or not student.probe(update_probes.fails_at_first_visit):
            raise
        yield student.renamed(student.finding_for(fault), named[0], cost=1)
        return
    if rule_holds:
        student.restart()
        yield from check_select_action(student, table)
        yield from check_tick(student)
