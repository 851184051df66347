"""Settles the flags that change which work is graded: which file it is, and which of two hand-ins."""

import re
import subprocess
import sys
from pathlib import Path

from graders.config.lab import PACKAGE
from graders.errors import UserError
from graders.gradebook.grades import Attempt
from graders.gradebook.ledger import Folder, HandIn, Ledger
from graders.gradebook.upgrading import bind_old_entries
from graders.intake.folders import Entry, find_download
from graders.sandbox.host.isolation import DESCRIPTIONS
from graders.text.untrusted import plain


def files_to_choose_from(hand_in: HandIn) -> list[str]:
    return [path for path in hand_in.listing if re.search(r"\.i?py", path.lower())]


def grade_other_file(folder: Folder, attempt: Attempt, path: str) -> None:
    """Runs `grade --only ID --use FILE`. That needs the download, since only the graded code is stored."""
    hand_in = attempt.hand_in
    if path not in files_to_choose_from(hand_in):
        raise UserError("The hand-in has no such file.")
    if attempt.graded.isolation == DESCRIPTIONS["none"]:
        raise UserError("This class was graded without a sandbox, so use `grade --trusted --only ID --use FILE`.")
    ledger = folder.ledger()
    options = [f"--out={folder.path}", f"--round={hand_in.round}", f"--only={hand_in.id}", f"--use={path}"]
    if attempt.graded.typed_seed is not None:
        options.append(f"--seed={attempt.graded.typed_seed}")
    download = _download_of(folder, ledger, hand_in)
    command = [sys.executable, str(PACKAGE / "run.py"), "grade", *options, "--", ledger.address, str(download)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise UserError(f"It could not be graded. {done.stderr.strip().removeprefix('Error: ')[-1000:]}")


def _download_of(folder: Folder, ledger: Ledger, hand_in: HandIn) -> Path:
    lab = ledger.graded_lab()
    people = [person for roster in ledger.rosters for person in roster.people]
    sources = [Path(source) for source, round in ledger.sources.items() if round == hand_in.round]
    for source in filter(Path.exists, reversed(sources)):
        entries = find_download(lab, source, skip=folder.path.resolve(), roster=people).entries
        if any(_is_upload_of(entry, hand_in) for entry in entries):
            return source
    raise UserError(
        "The download with this hand-in has moved or changed. Use `grade --only ID --use FILE` with its new path."
    )


def _is_upload_of(entry: Entry, hand_in: HandIn) -> bool:
    found = entry.origin
    known = hand_in.origin
    if (found.key, found.upload, found.submitted) != (known.key, known.upload, known.submitted):
        return False
    return {plain(file.path, 200) for file in entry.contents().files} >= set(hand_in.listing)


def set_aside(folder: Folder, hand_ins: list[HandIn]) -> None:
    """As `grade --drop ID` does, in each round that the party has."""
    dropped = [(hand_in.id, hand_in.round) for hand_in in hand_ins]
    with folder.locked("grading"):
        bind_old_entries(folder)
        ledger = folder.ledger()
        kept = [one for one in ledger.hand_ins if (one.id, one.round) not in dropped]
        if not kept:
            raise UserError("That would leave no submission. Nothing was changed.")
        ledger.replaced += [one for one in ledger.hand_ins if (one.id, one.round) in dropped]
        ledger.dropped += dropped
        ledger.hand_ins = kept
        folder.save_ledger(ledger)
