"""Reads a maze from a file, however it was saved."""

from pathlib import Path

import chardet

from environments.maze.maps import MapError, parse
from environments.maze.physics import Maze

LARGEST_FILE = 64_000  # bytes


def load(file: Path) -> Maze:
    with file.open("rb") as stream:
        content = stream.read(LARGEST_FILE + 1)
    try:
        if len(content) > LARGEST_FILE:
            raise MapError(f"a map has at most {LARGEST_FILE:,} bytes.")
        text = content.decode(chardet.detect(content)["encoding"] or "utf-8", "replace")
        if "\0" in text:
            raise MapError("this is not a text file.")
        return parse(text)
    except MapError as error:
        raise MapError(f"{file}: {error}") from None
