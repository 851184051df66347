"""Lays a chart out in SVG coordinates. The template does the drawing."""

import itertools
import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from reports.figures import Chart, Mark, Series

WIDTH = 360  # about a phone's, so that text keeps its size there
LINE = 13  # the height of a line of text
_LETTER = 7  # the width of one, in a wide font
_PLOT_HEIGHT = 190
_LEADER = 10  # from the end of a mark to its label
_LONGEST_LABEL_LINE = 16
_LARGEST = 1e300


@dataclass
class Label:
    """A mark's text, outside the plot, where it covers nothing. `x` and `y` are where its first line starts."""

    lines: list[str]
    x: float
    y: float
    leader: str  # a path from the mark to the text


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
        rough = (self.high - self.low) / max(3, min(6, abs(self.end - self.start) // 30))
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        first = math.ceil(self.low / step - 1e-9)
        last = math.floor(self.high / step + 1e-9)
        values = [step * count for count in range(first, last + 1)]
        ticks = [(self(value), _short(value, step)) for value in values]
        is_level = self.start < self.end
        if is_level and ticks[1:] and ticks[1][0] - ticks[0][0] < _width([text for _, text in ticks]) + 4:
            return ticks[::2]
        return ticks


class Layout:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        xs = [value for series in chart.series for value in series.x]
        ys = [value for series in chart.series for value in (*series.y, *series.top)]
        xs += [mark.at for mark in chart.marks if mark.axis == "x"]
        ys += [mark.at for mark in chart.marks if mark.axis == "y"]
        has_dots = any(series.kind == "dots" for series in chart.series)
        beside = [mark for mark in chart.marks if mark.label and mark.axis == "y"]
        above = [mark for mark in chart.marks if mark.label and mark.axis == "x"]

        self.y_label = textwrap.wrap(chart.y_label, WIDTH // _LETTER)
        self.top = LINE * (len(self.y_label) + len(above)) + 10
        self.bottom = self.top + max(_PLOT_HEIGHT, LINE * sum(len(_lines(mark)) for mark in beside))
        if chart.cells:
            self.y = _axis(chart.cells.y_edges, self.bottom, self.top)
        else:
            self.y = _axis([*ys, 0] if chart.from_zero else ys, self.bottom, self.top, margin=0.08)

        self.left = 10 + _width([text for _, text in self.y.ticks()])
        self.right = WIDTH - max(20, _LEADER + 2 + _width([line for mark in beside for line in _lines(mark)]))
        if chart.cells:
            self.x = _axis(chart.cells.x_edges, self.left, self.right)
        else:
            self.x = _axis(xs, self.left, self.right, margin=0.03 if has_dots else 0)
        self.x_label = textwrap.wrap(chart.x_label, WIDTH // _LETTER)
        self.height = self.bottom + 26 + LINE * len(self.x_label)
        self.labels = [*self._labels_beside(beside), *self._labels_above(above)]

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

    def _labels_beside(self, marks: list[Mark]) -> list[Label]:
        """Each is level with its line, unless it has to make room for a neighbour."""
        marks = sorted(marks, key=lambda mark: self.y(mark.at))
        levels: list[float] = []
        free: float = self.top
        for mark in marks:
            levels.append(max(self.y(mark.at), free))
            free = levels[-1] + LINE * len(_lines(mark))
        labels = []
        free = self.bottom + LINE
        for mark, level in zip(reversed(marks), reversed(levels), strict=True):  # back up from the bottom
            free = min(level, free - LINE * len(_lines(mark)))
            leader = f"M{self.right} {self.y(mark.at)}L{self.right + _LEADER - 2} {free:g}"
            labels.append(Label(_lines(mark), self.right + _LEADER, round(free + 4, 1), leader))
        return labels

    def _labels_above(self, marks: list[Mark]) -> list[Label]:
        """Each has a row of its own. The leftmost is the highest, so that no leader crosses the text to its right."""
        labels = []
        for row, mark in enumerate(sorted(marks, key=lambda mark: -mark.at)):
            x = self.x(mark.at)
            y = self.top - 6 - LINE * row
            start = max(0, min(x - 3, WIDTH - _width([mark.label])))
            labels.append(Label([mark.label], start, y, f"M{x} {self.top}V{y + 3}"))
        return labels


def _lines(mark: Mark) -> list[str]:
    return textwrap.wrap(mark.label, _LONGEST_LABEL_LINE)


def _width(lines: Sequence[str]) -> int:
    return _LETTER * max(map(len, lines), default=0)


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
