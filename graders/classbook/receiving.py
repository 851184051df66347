"""Takes a download's submissions into the output folder, so that nothing later needs the download."""

from collections import Counter

from msgspec.structs import replace

from graders.classbook.ledger import Folder, HandIn, Ledger
from graders.errors import UserError
from graders.intake.documents import MOST_DOCUMENT_BYTES, MOST_DOCUMENTS, TEXTS, documents_in
from graders.intake.files import assemble
from graders.intake.folders import Entry
from graders.intake.listing import File
from graders.intake.members import members_in
from graders.intake.platforms import Origin
from graders.storage import digest, write_whole
from graders.text.decoding import decoded
from graders.text.untrusted import plain
from graders.text.values import bare, key, quoted
from reports.model import Flag

_MOST_LISTED = 100
_LARGEST_TEXT = 2**20


def keep_known_ids(entries: list[Entry], ledger: Ledger) -> None:
    """A student whose name has changed on the platform is still the same student."""
    known: dict[tuple[str, str], set[str]] = {}
    for hand_in in ledger.hand_ins:
        known.setdefault((hand_in.origin.platform, hand_in.origin.key), set()).add(hand_in.id)
    counts = Counter(entry.origin.key for entry in entries)
    for entry in entries:
        origin = entry.origin
        ids = known.get((origin.platform, origin.key), set())
        if origin.platform in ("canvas", "moodle") and origin.key and counts[origin.key] == len(ids) == 1:
            entry.id = min(ids)


def named(text: str, entries: list[Entry]) -> Entry:
    found = [entry for entry in entries if entry.id == text]
    found = found or [entry for entry in entries if key(text) == key(entry.origin.key)]
    found = found or [entry for entry in entries if entry.origin.name and bare(text) == bare(entry.origin.name)]
    if len(found) != 1:
        fits = f"fits {', '.join(entry.id for entry in found)}" if found else "is not among these submissions"
        raise UserError(f"{quoted(text)} {fits}. Use an id from the class page.")
    return found[0]


def receive(folder: Folder, entry: Entry, round: int, picked: list[str]) -> HandIn:
    contents = entry.contents()
    # Without its id, so that the same code is graded once.
    work = folder.save_work(assemble(entry.lab, "", contents, picked))
    listing = [plain(file.path, 200) for file in contents.files[:_MOST_LISTED]]
    origin = _with_members(entry.origin, contents.files)
    return HandIn(entry.id, round, origin, work, _keep_documents(folder, contents.files), listing)


def _with_members(origin: Origin, files: list[File]) -> Origin:
    try:
        return replace(origin, declared=members_in(files))
    except UserError as error:
        evidence = f"Its list of members was not used. {error}"
        return replace(origin, flags=[*origin.flags, Flag("members-differ", evidence)])


def _keep_documents(folder: Folder, files: list[File]) -> dict[str, str]:
    documents, room = {}, MOST_DOCUMENT_BYTES
    for file in documents_in(files)[:MOST_DOCUMENTS]:
        is_text = file.suffix in TEXTS
        if (content := file.content(_LARGEST_TEXT if is_text else room)) is None:
            continue
        room -= len(content)
        name = digest(content) + (".txt" if is_text else file.suffix)
        if not folder.document(name).exists():
            write_whole(folder.document(name), f"\ufeff{decoded(content) or ''}" if is_text else content)
        documents[plain(file.path, 200)] = name
    return documents
