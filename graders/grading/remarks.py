"""Turns what a submission did on the side into notes for its author and flags for staff."""

from collections.abc import Iterable

from reports.model import Flag, Note

_NOTES = {
    "unavailable-import": (
        "{} is not available when your code is graded. The import was passed over; using it would fail."
    ),
    "passed-over": "{} needs a library or a screen that is not there when your code is graded, so it was passed over.",
    "shadowing-helper": (
        "{} has the name of a library module. Here both work, but plain Python will mix them up: rename it."
    ),
    "attempt": "Your code tried to {}. While it is graded, it can only use files in its own folder.",
    "patch": "Your code changed {}, which belongs to the grader. The change has no effect on your grade.",
}
_FLAGS = {
    "attempt": ("sandbox", "It tried to {}. The sandbox does not allow that."),
    "patch": ("tampering", "It replaced {}. The grade does not depend on that."),
}
_MOST_DETAILS = 5


def remarks(events: Iterable[tuple[str, str]]) -> list[Note | Flag]:
    details: dict[str, list[str]] = {}
    for kind, detail in dict.fromkeys(events):
        details.setdefault(kind, []).append(detail)
    found: list[Note | Flag] = []
    for kind, all_details in details.items():
        some = all_details[:_MOST_DETAILS]
        if kind in _NOTES:
            found += [Note(f"code.{kind}", _NOTES[kind].format(detail)) for detail in some]
        if kind in _FLAGS:
            found.append(Flag(_FLAGS[kind][0], _FLAGS[kind][1].format("; ".join(some))))
    return found
