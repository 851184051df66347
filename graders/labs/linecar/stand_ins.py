"""The submission inside the sandbox: as it is written, or with the textbook's functions fitted into it."""

from contextlib import suppress
from typing import Any

import numpy as np

from environments.linecar import learner
from environments.linecar.floors import CENTRED
from environments.linecar.learner import Pilot, as_batch
from graders.author.probes import Code, once

_USUAL_SETTINGS = {
    "GAMMA": 0.85,
    "LEARNING_RATE": 0.003,
    "TAU": 0.01,
    "LEARN_EVERY": 4,
    "BUFFER_SIZE": 10_000,
    "BATCH_SIZE": 64,
}
_USUAL_STATE_SIZE = 9


@once
def declared_names(code: Code) -> dict[str, Any]:
    """The file's names before any probe has set one."""
    return dict(vars(code.module("line_follower")))


def as_written(code: Code, **constants: float) -> Any:
    """The submission without stand-ins.

    A function that reads a constant in place of its parameter learns the same, so cases set both.
    """
    declared_names(code)
    module = code.module("line_follower")
    vars(module).update(constants)
    return module


@once
def with_stand_ins(code: Code) -> Any:
    """The submission as it trains: with a stand-in for whatever failed its check."""
    module = code.module("line_follower")
    # The student's targets may be written for the flags of the student's buffer.
    if "ReplayBuffer" in code.substituted and inverts_the_flag(code):
        code.substituted = [*code.substituted, "td_targets", "td_errors"]
    # And the student's buffer for the length of the student's state.
    if "make_state" in code.substituted:
        code.substituted = [*code.substituted, "ReplayBuffer"]
    code.substitute(module)
    if "should_stop" in code.substituted:
        _mend_settings(module)
    return module


def state_size(code: Code) -> int:
    """The length of the states that the student's other functions are written for."""
    module = code.module("line_follower")
    if "state" not in code.avoid:
        with suppress(Exception):
            pilot = Pilot(module)
            states = [pilot.see(CENTRED) for _ in range(12)]  # one that is not filled up gets its length only later
            if states[-1].tolist() != [0]:  # the starter's
                return len(states[-1])
    with suppress(Exception):
        return min(3 * (abs(int(module.HISTORY)) + 1), learner.LONGEST_STATE)
    return _USUAL_STATE_SIZE


def inverts_the_flag(code: Code) -> bool:
    """Whether the student's buffer gives back "goes on" in place of "terminated"."""
    if "buffer" in code.avoid:
        return False
    with suppress(Exception):
        return _flags_given_back(code, True) == {False} and _flags_given_back(code, False) == {True}
    return False


def _flags_given_back(code: Code, terminated: bool) -> set[bool]:
    module = code.module("line_follower")
    state = np.ones(state_size(code), np.float32)
    buffer = module.ReplayBuffer(module.BATCH_SIZE)
    for _ in range(module.BATCH_SIZE):
        buffer.add(state, 0, 1.0, state, terminated)
    return set(as_batch(buffer.sample(module.BATCH_SIZE))[4].tolist())


def _mend_settings(module: Any) -> None:
    """Replace the settings that are out of range, and keep the others."""
    for name, usual in _USUAL_SETTINGS.items():
        if not _is_in_range(module, name):
            setattr(module, name, usual)
    if module.BUFFER_SIZE < module.BATCH_SIZE:
        module.BUFFER_SIZE = _USUAL_SETTINGS["BUFFER_SIZE"]


def _is_in_range(module: Any, name: str) -> bool:
    try:
        value = getattr(module, name)
        if name in learner.LARGEST:
            return bool(learner.setting(name, value, learner.LARGEST[name]))
        return bool(0 <= value <= 1 if name == "GAMMA" else 0 < value <= 1)
    except (AttributeError, TypeError, ValueError):
        return False
