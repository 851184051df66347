"""`select_action` and `tick` are given, and may be rewritten. So only a mistake that has a name costs anything."""

from collections.abc import Iterator

from msgspec.structs import replace

from graders.author import Fault, Finding, Student
from graders.author.tabular import Tabular

from . import update_probes, wiring

_COST = 0.2
_DRAWS = 600
_SLIPS = (
    "select.value-for-action",
    "select.worst-action",
    "select.none-on-tie",
    "select.max-seeded-with-zero",
    "select.magnitudes",
    "select.rounded-values",
    "select.actions-miscounted",
)


def check_select_action(student: Student, table: Tabular) -> Iterator[Finding]:
    if not student.is_attempted("select_action"):
        return
    try:
        greedy = [item for item in table.select(student, "select_action") if isinstance(item, Finding)]
        slips = [replace(finding, cost=_COST) for finding in greedy if finding.mistake in _SLIPS]
        yield from slips or _check_exploring(student, table.actions)
    except Fault as fault:  # it may need what only a flight sets up, and then training is its test
        if fault.kind not in ("exception", "answer"):
            raise


def _check_exploring(student: Student, actions: int) -> Iterator[Finding]:
    def picks(best: int, chance: float) -> set[int]:
        return set(student.probe(update_probes.picks, best, chance, _DRAWS))

    if picks(0, 1.0) == {0} and len(picks(0, 0.0)) > 1:
        what = "select_action always picks the best action at explore_chance = 1, and picks at random at 0."
        yield student.finding(what, "select_action", "explore.inverted", cost=_COST)
        return
    # An action that is reached only as the best one is never explored.
    explored = (picks(0, 1.0) - {0}) | (picks(1, 1.0) - {1})
    never = set(range(actions)) - explored
    if len(never) == 1 and len(explored) > 1:
        what = (
            f"In {_DRAWS} choices at explore_chance = 1, it never tried action {min(never)} while another was better."
        )
        yield student.finding(what, "select_action", "explore.action-unreachable", cost=_COST)


def check_tick(student: Student) -> Iterator[Finding]:
    """No stand-in could mend this, so it shows in the learning points, and is only named here."""
    for task in ("angle", "hover"):
        taken, learnt = student.probe(wiring.decisions, task)
        moves = {step for step in taken if step.state != step.new_state}
        if len(moves) > 2 and len(moves & set(learnt)) < len(moves) / 2:
            state, action, after = min(moves - set(learnt))
            what = (
                f"In the {task} task, action {action} was chosen in the state {state:.60}, and {after:.60} followed. "
                "tick never passed that step to update."
            )
            yield at_tick(student, what, "tick.wrong-step", cost=0)
            return


def at_tick(student: Student, what: str, mistake: str, *, cost: float) -> Finding:
    """A finding that points at the learning controller's tick. The tutorial has one too."""
    return student.finding(what, "tick", mistake, cost=cost, file="q_learning_controller.py")
