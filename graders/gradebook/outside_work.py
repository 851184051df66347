"""Code from outside a class that `similar` compares it with: the reference, the samples and earlier years' work."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from graders.config.lab import Lab
from graders.errors import UserError
from graders.gradebook.ledger import Folder
from graders.intake.folders import find_submissions, read_submission
from reports.model import SubmissionResult


@dataclass
class Work:
    label: str
    sources: dict[str, str]
    result: SubmissionResult | None = None  # if it is the class's own


def labs_own(lab: Lab) -> Iterator[Work]:
    if (reference := lab.material("reference")).is_dir():
        yield Work("the reference", read_submission(lab, reference, "").sources)
    if any((examples := lab.material("examples")).glob("**/*.py")):
        for entry in find_submissions(lab, examples):
            yield Work(f"the sample {entry.id}", entry.read().sources)


def earlier_work(lab: Lab, path: Path) -> list[Work]:
    """`path` is a graded class, or whatever `grade` takes."""
    folder = Folder(path)
    if folder.has_ledger:
        ledger = folder.ledger()
        distinct = {one.work: one for one in (*ledger.replaced, *ledger.hand_ins)}
        found = [(one.id, folder.work(one).sources) for one in distinct.values()]
    else:
        found = [(entry.id, entry.read().sources) for entry in find_submissions(lab, path)]
    works = [Work(f"{id} of {path}", sources) for id, sources in found if sources]
    if not works:
        raise UserError(f"{path} has no code to compare with.")
    return works
