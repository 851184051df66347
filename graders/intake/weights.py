"""Takes the files of trained weights that a lab asks for. Only the sandbox ever opens them."""

from pathlib import PurePosixPath

from graders.intake.listing import File
from graders.intake.neighbours import COPY_MARK
from graders.submission import Submission
from reports.model import Flag, Note

_LARGEST = 16 * 2**20
_PYTORCH = (".pt", ".pth")  # two names for one format


def candidates(name: str, files: list[File]) -> list[File]:
    """The files that could be these weights, the likeliest first. One that alone has their suffix could be."""
    wanted = PurePosixPath(name)
    suffix = wanted.suffix.lower()
    alike = [file for file in files if file.suffix == suffix]
    if not alike and suffix in _PYTORCH:
        alike = [file for file in files if file.suffix in _PYTORCH]
    named = [file for file in alike if wanted.name.lower() in (file.name.lower(), COPY_MARK.sub("", file.name).lower())]
    named.sort(key=lambda file: (file.path.count("/"), file.name != wanted.name, file.path))
    return named or (alike if len(alike) == 1 else [])


def take_weights(name: str, files: list[File], submission: Submission) -> None:
    found = candidates(name, files)
    if not found:
        submission.missing[name] = f"{name} is missing. Hand it in beside your code."
        return
    file = found[0]
    if (content := file.content(_LARGEST)) is None:
        too_large = f"has {file.size:,} bytes, and the limit for weights is {_LARGEST >> 20} MB"
        submission.missing[name] = f"{file.shown} {too_large if file.size > _LARGEST else 'cannot be read'}."
        return
    submission.data[name] = content
    if any(other.content(_LARGEST) != content for other in found[1:5]):
        message = f"Several files could be {name}: {', '.join(one.shown for one in found[:5])}. The first was graded."
        submission.notes.append(Note("files.several", message))
        submission.flags.append(Flag("ambiguous-file", message))
    elif file.name != PurePosixPath(name).name:
        submission.notes.append(Note("files.renamed", f"{file.shown} was graded as {name}."))
