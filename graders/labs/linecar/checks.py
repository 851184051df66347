"""The checks of the line car lab."""

from collections.abc import Iterator

from environments.linecar.physics import ACTIONS
from graders.grading.work import Evidence, Work
from graders.labs.linecar.experiment import OnTheCleanFloor, OnTheRealFloor
from graders.labs.linecar.fitting import check_fit
from graders.labs.linecar.history import check_state
from graders.labs.linecar.replay import check_buffer
from graders.labs.linecar.rewards import check_reward
from graders.labs.linecar.schedules import check_schedule
from graders.labs.linecar.sensing import check_calibration, check_noise
from graders.labs.linecar.soft_update import check_target_network
from graders.labs.linecar.td import check_targets
from graders.rules.exploration import check_explore


def motion(work: Work) -> Iterator[Evidence]:
    """fit_line finds the least-squares line"""
    return check_fit(work)


def state(work: Work) -> Iterator[Evidence]:
    """make_state remembers which side the line is on"""
    return check_state(work)


def reward(work: Work) -> Iterator[Evidence]:
    """reward pays most for following the line"""
    return check_reward(work)


def buffer(work: Work) -> Iterator[Evidence]:
    """ReplayBuffer gives back recent transitions, whole and at random"""
    return check_buffer(work)


def targets(work: Work) -> Iterator[Evidence]:
    """td_targets and td_errors follow the rule"""
    return check_targets(work)


def target_network(work: Work) -> Iterator[Evidence]:
    """the target network trails the online one"""
    return check_target_network(work)


def explore(work: Work) -> Iterator[Evidence]:
    """choose_action explores with probability epsilon"""
    return check_explore(work, len(ACTIONS))


def schedule(work: Work) -> Iterator[Evidence]:
    """the schedule and the settings are in range"""
    return check_schedule(work)


def noise(work: Work) -> Iterator[Evidence]:
    """add_noise disturbs the training readings"""
    return check_noise(work)


def calibration(work: Work) -> Iterator[Evidence]:
    """calibrate and rescale undo the room's light"""
    return check_calibration(work)


clean = OnTheCleanFloor
real = OnTheRealFloor
