"""The checks of the line car lab."""

from collections.abc import Iterator

from environments.linecar.physics import ACTIONS
from graders.checks.exploration import check_explore
from graders.engine.student import Evidence, Student
from graders.labs.linecar.experiment import OnTheCleanFloor, OnTheRealFloor
from graders.labs.linecar.fitting import check_fit
from graders.labs.linecar.history import check_state
from graders.labs.linecar.replay import check_buffer
from graders.labs.linecar.rewards import check_reward
from graders.labs.linecar.schedules import check_schedule
from graders.labs.linecar.sensing import check_calibration, check_noise
from graders.labs.linecar.soft_update import check_target_network
from graders.labs.linecar.td import check_targets


def motion(student: Student) -> Iterator[Evidence]:
    """fit_line finds the least-squares line"""
    return check_fit(student)


def state(student: Student) -> Iterator[Evidence]:
    """make_state remembers which side the line is on"""
    return check_state(student)


def reward(student: Student) -> Iterator[Evidence]:
    """reward pays most for following the line"""
    return check_reward(student)


def buffer(student: Student) -> Iterator[Evidence]:
    """ReplayBuffer gives back recent transitions, whole and at random"""
    return check_buffer(student)


def targets(student: Student) -> Iterator[Evidence]:
    """td_targets and td_errors follow the rule"""
    return check_targets(student)


def target_network(student: Student) -> Iterator[Evidence]:
    """the target network trails the online one"""
    return check_target_network(student)


def explore(student: Student) -> Iterator[Evidence]:
    """choose_action explores with probability epsilon"""
    return check_explore(student, len(ACTIONS))


def schedule(student: Student) -> Iterator[Evidence]:
    """the schedule and the settings are in range"""
    return check_schedule(student)


def noise(student: Student) -> Iterator[Evidence]:
    """add_noise disturbs the training readings"""
    return check_noise(student)


def calibration(student: Student) -> Iterator[Evidence]:
    """calibrate and rescale undo the room's light"""
    return check_calibration(student)


clean = OnTheCleanFloor
real = OnTheRealFloor
