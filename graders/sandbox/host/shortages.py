"""Tells a machine that has run short from a submission that has passed its own limit.

It goes by what the judge can measure, since a full disk also swallows the traceback that would name it.
"""

import errno
import mmap
import re
import shutil
import tempfile
from pathlib import Path

from graders.errors import FULL_DISK, SHORTAGES, MachineError, shortage, shortages_named
from graders.sandbox.wire import Limits

KILLED = -9  # the exit status after SIGKILL. The sandbox lets no submission send it, and the watchdog says when it does
_LITTLE_ROOM = 2**20
_TRIAL_BYTES = 2**16
_SYSTEM_ERROR = re.compile(r"Error: \[Errno (\d{1,4})\]")


def ended_by_the_system(what: str) -> MachineError:
    return MachineError(
        f"The system ended {what}, most likely because the machine is short of memory. "
        "Give it more memory or use fewer --jobs, then run the same command again."
    )


def has_little_room(scratch: Path) -> bool:
    """Quick enough to ask after every answer. Some file systems always say so, so `require_disk` decides."""
    return shutil.disk_usage(scratch.parent).free < _LITTLE_ROOM


def require_disk(scratch: Path) -> None:
    with shortages_named(scratch.parent), tempfile.TemporaryFile(dir=scratch.parent) as trial:
        trial.write(bytes(_TRIAL_BYTES))


def require_memory(limits: Limits) -> None:
    """Raises unless this machine would grant a process all the memory that the lab allows. None of it is touched."""
    try:
        mmap.mmap(-1, limits.memory_mb * 2**20, access=mmap.ACCESS_COPY).close()
    except OSError:
        raise shortage(errno.ENOMEM) from None


def require_no_shortage(error_output: str, scratch: Path) -> None:
    """Raises if a failed process's `error_output` names a shortage, or if the disk is full now."""
    for number in map(int, _SYSTEM_ERROR.findall(error_output)):
        if number in SHORTAGES:
            raise shortage(number, scratch.parent if number in FULL_DISK else None)
    require_disk(scratch)
