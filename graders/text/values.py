"""Numbers, times and names, as people type them. What could mean two things is refused."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime, tzinfo
from typing import Any

from graders.errors import UserError
from graders.text.untrusted import plain
from graders.text.zones import with_certain_zone

_NUMERIC_DATE = re.compile(r"(?<![\d:./-])(\d{4}|\d\d?)([./-]) ?\d\d?[./-] ?\d{1,4}")
_TIME_OF_DAY = re.compile(r"\d[:h]\d\d|\d ?[ap]\.?m\b|T\d{4}", re.IGNORECASE)
_DOTTED_TIME = re.compile(r"(?<=\D\d{4})(,? \D*\d\d?)\.(\d\d)$")  # after the year, as in Finnish and Czech
_BRACKETED_WEEKDAY = re.compile(r"(?<=日) ?\(\w+\)")
DATE_ORDERS = {"day-first": "DMY", "month-first": "MDY"}


def quoted(text: str) -> str:
    return f"'{plain(text, 60)}'"


def bare(text: str) -> str:
    """A heading or a name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def key(text: str) -> str:
    """An id, the same before and after a spreadsheet has taken it for a number."""
    text = unicodedata.normalize("NFKC", text).casefold().strip()
    return re.sub(r"^0*(\d+)([.,]0+)?$", r"\1", text)


def number(text: str, most: float = 1e6) -> float:
    tidy = re.sub(r"\s", "", unicodedata.normalize("NFKC", text)).replace("−", "-")
    if tidy.endswith("%"):
        raise UserError(f"{quoted(text)} is a percentage. Write the number itself, and do not format it as per cent.")
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", tidy) and int(re.sub(r"\D", "", tidy)) <= most:
        raise UserError(f"{quoted(text)} could have a decimal mark or a thousands mark. Write it without the latter.")
    tidy = re.sub(r",(?=\d{3}\.)|\.(?=\d{3},)", "", tidy).replace(",", ".")
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", tidy):
        raise UserError(f"{quoted(text)} is not a number.")
    if not 0 <= float(tidy) <= most:
        raise UserError(f"{quoted(text)} is not between 0 and {most:g}.")
    return float(tidy)


def moment(text: str, order: str = "", *, is_deadline: bool = False, zone: tzinfo | None = None) -> datetime:
    """`order` is a key of DATE_ORDERS, and `zone` the course's. A deadline without a time is the end of its day."""
    text = unicodedata.normalize("NFKC", text).strip()
    text = _BRACKETED_WEEKDAY.sub("", _DOTTED_TIME.sub(r"\1:\2", text))
    readings = _readings(text, order, zone) if len(text) < 100 else set()
    if not readings:
        raise UserError(f"{quoted(text)} is not a date. Write it like 2026-03-14 23:59.")
    if len(readings) > 1:
        raise UserError(
            f"{quoted(text)} could have the day or the month first. "
            "Write it like 2026-03-14 23:59, or put `dates: day-first` or `dates: month-first` in the course file."
        )
    if _TIME_OF_DAY.search(text):
        return readings.pop()
    if not is_deadline or any(reading.hour or reading.minute for reading in readings):
        raise UserError(f"{quoted(text)} has no clear time of day. Write it like 2026-03-14 23:59.")
    return readings.pop().replace(hour=23, minute=59)


def _readings(text: str, order: str, zone: tzinfo | None) -> set[datetime]:
    with suppress(ValueError):
        return {datetime.fromisoformat(re.sub(r" (?=Z$|[+-]\d\d:?\d\d$)", "", text))}
    if not re.search(r"[^\d.,]", text) and not _NUMERIC_DATE.search(text):
        return set()  # such as a spreadsheet's serial number
    import dateparser

    settings: Any = {"PARSERS": ["absolute-time"], "STRICT_PARSING": True}
    orders: list[dict[str, str]] = [{}]
    if numeric := _NUMERIC_DATE.search(text):
        if len(numeric[1]) == 4:
            names = ["YMD"]
        elif order:
            names = [DATE_ORDERS[order]]
        elif numeric[2] == ".":
            names = ["DMY"]
        else:
            names = list(DATE_ORDERS.values())
        orders = [{"DATE_ORDER": name} for name in names]
    # Without words, trying every language would be slow, and would find an order of its own.
    languages = ["en"] if numeric and not re.search(r"[^\W\d]{3}", text) else None
    found = [dateparser.parse(text, languages=languages, settings=settings | one) for one in orders]
    return {datetime.fromisoformat(with_certain_zone(one, zone).isoformat()) for one in found if one}
