"""Launchers that are ready for use. Starting one takes a fifth of a second, so judges borrow and return them."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from graders.config.lab import Lab
from graders.config.libraries import libraries_of
from graders.errors import MachineError, shortages_named
from graders.sandbox.guest.libraries import Library
from graders.sandbox.host import isolation
from graders.sandbox.host.launchers import Launcher, LaunchError, Method, launcher
from graders.sandbox.wire import Limits


class Setup(NamedTuple):
    method: Method
    lab_folder: Path
    limits: Limits
    protected: tuple[str, ...] = ()  # paths that the sandbox must be shown to hide
    libraries: tuple[Library, ...] = ()  # to import before the submission, beside those that are always there

    @classmethod
    def of(cls, lab: Lab, method: Method) -> "Setup":
        return cls(method, lab.folder, lab.settings.limits, libraries=libraries_of(lab))


_idle: defaultdict[Setup, list[Launcher]] = defaultdict(list)


@contextmanager
def borrowed(setup: Setup) -> Iterator[Launcher]:
    """Lends a launcher. Its sessions share a process where they can. Each borrower gets a new sandbox."""
    taken = _take(setup)
    is_usable = True
    try:
        with shortages_named():
            yield taken
    except (LaunchError, MachineError):
        is_usable = False
        raise
    finally:
        if is_usable:
            taken.reset()
            _idle[setup].append(taken)
        else:
            taken.close()


def warm_up(setup: Setup) -> None:
    """Starts a launcher ahead of need. Without a sandbox, it gets ready while the caller goes on."""
    _idle[setup].append(_take(setup))


def _take(setup: Setup) -> Launcher:
    with suppress(IndexError):
        return _idle[setup].pop()
    new = launcher(setup.method, setup.lab_folder, setup.limits, setup.libraries)
    try:
        if setup.method != "none":
            isolation.prove(new, map(Path, setup.protected))
            new.reset()
    except BaseException:
        new.close()
        raise
    return new


def close_launchers() -> None:
    """Closes the idle launchers."""
    for launchers in list(_idle.values()):
        with suppress(IndexError):
            while True:
                launchers.pop().close()
