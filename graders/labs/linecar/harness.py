"""Runs a line car submission inside the sandbox."""

from environments.linecar import script  # noqa: F401  (what the starter imports is loaded before the fork)
from graders.labs.linecar import learner  # noqa: F401
from graders.labs.linecar.probes import *  # noqa: F403  (the rule checks call these by name)
