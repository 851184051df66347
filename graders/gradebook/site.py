"""What a student may see, and the private address at which they see it."""

import csv
import secrets
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from graders.gradebook.grades import Classbook, Record
from graders.gradebook.groups import TWO_HAND_INS, UNCONFIRMED
from graders.gradebook.ledger import OLD_ROSTER, Folder
from graders.intake.roster import Person
from graders.storage import digest, load, store
from graders.text.values import key
from reports.pages import feedback_page, render

LIST = "addresses.csv"
_FILE = "addresses.json"
_NEW_ADDRESSES = (
    f"Restore it from a backup. Or delete it and {LIST}, and publish into a new folder: "
    "every student then gets a new address."
)


class Addresses(Struct):
    site: str  # tells this class's site from another's
    pages: dict[str, str] = {}  # by the id that its owner had at first
    owners: dict[str, Person] = {}  # by page
    unowned: set[str] = set()  # pages of hand-ins whose student is not known yet
    url: str = ""
    published: str = ""  # the digest of what the pages say


@dataclass
class Reader:
    person: Person
    record: Record


def read_addresses(folder: Folder) -> Addresses:
    file = folder.path / _FILE
    if not file.exists() and not (folder.path / LIST).exists():
        return Addresses(secrets.token_hex(8))
    addresses = load(file, Addresses, _NEW_ADDRESSES)
    if not addresses.published:
        _upgrade(addresses, folder)
    return addresses


def save_addresses(folder: Folder, addresses: Addresses) -> None:
    store(folder.path / _FILE, addresses, precious=True)


def _upgrade(addresses: Addresses, folder: Folder) -> None:
    """Bellmark 0.1.0 kept the owners' names and the site's URL only in the list for mail merge."""
    file = folder.path / LIST
    lines = file.read_text(encoding="utf-8-sig", errors="replace").splitlines() if file.exists() else []
    rows = {(row.get("address") or "").rpartition("/")[2]: row for row in csv.DictReader(lines)}
    ledger = folder.ledger()
    people = {person.id for roster in ledger.rosters if roster.file == OLD_ROSTER for person in roster.people}
    nameless = {one.id for one in ledger.hand_ins if not one.origin.members and not one.origin.declared} - people
    for id, page in addresses.pages.items():
        row = rows.get(page, {})
        addresses.url = addresses.url or row.get("address", "").rpartition("/")[0]
        if id in nameless:
            addresses.unowned.add(page)
        else:
            emails = [key(row["email"])] if row.get("email") else []
            addresses.owners[page] = Person(id, row.get("name") or "", ids=[key(id)], others=emails)


def readers(book: Classbook) -> list[Reader]:
    """Everyone who gets a page, once. A hand-in whose student is not known gets a page of its own."""
    found = []
    for record in book.records:
        party = record.party
        if not party.members and not party.doubts:
            found.append(Reader(Person(party.id, party.name), record))
        found += [Reader(member, record) for member in party.members if book.record_of(member) is record]
    return found


def pages_of(addresses: Addresses, book: Classbook, everyone: list[Reader]) -> list[str]:
    """Each reader's page. A new reader gets a new one, and none ever passes to another person."""
    owned: dict[str, str] = {}
    for address, owner in addresses.owners.items():
        if person := _current_person(owner, book):
            owned.setdefault(person.id, address)
    pages: dict[str, None] = {}
    for reader in everyone:
        is_known = bool(reader.record.party.members)
        page = owned.get(reader.person.id) if is_known else None
        page = page or _page_of_hand_in(addresses, reader)
        if page is None or page in pages:
            page = f"{secrets.token_hex(16)}.html"
            id = reader.person.id
            addresses.pages[f"{id}/{page}" if id in addresses.pages else id] = page
        addresses.unowned.discard(page)
        if is_known:
            addresses.owners[page] = replace(reader.person, group="", has_submitted=None)
        else:
            addresses.unowned.add(page)
        pages[page] = None
    return list(pages)


def _current_person(owner: Person, book: Classbook) -> Person | None:
    same_id = book.everyone.people.get(owner.id)
    is_from_old_list = not (owner.canvas or owner.moodle) and owner.ids == [key(owner.id)]
    if is_from_old_list and same_id and owner.name and owner.name == same_id.name:
        return same_id
    return book.everyone.same_as(owner).person


def _page_of_hand_in(addresses: Addresses, reader: Reader) -> str | None:
    """A page that was published before a roster told whose hand-in it is goes to the one who uploaded it."""
    party = reader.record.party
    for claim in party.claims:
        page = addresses.pages.get(claim.hand_in.id)
        if page in addresses.unowned and (not party.members or claim.uploaders == [reader.person]):
            return page
    return None


def is_held_back(record: Record) -> bool:
    """Whether it is in doubt which work is this student's."""
    party = record.party
    if record.grade.set_by_staff and not record.grade.waiting:
        return False
    return party.has_flag(TWO_HAND_INS) or (party.has_flag(UNCONFIRMED) and not party.claims)


def final_page(book: Classbook, record: Record, person: Person, *, summary: str = "") -> str:
    """Made from the automatic result and the grade alone, so it cannot name a flag or another student."""
    title = book.ledger.title
    who = person.name or person.id
    grade = replace(record.grade, comment=record.comment_for(person))
    if is_held_back(record):
        return render("held.html", title=title, who=who)
    if record.counted is None:
        return render("absent.html", title=title, who=who, grade=grade)
    result = replace(record.counted.graded.result, id=who, flags=[], flag_evidence=[], grade=grade)
    return feedback_page(title, result, book.folder.figures(record.counted.hand_in.result), summary=summary)


def site_digest(book: Classbook) -> str:
    """Changes whenever a published page would."""
    said = []
    for reader in readers(book):
        record = reader.record
        result = record.counted.graded.result if record.counted else None
        said.append([reader.person.id, reader.person.name, record.grade, record.comment_for(reader.person), result])
    return digest([book.ledger.title, said])


def site_notice(book: Classbook) -> str:
    """Empty unless there is a site, and it is out of date."""
    file = book.folder.path / _FILE
    if not file.exists():
        return ""
    published = load(file, Addresses, _NEW_ADDRESSES).published
    if published == site_digest(book):
        return ""
    return f"The published site {'is' if published else 'may be'} out of date. Run `publish` again."
