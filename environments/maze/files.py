"""Reads a maze from a file, however it was saved."""

from pathlib import Path

from bs4 import UnicodeDammit

from environments.maze.maps import MapError, parse
from environments.maze.physics import Maze

LARGEST_FILE = 64_000  # bytes


def load(file: Path) -> Maze:
    with file.open("rb") as stream:
        content = stream.read(LARGEST_FILE + 1)
    try:
        if len(content) > LARGEST_FILE:
            raise MapError(f"a map has at most {LARGEST_FILE:,} bytes.")
        if "\0" in (text := UnicodeDammit(content, user_encodings=["utf-8"]).unicode_markup or ""):
            raise MapError("this is not a text file.")
        return parse(text)
    except MapError as error:
        raise MapError(f"{file}: {error}") from None
