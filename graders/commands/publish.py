"""`bellmark publish`."""

import re
import secrets
from pathlib import Path

from graders.classbook.grades import Classbook
from graders.classbook.ledger import Folder
from graders.classbook.site import Addresses, final_page
from graders.commands.status import print_status
from graders.destinations import kinds
from graders.destinations.claims import claim_folder
from graders.errors import UserError
from graders.intake.roster import Person
from graders.interactive.terminal import console
from graders.storage import DRAFTS, load, store, write_whole
from reports.pages import summary_page
from reports.spreadsheets import Cell, csv_text

_MARKER = ".bellmark-site"
_OURS = re.compile(rf"[0-9a-f]{{32}}\.html|{re.escape(DRAFTS)}.*")


def publish(out: Path, site: Path, url: str) -> None:
    folder = Folder(out)
    folder.ledger()
    if out.resolve().is_relative_to(site.resolve()):
        raise UserError(f"{site} holds {out}, which is for staff only. Choose another --out.")
    with folder.locked("site"):
        book, file = Classbook(folder), out / "addresses.json"
        addresses = load(file, Addresses) if file.exists() else Addresses(secrets.token_hex(8))
        _require_ours(site, addresses)
        claim_folder(site, kinds.SITE)
        taken: set[str] = set()
        pages = [
            (record, person, addresses.page_of(person, record.party, taken))
            for record in book.records
            for person in record.party.members or [Person(record.party.id, record.party.name)]
        ]
        store(file, addresses, precious=True)
        store(site / _MARKER, addresses.site)
        # First, because a server lists the files of a folder that has no index.
        write_whole(site / "index.html", summary_page(book.results()), private=False)
        rows: list[list[Cell]] = [["id", "name", "email", "address", "complete"]]
        for record, person, page in pages:
            write_whole(site / page, final_page(book, record, person, summary="index.html"), private=False)
            address = f"{url.rstrip('/')}/{page}" if url else page
            rows.append([person.id, person.name, person.email, address, "no" if record.grade.waiting else "yes"])
        for stale in [old for old in site.iterdir() if _OURS.fullmatch(old.name) and old.name not in taken]:
            stale.unlink()
        write_whole(out / "addresses.csv", csv_text(rows))
    print_status(book)
    if waiting := sum(bool(record.result and record.grade.waiting) for record, _, _ in pages):
        console.print(
            f"{waiting} of the pages say that the grade is not complete. Publish again once it is.", soft_wrap=True
        )
    console.print(
        f"{site} has {len(pages)} pages. Keep their addresses private: {out / 'addresses.csv'}", soft_wrap=True
    )


def _require_ours(site: Path, addresses: Addresses) -> None:
    if (site / _MARKER).exists():
        if load(site / _MARKER, str) != addresses.site:
            raise UserError(f"{site} is the site of another class. Choose another --out.")
    elif site.is_dir() and any(not file.name.startswith(".") for file in site.iterdir()):
        raise UserError(f"{site} is not empty, and all of it would be public. Choose a new folder.")
