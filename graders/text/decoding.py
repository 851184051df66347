"""From a file's bytes to its text."""

import logging

from bs4.dammit import UnicodeDammit

logging.getLogger("bs4.dammit").disabled = True  # it warns about every empty file


def as_text(content: bytes) -> UnicodeDammit:
    """A guess from the text's looks alone would misread UTF-8 that has an emoji in it."""
    return UnicodeDammit(content, user_encodings=["utf-8"])


def decoded(content: bytes) -> str | None:
    """The text of a file, with Unix line ends; None if it is no text."""
    text = as_text(content).unicode_markup or ""
    return None if "\0" in text else text.replace("\r\n", "\n").replace("\r", "\n")
