"""Writes files so that an interruption leaves the old one or the new one, never half of either."""

import codecs
import hashlib
import io
import os
import stat
import threading
import zipfile
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from graders.errors import UserError, shortages_named

T = TypeVar("T")

FORMAT = 1  # of everything that `store` writes
DRAFTS = ".draft-"


class _Header(msgspec.Struct):
    format: int


def write_whole(file: Path, content: str | bytes, *, precious: bool = False, private: bool = True) -> None:
    """A `precious` file cannot be made again, so it reaches the disk before it replaces the old one."""
    draft = file.with_name(f"{DRAFTS}{os.getpid()}-{threading.get_ident()}")
    with shortages_named(file):
        make_folder(file.parent, private=private)
        mode = 0o666 & private_mode(file.parent) if private else 0o666
        try:
            with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, mode)) as stream:
                stream.write(content.encode() if isinstance(content, str) else content)
                if precious:
                    stream.flush()
                    os.fsync(stream.fileno())
            draft.replace(file)
        except BaseException as error:
            with suppress(OSError):
                draft.unlink()
            if isinstance(error, OSError):
                error.filename = str(file)  # the user knows the file, and not its draft
            raise


def make_folder(folder: Path, *, private: bool) -> None:
    if folder.is_dir():
        return
    make_folder(folder.parent, private=private)
    folder.mkdir(private_mode(folder.parent) if private else 0o777, exist_ok=True)


def private_mode(folder: Path) -> int:
    """The most that something private in this folder may allow.

    A folder that allows its group more than it allows everyone is shared on purpose, as among assistants.
    """
    mode = folder.stat().st_mode
    group = (mode & stat.S_IRWXG) >> 3
    everyone = mode & stat.S_IRWXO
    return 0o770 if group & ~everyone else 0o700


def zipped(files: Mapping[str, bytes], executable: Collection[str] = ()) -> bytes:
    """The same files always give the same bytes."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the permissions count
            entry.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def store(file: Path, value: object, *, precious: bool = False) -> None:
    write_whole(file, msgspec.json.encode({"format": FORMAT, "content": value}), precious=precious)


def load(file: Path, kind: type[T], way_out: str = "Restore it from a backup.") -> T:
    """`way_out` says what to do if the file is missing or damaged."""
    try:
        text = file.read_bytes().removeprefix(codecs.BOM_UTF8)  # which an editor may have added
        require_format(file, msgspec.json.decode(text, type=_Header).format)
        content = msgspec.json.decode(text, type=dict[str, msgspec.Raw])["content"]
        return msgspec.json.decode(content, type=kind)
    except FileNotFoundError:
        raise UserError(f"{file} is missing. {way_out}") from None
    except (msgspec.DecodeError, UnicodeDecodeError, KeyError) as error:
        raise UserError(f"{file} is damaged ({error}). {way_out}") from None


def require_format(file: Path, found: float) -> None:
    if found != FORMAT:
        raise UserError(f"{file} has format {found:g}, and this Bellmark reads format {FORMAT}. Upgrade Bellmark.")


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(value)).hexdigest()[:32]
