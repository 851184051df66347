"""What `calibrate` measures, as `calibration.json` stores it and its page shows it."""

import json
import textwrap
from collections.abc import Iterator
from statistics import fmean

from msgspec import Struct

from reports.figures import Chart, Mark, Series
from reports.model import Measure

LARGEST_GAP = 3  # in points, between the scores that two course seeds give
_LOOSEST_BOUND = 0.05  # on the reference's loss rate; a looser one says next to nothing


class WrongVerdict(Struct):
    name: str
    caught: bool  # it lost points on each check that it should
    named: bool
    misnamed: list[str]
    also_lost: list[str]
    mistakes: list[str]
    message: str


class CorrectVerdict(Struct):
    name: str
    lost: list[str]  # rule checks
    flags: list[str]
    score: float
    message: str


class ReferenceRecord(Struct):
    seeds: int
    losses: int
    lowest: float
    loss_rate_bound: float

    @property
    def is_too_short(self) -> bool:
        """Whether it never lost, but on too few seeds to rule that out."""
        return not self.losses and self.loss_rate_bound > _LOOSEST_BOUND

    def text(self) -> str:
        text = f"full marks on {self.seeds - self.losses} of {self.seeds} course seeds"
        if self.loss_rate_bound > _LOOSEST_BOUND:
            return text
        return f"{text}; with 95% confidence, it loses points on fewer than {self.loss_rate_bound:.1%} of all seeds"


class CheckRuns(Struct):
    """One real grading of a learning check, and many more runs on other seeds."""

    id: str
    points: float
    measure: Measure
    values: list[float]
    long_run_value: float = 0.0
    long_run_points: float = 0.0
    max_points: float = 0.0


class Repeatability(Struct):
    gap: float  # two course seeds' scores differ by at most this in 95% of cases
    mean_runs: float
    flagged: float
    points_coverage: float  # of the worst of its learning checks
    value_coverage: float


class Sample(Struct):
    name: str
    kind: str  # "example", "design" or "luck"
    score: float
    checks: list[CheckRuns]
    default: Repeatability | None = None
    settled: Repeatability | None = None


class Step(Struct, omit_defaults=True):
    """A threshold, as lab.yaml has it."""

    value: float
    share: float
    name: str = ""


