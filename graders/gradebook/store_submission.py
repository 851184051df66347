"""Takes a download's submissions into the output folder, so that nothing later needs the download."""

import re
import zipfile
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from graders.errors import UserError, unknown
from graders.gradebook import names
from graders.gradebook.ledger import Folder, HandIn, Ledger
from graders.intake.documents import MOST_DOCUMENT_BYTES, MOST_DOCUMENTS, TEXTS, documents_in
from graders.intake.files import assemble
from graders.intake.folders import Entry
from graders.intake.listing import File
from graders.intake.members import members_in
from graders.intake.notebooks.reading import is_notebook, notebook_text
from graders.intake.platforms import Origin
from graders.storage import digest, write_whole
from graders.text.decoding import decoded
from graders.text.untrusted import plain
from graders.text.values import key, quoted
from reports.model import Flag

_MOST_LISTED = 100
_LARGEST_TEXT = 2**20


@dataclass
class Delivery:
    """A download, and what the staff say about it."""

    path: Path
    entries: list[Entry]
    round: int | None = None
    only: list[str] = field(default_factory=list)
    use: list[str] = field(default_factory=list)
    drop: list[str] = field(default_factory=list)
    take_older: bool = False


@dataclass
class Receipt:
    taken: list[HandIn] = field(default_factory=list)  # the hand-ins that now stand for the download's entries
    older: list[str] = field(default_factory=list)  # the ids of entries that are older than what the class has


def take_in(folder: Folder, ledger: Ledger, delivery: Delivery, count: str) -> Receipt:
    """Adds a download to the ledger. `count` is the course's rule for rounds."""
    source = str(delivery.path.resolve())
    is_round_stated = bool(delivery.round) or source in ledger.sources
    round = delivery.round or ledger.sources.get(source) or 1
    last_round = max((one.round for one in ledger.hand_ins), default=1)
    if not is_round_stated and last_round > 1:
        raise UserError(f"{folder.path} has {last_round} rounds. Say which one {delivery.path} is, with --round.")
    ledger.sources[source] = round
    entries = delivery.entries
    _keep_known_ids(entries, ledger)
    current = {(one.id, one.round): one for one in ledger.hand_ins}
    for id in delivery.drop:
        if (id, round) not in {*current, *ledger.dropped} and all(entry.id != id for entry in entries):
            raise UserError(f"There is no hand-in '{id}' in round {round} to drop. Use an id from the class page.")
        ledger.dropped.append((id, round))
        if (id, round) in current:
            ledger.replaced.append(current.pop((id, round)))
    if delivery.only:
        entries = [_named(text, entries) for text in dict.fromkeys(delivery.only)]
        ledger.dropped = [pair for pair in ledger.dropped if all(pair != (entry.id, round) for entry in entries)]
    picked = ledger.picked.setdefault(round, {})
    if delivery.use:
        picked[entries[0].id] = _files_to_use(entries, delivery)

    receipt = Receipt()
    dropped = set(ledger.dropped)
    downloaded = _date_of(delivery.path)
    replaced: dict[tuple[str, int], list[HandIn]] = {}
    for one in ledger.replaced:
        replaced.setdefault((one.id, one.round), []).append(one)
    for entry in (entry for entry in entries if (entry.id, round) not in dropped):
        new = _receive(folder, entry, round, picked.get(entry.id, []))
        new.downloaded = downloaded
        old = current.get((entry.id, round))
        earlier = [] if delivery.use else replaced.get((entry.id, round), [])
        if old and not delivery.take_older and _is_older(folder, new, old, earlier):
            receipt.older.append(entry.id)
            receipt.taken.append(old)
            continue
        if old:
            _carry_over(folder, new, old)
        if old and (old.content, old.origin.declared) != (new.content, new.origin.declared):
            # If this is a resubmission, replacing the first hand-in could lose the better grade.
            if count == "best" and not is_round_stated and old.content != new.content:
                raise UserError(
                    f"{delivery.path} has other work by {entry.id}, and the best round counts. "
                    "Add --round 2 for a resubmission, or --round 1 to replace the first."
                )
            ledger.replaced.append(old)
        current[entry.id, round] = new
        receipt.taken.append(new)
    if not current:
        raise UserError("That would leave no submission. Nothing was changed.")
    ledger.hand_ins = list(current.values())
    return receipt


def _date_of(download: Path) -> datetime | None:
    if not download.is_file() or not zipfile.is_zipfile(download):
        return None
    try:
        with zipfile.ZipFile(download) as archive:
            return datetime(*max(member.date_time for member in archive.infolist()))
    except (zipfile.BadZipFile, ValueError):
        return None


