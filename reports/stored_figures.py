"""Figures as a class's folder keeps them. They are data, so pages can be drawn anew without training anew."""

import json
from typing import Any

import msgspec

from reports.figures import Chart, Figure, TableFigure

# By check id. Bellmark 0.1.0 stored each check's figures as one piece of HTML.
StoredFigures = dict[str, list[msgspec.Raw] | str]


class StoredReplay(msgspec.Struct, tag="replay"):
    """A Replay whose shapes stay JSON, since only the page's script reads them."""

    title: str
    stage: dict[str, Any]
    frames: list[msgspec.Raw]
    captions: list[Any]
    frames_per_second: float
    caption: str = ""


def stored(figures: dict[str, list[Figure]]) -> StoredFigures:
    return {check: [msgspec.Raw(_as_json(figure)) for figure in some] for check, some in figures.items() if some}


def restored(figure: msgspec.Raw) -> Chart | TableFigure | StoredReplay:
    found: Chart | TableFigure | StoredReplay
    found = msgspec.json.decode(figure, type=Chart | TableFigure | StoredReplay, strict=False)
    return found


def _as_json(figure: Figure) -> bytes:
    if not isinstance(figure, Chart):
        return msgspec.json.encode(figure)
    # A learner that diverges gives NaN and Infinity, which JSON lacks. They are stored as text.
    return msgspec.json.encode(json.loads(json.dumps(msgspec.to_builtins(figure)), parse_constant=str))
