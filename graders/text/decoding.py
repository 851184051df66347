"""From a file's bytes to its text."""

from typing import NamedTuple

import chardet

# These spell other letters with ASCII ones, so that ordinary code such as a+ABC-b could pass for them.
_NEVER = ("utf-7", "hz")


class Text(NamedTuple):
    text: str
    encoding: str


def as_text(content: bytes) -> Text:
    encoding = chardet.detect(content, max_bytes=len(content) + 1, exclude_encodings=_NEVER)["encoding"] or "utf-8"
    return Text(content.decode(encoding, "replace"), encoding.lower())


def decoded(content: bytes) -> str | None:
    """The text of a file, with Unix line ends; None if it is no text."""
    text = as_text(content).text
    return None if "\0" in text else text.replace("\r\n", "\n").replace("\r", "\n")
