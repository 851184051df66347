"""What a check or an experiment can show on a page."""

from graders.engine.curves import learning_chart, threshold_marks
from reports.figures import Cells, Chart, Replay, Series, TableFigure, replay, thinned

__all__ = [
    "Cells",
    "Chart",
    "Replay",
    "Series",
    "TableFigure",
    "learning_chart",
    "replay",
    "thinned",
    "threshold_marks",
]
