"""Where an agent spends its time, against its own bins."""

import numpy as np

from graders.checks.state_sweep import Variable, edge_marks
from reports.figures import Chart, Series


def histogram(variable: Variable, values: np.ndarray, edges: list[float], *, during: str, unit: str) -> Chart:
    """`during` ends the title, and `unit` is what each value stands for, such as "steps"."""
    reach = min(1.15 * max(float(np.abs(values).max()), *map(abs, edges), 0), 1.3 * variable.limit)
    counts, bounds = np.histogram(values, bins=48, range=(-reach, reach))
    bars = Series("bars", bounds.tolist(), (100 * counts / len(values)).tolist())
    marks, caption = edge_marks(edges)
    name = variable.name if len(variable.name) < 3 else variable.name.capitalize()  # vx stays as in the code
    axis = f"{variable.name} ({variable.unit})"
    return Chart(f"{name} in {during}", axis, f"% of {unit}", [bars], marks, caption=caption)
