"""What `calibrate` measures, as `calibration.json` stores it and its page shows it."""

import json

from msgspec import Struct

from reports.figures import Chart, Mark, Series
from reports.model import Measure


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
        worst, median, best = self.values[0], self.values[len(self.values) // 2], self.values[-1]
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
        lines = [
            f"        - {{value: {step.value:.10g}, share: {step.share:g}"
            + f", name: {json.dumps(step.name, ensure_ascii=False)}" * bool(step.name)
            + "}"
            for step in self.proposed
        ]
        return "\n".join(["      thresholds:", *lines])

    def chart(self) -> Chart:
        ends = [1.0, float(len(self.values))]
        series = [
            Series("dots", list(range(1, len(self.values) + 1)), self.values, "a run of the reference"),
            Series("line", ends, [self.chance] * 2, "chance", 1),
        ]
        marks = [Mark("y", step.value, f"{step.share:.0%} at {step.value:g}") for step in self.proposed]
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

    def headlines(self) -> list[tuple[str, str]]:
        lines = [(f"Thresholds of {proposal.check}", proposal.text()) for proposal in self.proposals]
        if wrong := self.wrong:
            caught, named, misnamed = (
                sum(bool(getattr(v, name)) for v in wrong) for name in ("caught", "named", "misnamed")
            )
            collateral = sum(bool(verdict.also_lost) for verdict in wrong)
            lines += [
                (
                    "Wrong variants",
                    f"{caught} of {len(wrong)} caught, {named} named, {misnamed} misnamed; "
                    f"{collateral} also lose on another check",
                )
            ]
        if correct := self.correct:
            marked, flagged = sum(bool(v.lost) for v in correct), sum(bool(v.flags) for v in correct)
            lines += [("Correct variants", f"{marked} of {len(correct)} lose a rule point, {flagged} flagged")]
        if record := self.reference:
            bound = f"its loss rate is below {record.loss_rate_bound:.1%}, with 95% confidence"
            lines += [
                ("Reference", f"full marks on {record.seeds - record.losses} of {record.seeds} course seeds; {bound}")
            ]
        for label, name in (("Between seeds", "default"), ("After --settle", "settled")):
            if rows := [row for sample in self.samples if (row := getattr(sample, name)) and row.gap]:
                worst, flags = max(row.gap for row in rows), sum(row.flagged for row in rows) / len(rows)
                cover = [
                    sum(getattr(row, kind) for row in rows) / len(rows)
                    for kind in ("points_coverage", "value_coverage")
                ]
                text = (
                    f"the worst of {len(rows)} samples whose score varies moves by "
                    f"at most {worst:.1f} points in 95% of cases; {flags:.0%} flagged"
                )
                lines += [(label, f"{text}; intervals cover {cover[0]:.1%} (points) and {cover[1]:.1%} (measure)")]
        if self.samples:
            lines += [
                ("Ranking", f"{len(self.misranked)} of {self.pairs} pairs are graded clearly apart in the wrong order")
            ]
        for sample in (sample for sample in self.samples if sample.kind == "luck"):
            earned = [
                f"{c.long_run_points:.1f} of {c.max_points:g} on {c.id} (value {c.long_run_value:.3g})"
                for c in sample.checks
            ]
            lines += [("Luck floor", f"{sample.name}: {', '.join(earned)}")]
        return lines

    def charts(self) -> list[Chart]:
        varying = [
            (sample, sum(check.long_run_points for check in sample.checks)) for sample in self.samples if sample.default
        ]
        gaps = [
            Series(
                "dots",
                [points for _, points in varying],
                [getattr(sample, name).gap for sample, _ in varying],
                label,
                colour,
            )
            for colour, (name, label) in enumerate((("default", "by default"), ("settled", "after --settle")))
        ]
        checks = [check for sample in self.samples for check in sample.checks]
        most = max((check.max_points for check in checks), default=1.0)
        graded = [
            Series("dashed", [0, most], [0, most], "exact", 7),
            Series(
                "dots",
                [check.long_run_points for check in checks],
                [check.points for check in checks],
                "one check of one sample",
            ),
        ]
        return [
            Chart(
                "Gap between two course seeds",
                "long-run learning points",
                "points, in 95% of cases",
                gaps,
                [Mark("y", 3, "3 points")],
            ),
            Chart("One grading against the long run", "long-run points", "points as graded", graded),
        ]
