"""A command claims its destination before it starts work. It may replace its own kind of output, and nothing else."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from graders.destinations import kinds
from graders.destinations.kinds import Kind, kind_of
from graders.errors import UserError
from graders.storage import digest, make_folder, private_mode, write_whole

_OTHER_NAME = "Nothing was changed: choose another name."
_SETTINGS = (".seed", "course.yaml")  # staff may put these into a class's folder before the first `grade`
_NOT_TEXT = (".docx", ".ods", ".pdf", ".py", ".xlsx", ".zip")
_EXPORTS = {"csv": kinds.GRADES, "junit": kinds.JUNIT, "moodle-feedback": kinds.FEEDBACK_ZIP}


def claim_file(file: Path, kind: Kind) -> None:
    """Raises unless a file of this kind may be written here."""
    if os.path.isdir(file):
        raise UserError(f"{file} is a folder. Name the file to write.")
    if os.path.islink(file) or (os.path.exists(file) and not os.path.isfile(file)):
        raise UserError(f"{file} is a link or a device, and would be replaced. Name a plain file.")
    suffix = file.suffix.lower()
    if kind.suffix and suffix != kind.suffix:
        raise UserError(f"The file's name must end in {kind.suffix}, and {file} does not.")
    require_free_place(file, may_be_published=kind is kinds.KIT)
    if file.exists() and file.stat().st_size and not kind.fits(file):
        found = kind_of(file)
        what = f"is {found.name}, not {kind.name}" if found else f"exists, and is not {kind.name}"
        raise UserError(f"{file} {what}. {_OTHER_NAME}")
    is_zip = kind.suffix == ".zip" or kind is kinds.FEEDBACK_ZIP
    if suffix in _NOT_TEXT and not (is_zip and suffix == ".zip"):
        raise UserError(f"{file} would not be a real {suffix} file. {_OTHER_NAME}")


def claim_export(file: Path, format: str, class_folder: Path) -> None:
    # A filled gradebook looks just like a downloaded one, so it is known by the receipt that `write_upload` leaves.
    upload = Kind("an unchanged export of this class", lambda old: _receipt(class_folder, old.read_bytes()).exists())
    claim_file(file, _EXPORTS.get(format, upload))


def write_upload(file: Path, content: bytes, class_folder: Path) -> None:
    """Writes a filled gradebook, which a later export of this class may replace."""
    write_whole(_receipt(class_folder, content), "")
    write_whole(file, content)


def _receipt(class_folder: Path, content: bytes) -> Path:
    return class_folder / "store" / "exports" / digest(content)


def claim_folder(folder: Path, kind: Kind, *, submissions: Path | None = None) -> None:
    """Raises unless the folder is of this kind, or can become so without loss. Then it exists, private if need be."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise UserError(f"{folder} is a file, and a folder is needed. {_OTHER_NAME}")
    require_free_place(folder, may_be_published=kind is kinds.SITE)
    if submissions:
        _require_apart(folder, kind, submissions)
    found = kind_of(folder)
    if found and found is not kind:
        raise UserError(f"{folder} is {found.name}, not {kind.name}. {_OTHER_NAME}")
    taken = [name for name in kind.entries if _holds_something(folder / name)]
    if taken and not kind.fits(folder):
        raise UserError(f"{folder} has {taken[0]}, which is not Bellmark's and would be replaced. {_OTHER_NAME}")
    if kind is kinds.SITE and folder.is_dir():
        _require_nothing_private(folder)
    make_folder(folder, private=kind.is_private)
    if kind.is_private:
        _make_private(folder, kind)


def require_free_place(path: Path, *, may_be_published: bool = False) -> None:
    """Raises if the path lies in a site, or among the files that some command keeps in its folder."""
    inner = path.resolve()
    for folder in inner.parents:
        if os.path.isfile(folder):
            raise UserError(f"{path} cannot be written, since {folder} is a file. {_OTHER_NAME}")
        kind = kind_of(folder) if os.path.isdir(folder) else None
        if kind is kinds.SITE and not may_be_published:
            raise UserError(f"{path} is inside the published site {folder}, so anyone could read it. {_OTHER_NAME}")
        if kind and inner.name.lower() in (*kind.entries, *_SETTINGS):
            raise UserError(f"{path} is among Bellmark's own files in {folder}, which is {kind.name}. {_OTHER_NAME}")
        inner = folder


def _require_apart(folder: Path, kind: Kind, submissions: Path) -> None:
    if kinds.is_own_output(submissions) and not any(submissions.glob("*.zip")):
        raise UserError(f"{submissions} is Bellmark's own output. Name the students' download.")
    if folder.resolve() == submissions.resolve():
        raise UserError(f"{folder} holds the submissions, and the output needs a folder of its own. {_OTHER_NAME}")
    # The output folder is passed over among the submissions, so a student's would vanish from the class.
    is_among_them = folder.is_dir() and folder.resolve().is_relative_to(submissions.resolve())
    if is_among_them and not kind.fits(folder) and _other_entries(folder, kind):
        raise UserError(f"{folder} is among the submissions, and is not empty. {_OTHER_NAME}")


def _require_nothing_private(site: Path) -> None:
    for path in site.iterdir():
        found = kind_of(path) if path.suffix != ".html" else None
        if found and found.is_private:
            raise UserError(f"{path} is {found.name}, and anyone could read it there. Move it out of {site}.")


def _make_private(folder: Path, kind: Kind) -> None:
    """Closes what is already there. A folder that also has other things, such as /tmp, is not ours to close."""
    paths = [folder / name for name in (*kind.entries, ".seed")]
    is_for_everyone = folder.stat().st_mode & stat.S_ISVTX
    if not is_for_everyone and not _other_entries(folder, kind):
        paths.append(folder)
    to_remove = 0o777 & ~private_mode(folder)
    for path in paths:
        with suppress(FileNotFoundError, PermissionError):  # only its owner can; what we write is private anyway
            path.chmod(path.stat().st_mode & ~to_remove)


def _holds_something(path: Path) -> bool:
    return any(path.iterdir()) if path.is_dir() else os.path.lexists(path)


def _other_entries(folder: Path, kind: Kind) -> list[str]:
    return [name for name in os.listdir(folder) if name not in (*kind.entries, *_SETTINGS) and name[0] != "."]
