"""Makes a student's text safe to show."""

import re

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def plain(text: str, longest: int) -> str:
    """Untrusted text with its control characters made visible, and no addresses, which differ between runs."""
    text = _ADDRESS.sub("", text[:longest].replace("\r\n", "\n"))
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
