"""Runs a rocket submission inside the sandbox."""

from graders.labs.rocket import learner, recorded_pilot, twin_probes  # noqa: F401
from graders.labs.rocket.probes import *  # noqa: F403  (the rule checks call these by name)
