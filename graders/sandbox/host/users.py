"""Finds a user for student code to run as, where there is no Landlock. Linux only."""

import pwd
import socket
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from graders.errors import UserError

_PREFERRED = range(200_000, 260_000)
_IN_A_CONTAINER = range(59_999, 999, -1)  # a rootless one has 65,536 ids, and people's accounts start at the low end


def spare_ids() -> Iterator[int]:
    """The ids that exist here as both a user and a group, and belong to no account."""
    users = _mapped("uid_map")
    groups = _mapped("gid_map")
    accounts = {account.pw_uid for account in pwd.getpwall()}
    for number in (*_PREFERRED, *_IN_A_CONTAINER):
        exists = any(number in span for span in users) and any(number in span for span in groups)
        if exists and number not in accounts:
            yield number


def reserve_user() -> tuple[int, socket.socket]:
    """Picks a user id that no other sandbox has. It stays reserved while the returned socket is open."""
    reservation = socket.socket(socket.AF_UNIX)
    for number in spare_ids():
        with suppress(OSError):
            reservation.bind(f"\0bellmark-user-{number}")
            return number, reservation
    raise UserError("No user id is free for student code.")


def _mapped(name: str) -> list[range]:
    file = Path("/proc/self", name)
    if not file.exists():  # a kernel without user namespaces
        return [range(2**32)]
    rows = [list(map(int, line.split())) for line in file.read_text().splitlines()]
    return [range(first, first + count) for first, _, count in rows]
