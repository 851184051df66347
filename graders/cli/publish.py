"""`bellmark publish`."""

import re
from pathlib import Path
from typing import Annotated

from typer import Option

from graders.cli.options import ClassFolder
from graders.cli.status import print_status
from graders.destinations import kinds
from graders.destinations.claims import claim_folder
from graders.errors import UserError
from graders.gradebook.grades import Classbook
from graders.gradebook.ledger import Folder
from graders.gradebook.pages import refresh
from graders.gradebook.site import (
    LIST,
    Addresses,
    final_page,
    is_held_back,
    pages_of,
    read_addresses,
    readers,
    save_addresses,
    site_digest,
)
from graders.interactive.terminal import console
from graders.storage import DRAFTS, load, store, write_whole
from reports.pages import summary_page
from reports.spreadsheets import Cell, csv_text

_MARKER = ".bellmark-site"
_OURS = re.compile(rf"[0-9a-f]{{32}}\.html|{re.escape(DRAFTS)}.*")


def publish(
    class_folder: ClassFolder,
    site: Annotated[Path, Option("--out", metavar="SITE", help="The folder for the web server.", show_default=False)],
    url: Annotated[
        str, Option(help="Where SITE will be, for the list of addresses. Is remembered.", show_default=False)
    ] = "",
) -> None:
    folder = Folder(class_folder)
    folder.ledger()
    if class_folder.resolve().is_relative_to(site.resolve()):
        raise UserError(f"{site} holds {class_folder}, which is for staff only. Choose another --out.")
    with folder.locked("site"):
        book = Classbook(folder)
        addresses = read_addresses(folder)
        _require_ours(site, addresses)
        claim_folder(site, kinds.SITE)
        everyone = readers(book)
        pages = pages_of(addresses, book, everyone)
        addresses.url = url.rstrip("/") or addresses.url
        addresses.published = "unfinished"
        save_addresses(folder, addresses)
        store(site / _MARKER, addresses.site)
        # First, because a server lists the files of a folder that has no index.
        write_whole(site / "index.html", summary_page(book.results()), private=False)
        rows: list[list[Cell]] = [["id", "name", "email", "address", "complete"]]
        for reader, page in zip(everyone, pages, strict=True):
            person = reader.person
            write_whole(site / page, final_page(book, reader.record, person, summary="index.html"), private=False)
            address = f"{addresses.url}/{page}" if addresses.url else page
            rows.append([person.id, person.name, person.email, address, "no" if reader.record.grade.waiting else "yes"])
        for stale in {old.name for old in site.iterdir() if _OURS.fullmatch(old.name)} - set(pages):
            (site / stale).unlink()
        write_whole(class_folder / LIST, csv_text(rows))
        addresses.published = site_digest(book)
        save_addresses(folder, addresses)
    print_status(refresh(folder))
    records = [reader.record for reader in everyone]
    if held := sum(map(is_held_back, records)):
        console.print(f"Held back until it is clear whose work is whose: {held} of the pages.", soft_wrap=True)
    if waiting := sum(bool(record.result and record.grade.waiting) for record in records if not is_held_back(record)):
        console.print(
            f"{waiting} of the pages say that the grade is not complete. Publish again once it is.", soft_wrap=True
        )
    console.print(f"{site} has {len(pages)} pages. Keep their addresses private: {class_folder / LIST}", soft_wrap=True)


def _require_ours(site: Path, addresses: Addresses) -> None:
    if (site / _MARKER).exists():
        if load(site / _MARKER, str, "Delete the site, and publish again. The addresses stay.") != addresses.site:
            raise UserError(f"{site} is the site of another class. Choose another --out.")
    elif site.is_dir() and any(not file.name.startswith(".") for file in site.iterdir()):
        raise UserError(f"{site} is not empty, and all of it would be public. Choose a new folder.")
