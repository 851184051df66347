"""Lets a probe answer the judge from deep inside the student's code, and go on from there later.

A student's own training loop never returns to us between steps, and the sandbox has no threads. So the worker serves
the judge's next calls on top of the waiting one.
"""

from collections.abc import Callable
from typing import Any

# A probe returns this to end a pause. The paused call goes on, and its next answer stands for that probe's.
RESUME: Any = object()

_workers: list[Callable[[Any], None]] = []


def serve_pauses_with(pause_worker: Callable[[Any], None]) -> None:
    _workers[:] = [pause_worker]


def pause(answer: Any) -> None:
    """Answer the call in progress, and wait until a later call returns RESUME."""
    _workers[0](answer)
