"""Charts as image files, for a student's written report."""

import textwrap
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from reports.figures import Chart, Mark

_COLOURS = ("#2563b8", "#d97a12", "#17876b", "#b0408f", "#6b5bd2", "#c2413b", "#5c7a1e", "#64748b")
_MUTED = "#555555"
_LABEL_HEIGHT = 0.05  # as a share of the axes


def save_chart(chart: Chart, file: Path) -> None:
    figure = Figure(figsize=(7, 4.6), layout="constrained")
    axes = figure.subplots()
    figure.suptitle(chart.title)
    axes.set_title(textwrap.fill(chart.caption, 90), fontsize=9, color=_MUTED, parse_math=False)
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label)
    axes.spines[["top", "right"]].set_visible(False)
    keys = []
    if cells := chart.cells:
        colours = _COLOURS[: len(cells.labels)]
        grid = np.array(cells.rows, dtype=float)
        axes.pcolormesh(
            cells.x_edges,
            cells.y_edges,
            grid,
            cmap=ListedColormap(colours),
            vmin=-0.5,
            vmax=len(colours) - 0.5,
        )
        keys = [Patch(color=colour, label=label) for colour, label in zip(colours, cells.labels, strict=False)]
    for series in chart.series:
        colour = _COLOURS[series.colour % len(_COLOURS)]
        label = series.label.replace("$", r"\$")
        match series.kind:
            case "band":
                axes.fill_between(series.x, series.y, series.top, alpha=0.2, linewidth=0, color=colour, label=label)
            case "bars":
                axes.stairs(series.y, series.x, fill=True, alpha=0.5, color=colour, label=label)
            case kind:
                axes.plot(
                    series.x,
                    series.y,
                    {"line": "-", "dashed": "--", "dots": "o"}[kind],
                    color=colour,
                    label=label,
                )
    for mark in chart.marks:
        if mark.axis == "x":
            axes.axvline(mark.at, color="#222222", linewidth=1.1, linestyle="--")
        else:
            axes.axhline(mark.at, color=_MUTED, linewidth=0.7, linestyle=":")
    if chart.from_zero and not chart.cells:
        axes.set_ylim(bottom=min(0, *axes.dataLim.intervaly))
    _label_in_margin(axes, [mark for mark in chart.marks if mark.axis == "y" and mark.label])
    if keys := keys or axes.get_legend_handles_labels()[0]:  # type: ignore[assignment]
        figure.legend(handles=keys, loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(file, dpi=130)


def _label_in_margin(axes: Axes, marks: list[Mark]) -> None:
    """No curve crosses them there. Where lines lie close together, their labels move up."""
    low, high = axes.get_ylim()
    height = -1.0
    for mark in sorted(marks, key=lambda mark: mark.at):
        line = (mark.at - low) / (high - low)
        height = max(line, height + _LABEL_HEIGHT)
        leader = {"arrowstyle": "-", "color": _MUTED, "linewidth": 0.5, "relpos": (0, 0.5), "shrinkB": 0}
        axes.annotate(mark.label, (1, line), (1.03, height), "axes fraction", arrowprops=leader, va="center", size=8)
