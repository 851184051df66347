"""Reads zip and tar archives in memory, within limits. Nothing is ever unpacked onto the disk."""

import bz2
import gzip
import io
import lzma
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from graders.intake.listing import DEEPEST, ENVIRONMENT_MARKS, File, Refused, is_ignored, is_part_of_environment
from graders.text.untrusted import plain

_MB = 2**20
_LARGEST_ARCHIVE = 200 * _MB
_MOST_UNPACKED = 500 * _MB
_MOST_ENTRIES = 50_000
_MOST_NESTED = 3
_ARCHIVE = re.compile(r"\.(zip|tgz|tar(-\d+| ?\(\d+\))?(\.(gz|bz2|xz))?)$", re.IGNORECASE)
_COMPRESSIONS: dict[bytes, Callable[[io.BytesIO], Any]] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open, b"\xfd7": lzma.open}
_DAMAGE_ERRORS = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,
)


@dataclass
class _Allowance:
    """The bytes and entries that one submission's archives may still unpack to."""

    size: int = _MOST_UNPACKED
    entries: int = _MOST_ENTRIES

    def spend(self, size: int, entries: int) -> None:
        if size > self.size:
            raise Refused(f"it unpacks to more than {_MOST_UNPACKED // _MB} MB")
        if entries > self.entries:
            raise Refused(f"it has more than {_MOST_ENTRIES:,} entries")
        self.size = self.size - size
        self.entries = self.entries - entries


def is_archive(name: str) -> bool:
    return bool(_ARCHIVE.search(name))


def without_archive_suffix(name: str) -> str:
    return _ARCHIVE.sub("", name)


def download_members(path: Path) -> list[File]:
    """The files in a whole class's archive. Pass each student's part through `screened` before use."""
    if path.suffix.lower() == ".zip":
        return _zip_members(path)
    return _tar_members(path.read_bytes(), _Allowance())


def unpacked(files: list[File]) -> tuple[list[File], list[str]]:
    """The files with each archive's contents in its place, and why any archive was refused."""
    found = []
    refusals = []
    allowance = _Allowance()
    for file in files:
        try:
            found += _expanded(file, allowance, 1)
        except Refused as reason:
            refusals.append(f"{file.shown} was refused: {reason}.")
    return found, refusals


def screened(members: list[File]) -> list[File]:
    """Drops hidden files and virtual environments. Refuses links, and paths that escape or are too deep."""
    split = [(file, file.path.split("/")) for file in members]
    for file, parts in split:
        if ".." in parts or re.match(r"/|[A-Za-z]:/", file.path):
            raise Refused(f"the path {file.shown} escapes its folder")
    environments = {tuple(p[: p.index(mark)]) for _, p in split for mark in ENVIRONMENT_MARKS if mark in p}
    kept = []
    for file, parts in split:
        if any(
            is_ignored(part) or (tuple(parts[:depth]) in environments and is_part_of_environment(part))
            for depth, part in enumerate(parts[:DEEPEST])
        ):
            continue
        if len(parts) > DEEPEST:
            raise Refused(f"its folders are nested more than {DEEPEST} deep")
        if file.read is None:
            raise Refused(f"{file.shown} is a link or a special file")
        kept.append(file)
    _Allowance().spend(sum(file.size for file in kept), 0)
    return kept


def _expanded(file: File, allowance: _Allowance, depth: int) -> list[File]:
    if file.read is None or not is_archive(file.name):
        return [file]
    if depth > _MOST_NESTED:
        raise Refused(f"archives are nested more than {_MOST_NESTED} deep")
    if file.size > _LARGEST_ARCHIVE:
        raise Refused(f"it is larger than {_LARGEST_ARCHIVE // _MB} MB")
    try:
        content = file.read()
    except OSError as error:
        raise Refused(f"it cannot be read ({error.strerror})") from None
    if content.startswith(b"PK"):
        allowance.spend(0, content.count(b"PK\x01\x02"))  # each entry's signature, counted before any is parsed
        members = screened(_zip_members(io.BytesIO(content)))
        allowance.spend(sum(member.size for member in members), 0)
    else:
        members = screened(_tar_members(content, allowance))
    inner = [found for member in members for found in _expanded(member, allowance, depth + 1)]
    return [replace(member, path=f"{file.path}/{member.path}") for member in inner]


def _zip_members(source: Path | io.BytesIO) -> list[File]:
    try:
        archive = zipfile.ZipFile(source)
    except _DAMAGE_ERRORS as error:
        raise _damaged(error) from None
    return [
        File(
            _tidy(_zip_name(info)),
            info.file_size,
            None if stat.S_ISLNK(info.external_attr >> 16) else partial(_read_member, archive, info),
        )
        for info in archive.infolist()
        if not info.filename.endswith(("/", "\\"))
    ]


def _zip_name(info: zipfile.ZipInfo) -> str:
    """Canvas and macOS write UTF-8 names without saying so, and zipfile then takes them for code page 437."""
    is_marked = info.flag_bits & 0x800 or info.filename.encode("cp437", "ignore").decode("cp437") != info.filename
    return info.filename if is_marked else info.filename.encode("cp437").decode(errors="replace")


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.flag_bits & 1:
        raise Refused("it is protected by a password")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # zipfile cannot bound the others
        raise Refused("it is packed with another method than zip's usual one, Deflate")
    try:
        with archive.open(info) as stream:
            return stream.read(info.file_size + 1)
    except _DAMAGE_ERRORS as error:
        raise _damaged(error) from None


class _LimitedStream:
    """Stops a tar header that claims to be huge, which tarfile would read whole."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self.left = _MB

    def read(self, size: int) -> bytes:
        self.left -= size
        if self.left < 0:
            raise Refused("one of its headers is larger than 1 MB")
        return bytes(self._stream.read(size))


def _tar_members(content: bytes, allowance: _Allowance) -> list[File]:
    raw = io.BytesIO(content)
    decompress = _COMPRESSIONS.get(content[:2])
    stream: Any = _LimitedStream(decompress(raw) if decompress else raw)
    found = []
    try:
        with tarfile.open(fileobj=stream, mode="r|") as archive:
            for member in archive:
                if member.size < 0:
                    raise tarfile.TarError("an entry has a negative size")
                allowance.spend(member.size + member.offset_data - member.offset, 1)
                stream.left = member.size + _MB
                if member.isfile() and (data := archive.extractfile(member)):
                    found.append(File(_tidy(member.name), member.size, partial(bytes, data.read())))
                elif not member.isdir():
                    found.append(File(_tidy(member.name), 0, None))
    except _DAMAGE_ERRORS as error:
        raise _damaged(error) from None
    return found


def _tidy(path: str) -> str:
    return re.sub(r"(?<![^/])\./|(?<=/)/", "", path.replace("\\", "/"))


def _damaged(error: Exception) -> Refused:
    return Refused(f"it is damaged, or no zip or tar archive ({plain(str(error), 100)})")
