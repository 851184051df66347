"""The errors that a command prints as one message, with no traceback."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

FULL_DISK = (errno.ENOSPC, errno.EDQUOT)
SHORTAGES = {
    errno.ENOSPC: "A disk is full",
    errno.EDQUOT: "A disk quota is used up",
    errno.ENOMEM: "The machine is short of memory",
    errno.EAGAIN: "The machine allows no more processes",
    errno.ENFILE: "The machine allows no more open files",
}


class UserError(Exception):
    """Something that the person running Bellmark can put right."""


class MachineError(UserError):
    """The machine ran short of disk, memory or processes. It is never a student's loss, and worth another try."""


def unknown(kind: str, name: str, known: Iterable[str]) -> UserError:
    names = list(known)
    close = get_close_matches(name.lower(), names, n=1)
    hint = f" Did you mean '{close[0]}'?" if close else ""
    return UserError(f"There is no {kind} '{name}'.{hint} The choices are: {', '.join(names)}.")


def shortage(number: int, path: object = None) -> MachineError:
    """`number` is an errno in SHORTAGES."""
    where = f", at {path}" if path else ""
    way_out = "Free some space" if number in FULL_DISK else "Close other programs or use fewer --jobs"
    return MachineError(f"{SHORTAGES[number]}{where}. {way_out}, then run the same command again.")


@contextmanager
def shortages_named(path: object = None) -> Iterator[None]:
    """Turns this process's own lack of disk, memory or threads into a MachineError. `path` is what is being written."""
    try:
        yield
    except MemoryError:
        raise shortage(errno.ENOMEM) from None
    except OSError as error:
        if error.errno in SHORTAGES:
            raise shortage(error.errno, path or error.filename) from None
        raise
    except RuntimeError as error:
        if "can't start new thread" in str(error):
            raise shortage(errno.EAGAIN) from None
        raise
