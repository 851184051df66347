"""What it would cost to draw a feedback page's charts with matplotlib, as `train` does, in CPU-seconds."""

import tempfile
import time
from pathlib import Path

from graders.calibration.variants import REFERENCE
from graders.config.lab import find_lab
from graders.engine.pipeline import Options, grade
from graders.engine.pools import pool
from graders.engine.student import Job
from reports.figures import Chart
from reports.model import Feedback
from reports.pages import student_page


def cpu_seconds(action) -> float:
    began = time.process_time()
    action()
    return time.process_time() - began


def main() -> None:
    lab = find_lab("cartpole")
    with pool("none", 1) as executor:
        feedback = grade(Job(lab, REFERENCE.submission(lab), "none"), executor, Options(effort="public"))
    by_check = {id: [one for one in some if isinstance(one, Chart)] for id, some in feedback.figures.items()}
    charts = [chart for some in by_check.values() for chart in some]

    def draw_page() -> None:
        student_page("", Feedback(feedback.result, by_check))

    def draw_with_matplotlib() -> None:
        from reports.images import save_chart

        with tempfile.TemporaryDirectory() as folder:
            for chart in charts:
                save_chart(chart, Path(folder, "chart.svg"))

    print(f"The CartPole reference has {len(charts)} charts.")
    for label, draw in (("The whole page, by the template", draw_page), ("By matplotlib", draw_with_matplotlib)):
        first = cpu_seconds(draw)
        print(f"{label}: {min(cpu_seconds(draw) for _ in range(3)):.3f}, and {first:.3f} the first time")


if __name__ == "__main__":
    main()
