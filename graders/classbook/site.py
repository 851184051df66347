"""What a student may see, and the private address at which they see it."""

import secrets

from msgspec import Struct
from msgspec.structs import replace

from graders.classbook.grades import Classbook, Record
from graders.classbook.groups import Party
from graders.intake.roster import Person
from reports.pages import feedback_page, render


class Addresses(Struct):
    site: str  # tells this class's site from another's
    pages: dict[str, str] = {}  # by a student's or a hand-in's id

    def page_of(self, person: Person, party: Party, taken: set[str]) -> str:
        """The same as before, also once a roster has put a name to a hand-in. No address passes to another person."""
        id = f"{person.id}/{party.id}" if self.pages.get(person.id) in taken else person.id
        if id not in self.pages:
            earlier = [one.id for one in party.hand_ins if one.id in self.pages and len(party.members) == 1]
            self.pages[id] = self.pages.pop(earlier[0]) if earlier else f"{secrets.token_hex(16)}.html"
        taken.add(self.pages[id])
        return self.pages[id]


def final_page(book: Classbook, record: Record, person: Person, *, summary: str = "") -> str:
    """Made from the automatic result and the grade alone, so it cannot name a flag or another student."""
    title, who = book.ledger.title, person.name or person.id
    if record.counted is None:
        return render("absent.html", title=title, who=who, grade=record.grade)
    result = replace(record.counted.graded.result, id=who, flags=[], flag_evidence=[], grade=record.grade)
    return feedback_page(title, result, book.folder.figures(record.counted.hand_in.result), summary=summary)
