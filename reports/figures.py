"""Pictures and tables as data. A page paints them as SVG and HTML, and `train` as image files.

A class stores them as they are. So each turns what a lab gives it, such as NumPy's arrays and numbers, into plain data.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

if TYPE_CHECKING:  # it brings in Gymnasium, which commands that draw nothing can do without
    from environments.scene import Scene, Shape


class Series(Struct):
    """A "band" fills from `y` up to `top`. For "bars", `x` holds the edges, one more than there are bars."""

    kind: Literal["line", "dashed", "band", "bars", "dots"]
    x: list[float]
    y: list[float]
    label: str = ""
    colour: int = 0
    top: list[float] = []

    def __post_init__(self) -> None:
        self.x = _floats(self.x)
        self.y = _floats(self.y)
        self.top = _floats(self.top)
        self.label = str(self.label)
        self.colour = int(self.colour)


class Mark(Struct):
    """A line across a chart, such as a threshold or a bin's edge."""

    axis: Literal["x", "y"]
    at: float
    label: str = ""

    def __post_init__(self) -> None:
        self.at = float(self.at)
        self.label = str(self.label)


class Cells(Struct):
    """A grid of categories: `rows[i][j]` indexes `labels`, for the i-th y interval and the j-th x interval."""

    x_edges: list[float]
    y_edges: list[float]
    rows: list[list[int | None]]
    labels: list[str]

    def __post_init__(self) -> None:
        self.x_edges = _floats(self.x_edges)
        self.y_edges = _floats(self.y_edges)
        self.rows = [[None if cell is None else int(cell) for cell in row] for row in self.rows]
        self.labels = _texts(self.labels)


class Chart(Struct, tag="chart"):
    title: str
    x_label: str
    y_label: str
    series: list[Series] = []
    marks: list[Mark] = []
    cells: Cells | None = None
    caption: str = ""
    from_zero: bool = True

    def __post_init__(self) -> None:
        self.title = str(self.title)
        self.x_label = str(self.x_label)
        self.y_label = str(self.y_label)
        self.caption = str(self.caption)
        self.series = list(self.series)
        self.marks = list(self.marks)
        self.from_zero = bool(self.from_zero)


class TableFigure(Struct, tag="table"):
    title: str
    header: list[str]
    rows: list[list[str]]
    caption: str = ""

    def __post_init__(self) -> None:
        self.title = str(self.title)
        self.caption = str(self.caption)
        self.header = _texts(self.header)
        self.rows = [_texts(row) for row in self.rows]


class Replay(Struct, tag="replay"):
    title: str
    stage: "Scene"  # the size and the backdrop
    frames: "list[list[Shape]]"
    captions: list[str]
    frames_per_second: float
    caption: str = ""


Figure = Chart | TableFigure | Replay


def replay(title: str, moments: Sequence[tuple["Scene", str]], frames_per_second: float, caption: str = "") -> Replay:
    """Each moment is a scene with its caption."""
    return Replay(
        title,
        stage=moments[0][0],
        frames=[scene.shapes for scene, _ in moments],
        captions=[text for _, text in moments],
        frames_per_second=frames_per_second,
        caption=caption,
    )


def thinned(
    kind: Literal["line", "dashed"], x: list[float], y: list[float], label: str = "", colour: int = 0
) -> Series:
    """A series with no more points than a chart can show."""
    every = len(x) // 120 + 1
    return Series(kind, x[::every] + x[-1:], y[::every] + y[-1:], label, colour)


def _floats(values: Iterable[float]) -> list[float]:
    return [float(value) for value in values]


def _texts(values: Iterable[object]) -> list[str]:
    return [str(value) for value in values]
