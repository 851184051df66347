"""The checks of the rocket lab, by their ids in lab.yaml."""

from collections.abc import Iterator

from graders.author import Evidence, Student

from .actions import actions as actions
from .designs import check_design
from .experiment import Hovering, StayingUpright
from .tutorial import tutorial as tutorial
from .update import update as update


def angle_design(student: Student) -> Iterator[Evidence]:
    """the angle task has a sound state and reward"""
    return check_design(student, "angle")


def hover_design(student: Student) -> Iterator[Evidence]:
    """the hover task has a sound state and reward"""
    return check_design(student, "hover")


angle = StayingUpright
hover = Hovering