def _is_older(folder: Folder, new: HandIn, old: HandIn, replaced: list[HandIn]) -> bool:
    """Whether `new` is older than `old`: by the platform's order, or else because it was replaced before."""
    if new.origin.upload and old.origin.upload and new.origin.upload != old.origin.upload:
        return new.origin.upload < old.origin.upload
    if new.origin.submitted and old.origin.submitted:
        return new.origin.submitted.timestamp() < old.origin.submitted.timestamp()
    if _is_same_upload(folder, new, old):
        return False
    if old.origin.late and new.origin.late is False and not old.origin.upload:
        return True
    if new.origin.platform == "moodle" and new.downloaded and old.downloaded and new.downloaded < old.downloaded:
        return True
    return any(_is_same_upload(folder, new, one) for one in replaced)


def _is_same_upload(folder: Folder, first: HandIn, second: HandIn) -> bool:
    return first.origin.declared == second.origin.declared and _has_same_files(folder, first, second)


def _has_same_files(folder: Folder, first: HandIn, second: HandIn) -> bool:
    if _documents(first, second) != _documents(second, first):
        return False
    if first.work == second.work:
        return True
    # The digest also covers Bellmark's notes on the files, which a new version may word differently.
    with suppress(OSError, UserError):
        one = folder.work(first)
        other = folder.work(second)
        return (one.sources, one.data) == (other.sources, other.data)
    return False


def _documents(hand_in: HandIn, other: HandIn) -> list[str]:
    """Without notebooks that the other has too, and did not keep: Bellmark 0.1.0 kept none above 1 MB."""
    not_kept = {path for path in other.listing if is_notebook(path)} - other.documents.keys()
    return sorted(name for path, name in hand_in.documents.items() if path not in not_kept)


def _carry_over(folder: Folder, new: HandIn, old: HandIn) -> None:
    """Gives `new` what it needs from the hand-in that it replaces: its digest, its date and who is new."""
    if _has_same_files(folder, new, old):
        new.same_as = old.content if old.content != new.content else ""
        new.downloaded = max(filter(None, (new.downloaded, old.downloaded)), default=None)
    known = {key(member.id) for member in old.origin.declared} - set(old.added)
    new.added = [key(member.id) for member in new.origin.declared if key(member.id) not in known]


def _files_to_use(entries: list[Entry], delivery: Delivery) -> list[str]:
    if len(delivery.only) != 1:
        raise UserError("--use needs one --only ID, to say whose file it is.")
    paths = [file.path for file in entries[0].contents().files if re.search(r"\.i?py", file.name.lower())]
    for path in delivery.use:
        if path not in paths:
            raise unknown(f"file of {entries[0].id} called", path, map(ascii, paths[:30]))
    return delivery.use


def _keep_known_ids(entries: list[Entry], ledger: Ledger) -> None:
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


def _named(text: str, entries: list[Entry]) -> Entry:
    found = [entry for entry in entries if entry.id == text]
    found = found or [entry for entry in entries if key(text) == key(entry.origin.key)]
    found = found or [entry for entry in entries if names.spelling(text) in names.spellings(entry.origin.name)]
    if len(found) != 1:
        fits = f"fits {', '.join(entry.id for entry in found)}" if found else "is not among these submissions"
        raise UserError(f"{quoted(text)} {fits}. Use an id from the class page.")
    return found[0]


def _receive(folder: Folder, entry: Entry, round: int, picked: list[str]) -> HandIn:
    contents = entry.contents()
    # Without its id, so that the same code is graded once.
    work = folder.save_work(assemble(entry.lab, "", contents, picked))
    listing = [plain(file.path, 200) for file in contents.files[:_MOST_LISTED]]
    origin = _with_members(entry.origin, contents.files)
    return HandIn(
        id=entry.id,
        round=round,
        origin=origin,
        work=work,
        documents=_keep_documents(folder, contents.files),
        listing=listing,
    )


def _with_members(origin: Origin, files: list[File]) -> Origin:
    try:
        return replace(origin, declared=members_in(files))
    except UserError as error:
        evidence = f"Its list of members was not used. {error}"
        return replace(origin, flags=[*origin.flags, Flag("members-differ", evidence)])


def _keep_documents(folder: Folder, files: list[File]) -> dict[str, str]:
    documents = {}
    room = MOST_DOCUMENT_BYTES
    for file in documents_in(files)[:MOST_DOCUMENTS]:
        is_text = file.suffix in TEXTS
        is_small = is_text and not is_notebook(file.name)
        if (content := file.content(_LARGEST_TEXT if is_small else room)) is None:
            continue
        room -= len(content)
        name = digest(content) + (".txt" if is_text else file.suffix)
        if not folder.document(name).exists():
            as_text = decoded if is_small else notebook_text
            write_whole(folder.document(name), f"\ufeff{as_text(content) or ''}" if is_text else content)
        documents[plain(file.path, 200)] = name
    return documents
