"""What `bellmark train linecar` adds to the usual: both floors, and a GIF of a drive on each."""

from dataclasses import dataclass

from graders.author import Learning
from graders.author.commands import Output, Train, save_gif, summary_cells
from graders.author.figures import Chart, Replay, TableFigure, learning_chart

from .following import FLOORS, TEST_TRACKS, Following
from .inspection import inspect


@dataclass
class TrainLineCar(Train[Following]):
    """Train, test on both floors, and write the reward plot and a GIF of a drive on each floor."""

    def look_closely(self, run: Following, output: Output) -> None:
        for floor in FLOORS:
            struggling = run.runs[floor].value < _learning(run, floor).full_marks
            for item in inspect(run, floor, struggling=struggling):
                output.show(item)
                if isinstance(item, Replay):
                    file = output.file(f"{floor}-floor.gif")
                    save_gif(item, file)
                    output.show(f"The replay is {file}. {item.caption}")

    def report(self, versions: dict[str, list[Following]], output: Output) -> None:
        title = f"Per cent of {TEST_TRACKS} new tracks completed"
        summary = TableFigure(title, ["version", "each run", "share of the points"], [])
        curves = {}
        for version, runs in versions.items():
            _write_episodes(runs, output.of(version))
            for floor in FLOORS:
                name = f"{version}, {floor}"
                curves[name] = [run.runs[floor] for run in runs]
                summary.rows.append([name, *summary_cells(_learning(runs[0], floor), curves[name])])
        chart = learning_chart(runs[0].student.learning, curves)
        chart.y_label = "tracks completed (per cent)"
        chart.marks = []
        _pair_the_floors(chart)
        output.show(chart, summary)


def _learning(run: Following, floor: str) -> Learning:
    learning = run.student.lab.check(floor).learning
    assert learning
    return learning


def _write_episodes(runs: list[Following], output: Output) -> None:
    rows = []
    for number, run in enumerate(runs):
        columns = run.record.steps, run.record.rewards, run.record.completed, run.record.epsilons
        rows += [[number, episode, *row] for episode, row in enumerate(zip(*columns, strict=True))]
    output.write_csv("episodes.csv", ["run", "episode", "steps", "reward", "completed", "epsilon"], rows)


def _pair_the_floors(chart: Chart) -> None:
    """The curves come numbered by version and then by floor. Give a version one colour, and dash its real floor."""
    for series in chart.series:
        series.colour, floor = divmod(series.colour, len(FLOORS))
        if series.kind == "line" and FLOORS[floor] == "real":
            series.kind = "dashed"


train = TrainLineCar
