"""Sends functions that are written in a lab's checks to the sandbox, to be run there."""

import sys
from contextlib import suppress

import cloudpickle

from graders.sandbox.guest.lab_modules import OUTSIDE


def sent(holder: object, *others: object) -> bytes:
    """`holder` as a pickle. Its attributes, and the `others` that lie deeper in it, may be the lab's own.

    The sandbox cannot import a lab's checks. So their functions are sent whole, with just the globals they name.
    """
    for thing in (*vars(holder).values(), *others):
        with suppress(AttributeError):
            if thing.__module__.startswith((OUTSIDE, "graders.labs.")):
                cloudpickle.register_pickle_by_value(sys.modules[thing.__module__])
    data: bytes = cloudpickle.dumps(holder)
    return data
