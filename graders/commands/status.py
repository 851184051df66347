"""Tells staff what a class still needs."""

from collections import Counter
from collections.abc import Sequence

from graders.classbook.grades import Classbook
from graders.interactive.terminal import console


def print_list(heading: str, lines: Sequence[str], most: int | None = 20) -> None:
    if lines:
        shown = lines[:most]
        rest = [f"… and {len(lines) - len(shown)} more"] * (len(shown) < len(lines))
        console.print("\n  ".join([f"{heading} ({len(lines)}):", *shown, *rest]), soft_wrap=True)


def print_status(book: Classbook) -> None:
    results = [record.result for record in book.records if record.result]
    absent = [record.party for record in book.records if not record.result]
    print_list("Handed in nothing", [f"{party.id}  {party.name}".strip() for party in absent])
    if flags := Counter(flag for result in results for flag in result.flags):
        console.print(f"Flags: {_counted(flags)}.", soft_wrap=True)
    if waiting := Counter(what for record in book.records if record.result for what in record.grade.waiting):
        console.print(f"Final grades still need: {_counted(waiting)}.", soft_wrap=True)


def _counted(counts: Counter[str]) -> str:
    return ", ".join(f"{what} ({count})" for what, count in counts.items())
