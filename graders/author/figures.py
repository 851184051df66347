"""What a check or an experiment can show on a page."""

from reports.figures import Cells, Chart, Replay, Series, TableFigure, replay, thinned

__all__ = ["Cells", "Chart", "Replay", "Series", "TableFigure", "replay", "thinned"]
