"""The checks of the line car lab, by their ids in lab.yaml."""

from environments.linecar.physics import ACTIONS
from graders.author.tabular import Tabular

from .buffer import buffer as buffer
from .calibration import calibration as calibration
from .experiment import OnTheCleanFloor, OnTheRealFloor
from .motion import motion as motion
from .noise import noise as noise
from .probes import Choices
from .reward import reward as reward
from .schedule import schedule as schedule
from .state import state as state
from .target_network import target_network as target_network
from .targets import targets as targets

explore = Tabular(Choices, len(ACTIONS)).explore
clean = OnTheCleanFloor
real = OnTheRealFloor