class Proposal(Struct):
    """Thresholds for one learning check, and the measurements behind them."""

    check: str
    measure: str  # with its unit
    values: list[float]  # of the reference's runs, worst first
    baseline: str  # the way of playing without learning that does best
    chance: float
    current: list[Step]
    proposed: list[Step]  # none if the reference is not reliably better than chance

    def text(self) -> str:
        worst = self.values[0]
        median = self.values[len(self.values) // 2]
        best = self.values[-1]
        spread = "every time" if worst == best else f"at the median, from {worst:.4g} at worst to {best:.4g} at best"
        measured = (
            f"In {len(self.values)} runs, the reference's {self.measure} is {median:.4g} {spread}. "
            f"Chance, as in {self.baseline}, reaches {self.chance:.4g}."
        )
        if not self.proposed:
            return f"{measured} The reference does not learn this reliably, so no thresholds would be fair."
        return (
            f"{measured} Points should start at {self.proposed[0].value:g} and be full at {self.proposed[-1].value:g}."
        )

    def yaml(self) -> str:
        """Indented to replace the check's `thresholds` in lab.yaml."""
        lines = ["      thresholds:"]
        for step in self.proposed:
            name = f", name: {json.dumps(step.name, ensure_ascii=False)}" if step.name else ""
            lines.append(f"        - {{value: {step.value:.10g}, share: {step.share:g}{name}}}")
        return "\n".join(lines)

    def course_yaml(self) -> str:
        return f"checks:\n  {self.check}:\n{textwrap.indent(textwrap.dedent(self.yaml()), '    ')}"

    def chart(self) -> Chart:
        ends = [1.0, float(len(self.values))]
        series = [
            Series("dots", list(range(1, len(self.values) + 1)), self.values, "a run of the reference"),
            Series("line", ends, [self.chance] * 2, "chance", 1),
        ]
        marks = [Mark("y", step.value, f"{step.value:g}: {step.share:.0%}") for step in self.proposed]
        return Chart(
            "The reference against chance", "runs, worst to best", self.measure, series, marks, from_zero=False
        )


class Calibration(Struct):
    format: int
    lab: str
    proposals: list[Proposal] = []
    wrong: list[WrongVerdict] = []
    correct: list[CorrectVerdict] = []
    reference: ReferenceRecord | None = None
    samples: list[Sample] = []
    pairs: int = 0
    misranked: list[tuple[str, str, str]] = []  # check, the sample graded lower, the one graded higher
    has_learning_checks: bool = True

    def headlines(self) -> Iterator[tuple[str, str]]:
        """Each as a label and its text."""
        for proposal in self.proposals:
            yield f"Thresholds of {proposal.check}", proposal.text()
        if self.wrong:
            yield "Wrong variants", _wrong_text(self.wrong)
        if self.correct:
            losing = [verdict for verdict in self.correct if verdict.lost]
            flagged = [verdict for verdict in self.correct if verdict.flags]
            yield "Correct variants", f"{len(losing)} of {len(self.correct)} lose a rule point, {len(flagged)} flagged"
        if self.reference:
            yield "Reference", self.reference.text()
        if varying := [sample.default for sample in self.samples if sample.default and sample.default.gap]:
            yield "Between seeds", _repeatability_text(varying)
        if varying := [sample.settled for sample in self.samples if sample.settled and sample.settled.gap]:
            yield "After --settle", _repeatability_text(varying)
        if self.pairs:
            yield "Ranking", f"{len(self.misranked)} of {self.pairs} pairs are graded clearly apart in the wrong order"
        for sample in self.samples:
            if sample.kind == "luck":
                yield "Luck floor", f"{sample.name}: {', '.join(map(_long_run_text, sample.checks))}"

    def charts(self) -> list[Chart]:
        return [self._gap_chart(), self._long_run_chart()]

    def _gap_chart(self) -> Chart:
        points = []
        default_gaps = []
        settled_gaps = []
        for sample in self.samples:
            if sample.default and sample.settled:
                points.append(sum(check.long_run_points for check in sample.checks))
                default_gaps.append(sample.default.gap)
                settled_gaps.append(sample.settled.gap)
        return Chart(
            "Gap between two course seeds",
            x_label="long-run learning points",
            y_label="points, in 95% of cases",
            series=[
                Series("dots", points, default_gaps, "by default"),
                Series("dots", points, settled_gaps, "after --settle", colour=1),
            ],
            marks=[Mark("y", LARGEST_GAP, f"{LARGEST_GAP} points")],
        )

    def _long_run_chart(self) -> Chart:
        checks = [check for sample in self.samples for check in sample.checks]
        most = max((check.max_points for check in checks), default=1.0)
        long_run = [check.long_run_points for check in checks]
        graded = [check.points for check in checks]
        return Chart(
            "One grading against the long run",
            x_label="long-run points",
            y_label="points as graded",
            series=[
                Series("dashed", [0, most], [0, most], "exact", colour=7),
                Series("dots", long_run, graded, "one check of one sample"),
            ],
        )


def _wrong_text(verdicts: list[WrongVerdict]) -> str:
    caught = [verdict for verdict in verdicts if verdict.caught]
    named = [verdict for verdict in verdicts if verdict.named]
    misnamed = [verdict for verdict in verdicts if verdict.misnamed]
    losing_more = [verdict for verdict in verdicts if verdict.also_lost]
    return (
        f"{len(caught)} of {len(verdicts)} caught, {len(named)} named, {len(misnamed)} misnamed; "
        f"{len(losing_more)} also lose on another check"
    )


def _repeatability_text(rows: list[Repeatability]) -> str:
    worst = max(row.gap for row in rows)
    flagged = fmean(row.flagged for row in rows)
    points_coverage = fmean(row.points_coverage for row in rows)
    value_coverage = fmean(row.value_coverage for row in rows)
    return (
        f"the worst of {len(rows)} samples whose score varies moves by at most {worst:.1f} points in 95% of cases; "
        f"{flagged:.0%} flagged; intervals cover {points_coverage:.1%} (points) and {value_coverage:.1%} (measure)"
    )


def _long_run_text(check: CheckRuns) -> str:
    return f"{check.long_run_points:.1f} of {check.max_points:g} on {check.id} (value {check.long_run_value:.3g})"
