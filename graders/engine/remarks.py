"""Turns what a submission did on the side into notes for its author and flags for staff."""

from collections.abc import Iterable

from reports.model import Flag, Note

_NOTES = {
    "passed-over": "{}. Nothing that is graded depends on this statement, so it was passed over, at no cost to you.",
    "trains-on-import": (
        "{} runs long, as training does. Nothing that is graded depends on it, so it was stopped, at no cost to you. "
        'Your own runs belong under `if __name__ == "__main__":`.'
    ),
    "needed-statement": "{}. Your graded code may depend on this statement, and had to do without the rest of it.",
    "prompt": "Your file calls {} when it is imported. Nobody types while it is graded, so it got an empty line.",
    "successor": "Your code got {}, which the grader does not have.",
    "outside-file": "Your code reads {}, which is not in your folder. The grader cannot: put it beside your code.",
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


def remarks(events: Iterable[tuple[str, str]], *, has_lost_points: bool) -> list[Note | Flag]:
    details: dict[str, list[str]] = {}
    for kind, detail in dict.fromkeys(events):
        details.setdefault(kind, []).append(detail)
    found: list[Note | Flag] = []
    for kind, all_details in details.items():
        some = all_details[:_MOST_DETAILS]
        if kind in _NOTES:
            found += [Note(f"code.{kind}", _NOTES[kind].format(detail)) for detail in some]
        if kind in _FLAGS:
            flag, wording = _FLAGS[kind]
            found.append(Flag(flag, wording.format("; ".join(some))))
        if kind == "needed-statement" and has_lost_points:
            found.append(Flag("not-loaded", f"Graded code may depend on a statement that failed. {'. '.join(some)}."))
    return found
