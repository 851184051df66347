"""Tells staff what a class still needs."""

from collections import Counter
from collections.abc import Sequence

from graders.gradebook.grades import HELD, Classbook
from graders.gradebook.groups import UNCONFIRMED
from graders.gradebook.pages import notices
from graders.interactive.terminal import console


def print_list(heading: str, lines: Sequence[str], most: int | None = 20) -> None:
    if lines:
        shown = lines[:most]
        rest = [f"… and {len(lines) - len(shown)} more"] if len(shown) < len(lines) else []
        console.print("\n  ".join([f"{heading} ({len(lines)}):", *shown, *rest]), soft_wrap=True)


def print_status(book: Classbook) -> None:
    results = [record.result for record in book.records if record.result]
    absent = [record.party for record in book.records if not record.result and not record.party.flags]
    print_list("Handed in nothing", [f"{one.id}  {one.name}".strip() for party in absent for one in party.members])
    if flags := Counter(flag for result in results for flag in result.flags):
        console.print(f"Flags: {_counted(flags)}.", soft_wrap=True)
    if waiting := Counter(what for record in book.records if record.result for what in record.grade.waiting):
        console.print(f"Final grades still need: {_counted(waiting)}.", soft_wrap=True)
    print_list("Say who made it, with `mark DIR ID --members A,B` or `--members all`", _flagged(book, UNCONFIRMED))
    print_list("Enter these again, or use `mark DIR ID --earlier keep` or `--earlier discard`", _flagged(book, HELD))
    print_list("Entered for someone who is on no roster now", [f"{one.id}: {one.item}" for one in book.strays])
    for notice in notices(book):
        console.print(notice, soft_wrap=True)


def _flagged(book: Classbook, id: str) -> list[str]:
    parties = sorted((record.party for record in book.records), key=lambda party: not party.claims)
    return [f"{party.id}: {flag.evidence}" for party in parties for flag in party.flags if flag.id == id]


def _counted(counts: Counter[str]) -> str:
    return ", ".join(f"{what} ({count})" for what, count in counts.items())
