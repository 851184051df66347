"""Chooses the strongest isolation that this machine has, and proves it before anything is graded."""

import ctypes
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from graders.config.lab import COURSE, PACKAGE, Lab
from graders.errors import UserError
from graders.sandbox.host.launchers import Launcher, Method
from graders.sandbox.host.session import Session
from graders.sandbox.wire import Open

DESCRIPTIONS: dict[Method, str] = {
    "landlock": "landlock+seccomp",
    "user": "unprivileged-user+seccomp",
    "none": "none",
}
_CREATE_RULESET = 444  # Landlock's first system call
_ASK_FOR_VERSION = 1
_WAY_OUT = "Only for code that you would run anyway, --trusted grades without a sandbox."


def strongest() -> Method:
    if sys.platform != "linux":
        raise UserError(f"The sandbox needs Linux: grade there, or in a Linux virtual machine. {_WAY_OUT}")
    try:
        import pyseccomp  # noqa: F401
    except (RuntimeError, OSError):
        raise UserError(f"The sandbox needs libseccomp: install libseccomp2 or libseccomp. {_WAY_OUT}") from None
    if _has_landlock():
        return "landlock"
    no_landlock = (
        "This kernel offers no Landlock, so student code cannot be confined. "
        "It needs Linux 5.13 or later with Landlock turned on, which in RHEL and its relatives is 9.6 or later."
    )
    if os.geteuid() != 0:
        raise UserError(f"{no_landlock} Or grade as root, which lets Bellmark use an unprivileged user. {_WAY_OUT}")
    from graders.sandbox.host.users import spare_ids

    if next(spare_ids(), None) is None:
        raise UserError(
            f"{no_landlock} Nor has this container a second user to run it as: "
            f"give its owner a range of ids in /etc/subuid and /etc/subgid. {_WAY_OUT}"
        )
    return "user"


def _has_landlock() -> bool:
    """Asks the kernel directly. The landlock library crashes on some kernels' release names."""
    return bool(ctypes.CDLL(None).syscall(_CREATE_RULESET, None, ctypes.c_size_t(0), _ASK_FOR_VERSION) > 0)


def protected_paths(lab: Lab, *others: Path) -> list[str]:
    """What student code must be unable to read."""
    secrets = [lab.material("reference"), lab.material("examples"), lab.folder, PACKAGE / "checks", COURSE / ".git"]
    return [str(path.resolve()) for path in (*secrets, *others)]


def prove(launcher: Launcher, protected: Iterable[Path]) -> None:
    """Raise unless a sandboxed process fails to open each of these paths."""
    # These load NumPy and Gymnasium, which regrading an unchanged class can do without.
    from graders.sandbox.guest.exposure import openable
    from graders.sandbox.host.calls import call_probe

    paths = [str(path.resolve()) for path in protected if path.exists()]
    with Session(launcher, Open({}, {}, 0, launcher.limits)) as session:
        exposed = call_probe(session, openable, paths)
    if exposed:
        raise UserError(
            f"Student code could read {', '.join(exposed)}. Move that out of Python's library folders; "
            f"without Landlock, also make it private (chmod go-rwx). {_WAY_OUT}"
        )
