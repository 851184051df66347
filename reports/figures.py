"""Pictures and tables as data. A page paints them as SVG and HTML, and `train` as image files."""

from collections.abc import Sequence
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


class Mark(Struct):
    """A line across a chart, such as a threshold or a bin's edge."""

    axis: Literal["x", "y"]
    at: float
    label: str = ""


class Cells(Struct):
    """A grid of categories: `rows[i][j]` indexes `labels`, for the i-th y interval and the j-th x interval."""

    x_edges: list[float]
    y_edges: list[float]
    rows: list[list[int | None]]
    labels: list[str]


class Chart(Struct, tag="chart"):
    title: str
    x_label: str
    y_label: str
    series: list[Series] = []
    marks: list[Mark] = []
    cells: Cells | None = None
    caption: str = ""
    from_zero: bool = True


class TableFigure(Struct, tag="table"):
    title: str
    header: list[str]
    rows: list[list[str]]
    caption: str = ""


class Replay(Struct, tag="replay"):
    title: str
    stage: "Scene"  # the size and the backdrop
    frames: "list[list[Shape]]"
    captions: list[str]
    frames_per_second: float
    caption: str = ""


Figure = Chart | TableFigure | Replay


def replay(title: str, moments: Sequence[tuple["Scene", str]], frames_per_second: float, caption: str = "") -> Replay:
    frames, captions = [scene.shapes for scene, _ in moments], [text for _, text in moments]
    return Replay(title, moments[0][0], frames, captions, frames_per_second, caption)


def thinned(
    kind: Literal["line", "dashed"], x: list[float], y: list[float], label: str = "", colour: int = 0
) -> Series:
    """A series with no more points than a chart can show."""
    every = len(x) // 120 + 1
    return Series(kind, x[::every] + x[-1:], y[::every] + y[-1:], label, colour)
