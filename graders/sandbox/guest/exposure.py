"""The probe with which the judge proves that the sandbox hides what it should."""

import os
from contextlib import suppress

from graders.sandbox.guest.code import Code


def openable(_: Code, paths: list[str]) -> list[str]:
    exposed = []
    for path in paths:
        with suppress(OSError):
            os.close(os.open(path, os.O_RDONLY))
            exposed.append(path)
    return exposed
