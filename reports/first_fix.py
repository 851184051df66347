"""What a student should fix first, and how many points hang on it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from reports.model import CheckResult, Finding


@dataclass
class FirstFix:
    check: CheckResult
    finding: Finding | None
    waiting: list[CheckResult]  # skipped because of it
    unexplained: list[CheckResult]  # skipped, with no record of what they wait for

    def cost_text(self) -> str:
        lost = _points([self.check])
        if self.waiting:
            text = (
                f"It holds back {_points([self.check, *self.waiting])}: {lost} in this check, "
                f"and {_points(self.waiting)} in {_checks(self.waiting)} that had to be skipped."
            )
        else:
            text = f"This check lost {lost}."
        if self.unexplained:
            text += f" Also skipped: {_checks(self.unexplained)}, worth {_points(self.unexplained)}."
        return text


def first_fix(checks: Sequence[CheckResult], set_by_staff: Collection[str]) -> FirstFix | None:
    """The first check that lost points. A skipped one only if no other did, as when `check --only` hides its cause."""
    checks = [check for check in checks if check.id not in set_by_staff]
    losing = [check for check in checks if check.status in ("failed", "partial")]
    skipped = [check for check in checks if check.status == "skipped"]
    if not losing and not skipped:
        return None
    first = (losing or skipped)[0]
    skipped = [check for check in skipped if check is not first]
    causes = {first.id} | (set() if losing else set(first.waits_for))
    waiting = []
    for check in skipped:
        if causes.intersection(check.waits_for):
            waiting.append(check)
            causes.add(check.id)
    costliest = max(first.findings, key=lambda finding: finding.cost, default=None)
    return FirstFix(first, costliest, waiting, [check for check in skipped if not check.waits_for])


def _points(checks: Sequence[CheckResult]) -> str:
    lost = round(sum(check.max_points - check.points for check in checks), 6)
    return "1 point" if lost == 1 else f"{lost:g} points"


def _checks(checks: Sequence[CheckResult]) -> str:
    return "1 check" if len(checks) == 1 else f"{len(checks)} checks"
