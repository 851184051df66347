"""Reads a maze from a file, however it was saved."""

from pathlib import Path

import charset_normalizer

from environments.maze.maps import MapError, parse
from environments.maze.physics import Maze

LARGEST_FILE = 64_000  # bytes
# What editors save in. A grid is too short, and too much like noise, for a free guess.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def load(file: Path) -> Maze:
    with file.open("rb") as stream:
        content = stream.read(LARGEST_FILE + 1)
    try:
        if len(content) > LARGEST_FILE:
            raise MapError(f"a map has at most {LARGEST_FILE:,} bytes.")
        if (text := charset_normalizer.from_bytes(content, threshold=100, cp_isolation=_ENCODINGS).best()) is None:
            raise MapError("this is not a text file.")
        return parse(str(text).removeprefix("\ufeff"))
    except MapError as error:
        raise MapError(f"{file}: {error}") from None
