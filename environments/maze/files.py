"""Reads a maze from a file, however it was saved."""

from pathlib import Path

import charset_normalizer

from environments.maze.maps import MapError, parse
from environments.maze.physics import Maze

LARGEST_FILE = 64_000  # bytes


def load(file: Path) -> Maze:
    with file.open("rb") as stream:
        content = stream.read(LARGEST_FILE + 1)
    try:
        if len(content) > LARGEST_FILE:
            raise MapError(f"a map has at most {LARGEST_FILE:,} bytes.")
        # A grid is mostly punctuation, which would otherwise count against the right encoding.
        if (text := charset_normalizer.from_bytes(content, threshold=100).best()) is None:
            raise MapError("this is not a text file.")
        return parse(str(text).removeprefix("\ufeff"))
    except MapError as error:
        raise MapError(f"{file}: {error}") from None
