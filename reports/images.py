"""Charts as image files, for a student's written report."""

from pathlib import Path

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from reports.figures import Chart

_COLOURS = ("#2563b8", "#d97a12", "#17876b", "#b0408f", "#6b5bd2", "#c2413b", "#5c7a1e", "#64748b")


def save_chart(chart: Chart, file: Path) -> None:
    figure = Figure(figsize=(7, 4.3), layout="constrained")
    axes = figure.subplots()
    axes.set(title=chart.title, xlabel=chart.x_label, ylabel=chart.y_label)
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
        colour, label = _COLOURS[series.colour % len(_COLOURS)], series.label.replace("$", r"\$")
        match series.kind:
            case "band":
                axes.fill_between(series.x, series.y, series.top, alpha=0.2, linewidth=0, color=colour, label=label)
            case "bars":
                axes.stairs(series.y, series.x, fill=True, color=colour, label=label)
            case kind:
                axes.plot(
                    series.x,
                    series.y,
                    {"line": "-", "dashed": "--", "dots": "o"}[kind],
                    color=colour,
                    label=label,
                )
    for index, mark in enumerate(chart.marks):
        (axes.axvline if mark.axis == "x" else axes.axhline)(mark.at, color="#555555", linewidth=0.7, linestyle=":")
        if mark.axis == "y":  # staggered, since thresholds can lie close together
            at = (0.99 - 0.2 * (index % 3), mark.at)
            axes.annotate(mark.label, at, xycoords=("axes fraction", "data"), ha="right", va="bottom", fontsize=8)
    if chart.from_zero and not chart.cells:
        axes.set_ylim(bottom=min(0, *axes.dataLim.intervaly))
    if keys := keys or axes.get_legend_handles_labels()[0]:  # type: ignore[assignment]
        figure.legend(handles=keys, loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(file, dpi=130)
