"""Lays a chart out in SVG coordinates. The template does the drawing."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from reports.figures import Chart, Mark, Series

WIDTH, HEIGHT = 420, 260
LEFT, RIGHT, TOP, BOTTOM = 54, 400, 10, 218
_LABEL_HEIGHT = 12
_LARGEST = 1e300


@dataclass
class Axis:
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = (min(max(value, self.low), self.high) - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)

    def ticks(self) -> list[tuple[float, str]]:
        rough = (self.high - self.low) / 6
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        first = math.ceil(self.low / step - 1e-9)
        last = math.floor(self.high / step + 1e-9)
        values = [step * count for count in range(first, last + 1)]
        return [(self(value), _short(value, step)) for value in values]


class Layout:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        xs = [value for series in chart.series for value in series.x]
        ys = [value for series in chart.series for value in (*series.y, *series.top)]
        xs += [mark.at for mark in chart.marks if mark.axis == "x"]
        ys += [mark.at for mark in chart.marks if mark.axis == "y"]
        if chart.cells:
            self.x = _axis(chart.cells.x_edges, LEFT, RIGHT)
            self.y = _axis(chart.cells.y_edges, BOTTOM, TOP)
        else:
            has_dots = any(series.kind == "dots" for series in chart.series)
            self.x = _axis(xs, LEFT, RIGHT, margin=0.03 if has_dots else 0)
            self.y = _axis([*ys, 0] if chart.from_zero else ys, BOTTOM, TOP, margin=0.08)

    def points(self, series: Series, ys: Sequence[float] | None = None) -> list[tuple[float, float]]:
        pairs = zip(series.x, series.y if ys is None else ys, strict=False)
        return [(self.x(x), self.y(y)) for x, y in pairs if abs(y) < _LARGEST]

    def path(self, series: Series) -> str:
        if series.kind == "bars":
            floor = self.y(0)
            spans = itertools.pairwise(map(self.x, series.x))
            bars = zip(spans, map(self.y, series.y), strict=True)
            return "".join(
                f"M{left + 0.4:g} {floor}V{top}H{right - 0.4:g}V{floor}Z" for (left, right), top in bars if top != floor
            )
        points = self.points(series) + self.points(series, series.top)[::-1]
        if not points:
            return ""
        return "M" + "L".join(f"{x:g} {y:g}" for x, y in points)

    def cell_paths(self) -> list[str]:
        """One path for each label."""
        cells = self.chart.cells
        assert cells
        paths = [""] * len(cells.labels)
        for (low, high), row in zip(itertools.pairwise(map(self.y, cells.y_edges)), cells.rows, strict=True):
            for label, group in itertools.groupby(range(len(row)), row.__getitem__):
                if label is not None:
                    columns = list(group)
                    left, right = self.x(cells.x_edges[columns[0]]), self.x(cells.x_edges[columns[-1] + 1])
                    paths[label] += f"M{left} {low}V{high}H{right}V{low}Z"
        return paths

    def labels(self) -> list[tuple[Mark, float, float]]:
        """Where to write each mark's label. Those that would overlap move sideways."""
        placed: list[tuple[Mark, float, float]] = []
        for mark in self.chart.marks:
            if mark.label and mark.axis == "x":
                placed.append((mark, min(self.x(mark.at) + 4 + 6 * len(mark.label), RIGHT), TOP + 12))
            elif mark.label:
                y = self.y(mark.at) - 3
                taken = [
                    x - 6.6 * len(other.label) - 8 for other, x, other_y in placed if abs(other_y - y) < _LABEL_HEIGHT
                ]
                placed.append((mark, round(min([RIGHT - 3, *taken])), y))
        return placed


def _axis(values: Sequence[float], start: float, end: float, margin: float = 0.0) -> Axis:
    finite = [value for value in values if abs(value) < _LARGEST] or [0.0]
    low, high = min(finite), max(finite)
    if high - low <= 1e-9 * max(abs(low), abs(high), 1e-100):
        high = low + max(1.0, abs(low) / 2)
    room = margin * (high - low)
    return Axis(low - room if low else low, high + room, start, end)


def _short(value: float, step: float) -> str:
    text = f"{value / 1000:g}k" if 1000 <= step < 1e6 and value else f"{value + 0.0:.4g}"
    return text.replace("-", "−")
