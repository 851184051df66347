"""Writes files so that an interruption leaves the old one or the new one, never half of either."""

import hashlib
import io
import os
import threading
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TypeVar

import msgspec

from graders.errors import UserError

T = TypeVar("T")

FORMAT = 1  # of everything that `store` writes
DRAFTS = ".draft-"


class _Header(msgspec.Struct):
    format: int


def write_whole(file: Path, content: str | bytes, *, precious: bool = False, private: bool = False) -> None:
    """A `precious` file cannot be made again, so it reaches the disk before it replaces the old one."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f"{DRAFTS}{os.getpid()}-{threading.get_ident()}")
    with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600 if private else 0o666)) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)
        if precious:
            stream.flush()
            os.fsync(stream.fileno())
    draft.replace(file)


def require_zip_name(out: Path) -> None:
    if out.suffix.lower() != ".zip":
        raise UserError(f"The file's name must end in .zip, and {out} does not.")


def zipped(files: Mapping[str, bytes], executable: Collection[str] = ()) -> bytes:
    """The same files always give the same bytes."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def store(file: Path, value: object, *, precious: bool = False) -> None:
    write_whole(file, msgspec.json.encode({"format": FORMAT, "content": value}), precious=precious)


def load(file: Path, kind: type[T]) -> T:
    text = file.read_bytes()
    try:
        require_format(file, msgspec.json.decode(text, type=_Header).format)
        return msgspec.json.decode(msgspec.json.decode(text, type=dict[str, msgspec.Raw])["content"], type=kind)
    except (msgspec.DecodeError, KeyError) as error:
        raise UserError(f"{file} is damaged ({error}). Restore it from a backup.") from None


def require_format(file: Path, found: float) -> None:
    if found != FORMAT:
        raise UserError(f"{file} has format {found:g}, and this Bellmark reads format {FORMAT}. Upgrade Bellmark.")


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(value)).hexdigest()[:32]
