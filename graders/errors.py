"""The error that a command prints as one message, with no traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """Something that the person running Bellmark can put right."""


def unknown(kind: str, name: str, known: Iterable[str]) -> UserError:
    names = list(known)
    close = get_close_matches(name.lower(), names, n=1)
    hint = f" Did you mean '{close[0]}'?" if close else ""
    return UserError(f"There is no {kind} '{name}'.{hint} The choices are: {', '.join(names)}.")
