"""The checks of the rocket lab."""

from collections.abc import Iterator

from graders.checks.update import OwnConstants, check_update
from graders.engine.student import Evidence, Student
from graders.labs.rocket import designs
from graders.labs.rocket.engines import check_actions, check_tutorial
from graders.labs.rocket.experiment import Hovering, StayingUpright
from graders.labs.rocket.given_methods import check_select_action, check_tick
from graders.labs.rocket.step_size import check_step_size
from graders.sandbox.host.faults import Fault
from reports.model import Finding

_FIRST_VISIT_ERRORS = {
    "KeyError": "update.entry-missing",
    "NoneType": "update.entry-missing",
    "empty sequence": "update.entry-missing",
    "iterable argument is empty": "update.entry-missing",
    "ZeroDivisionError": "update.zero-visits",
}


def tutorial(student: Student) -> Iterator[Evidence]:
    """the tutorial controller reads the sensors and fires the engines"""
    return check_tutorial(student)


def actions(student: Student) -> Iterator[Evidence]:
    """perform_action gives each action one meaning"""
    return check_actions(student)


def update(student: Student) -> Iterator[Evidence]:
    """update follows the Q-learning rule"""
    # An update may work out its own alpha and gamma. Whether they are sound is the step-size check's question.
    own = OwnConstants(alpha=lambda _: True, gamma=lambda _: True)
    actions = max(2, student.session.call("action_count", returns=int))
    try:
        found = list(check_update(student, actions, own))
        yield from found
        rule_holds = not any(isinstance(item, Finding) for item in found)
        yield from check_step_size(student, rule_holds=rule_holds)
    except Fault as fault:
        named = [mistake for error, mistake in _FIRST_VISIT_ERRORS.items() if error in fault.message]
        if fault.kind != "exception" or not named or not student.session.call("fails_at_first_visit", returns=bool):
            raise
        yield student.renamed(student.finding_for(fault), named[0], cost=1)
        return
    if rule_holds:
        student.restart()
        yield from check_select_action(student, actions)
        yield from check_tick(student)


def angle_design(student: Student) -> Iterator[Evidence]:
    """the angle task has a sound state and reward"""
    return designs.check_design(student, "angle")


def hover_design(student: Student) -> Iterator[Evidence]:
    """the hover task has a sound state and reward"""
    return designs.check_design(student, "hover")


angle = StayingUpright
hover = Hovering
