"""The duel lab's learning runs. The sandbox hands over its greedy policy, and the judge fences with it."""

from collections.abc import Iterator
from random import Random
from statistics import fmean

from environments.duel.opponents import against_panel
from environments.duel.physics import ACTIONS, VIEWS, Policy
from graders.grading.experiment import Experiment, Run
from graders.grading.verified import best_untrained, checked_policy
from graders.grading.work import Evidence, Work
from graders.labs.duel.inspection import inspection
from graders.sandbox.faults import Fault

_STAGES, _STAGES_THAT_COUNT, _BOUTS_EACH = 10, 3, 20
_LONGEST_STRETCH = 500  # bouts between two messages
_EARLY_TENTHS = (0, 1, 2, 4, 7)  # of the first stage, by whose end a curve may already be at the top


def policy_after(work: Work, bouts: int, *, permuted: bool = False, through: str = "select") -> Policy:
    policy = work.session.call("policy_after", bouts, through, returns=bytes)
    actions = checked_policy(work, policy, len(VIEWS), len(ACTIONS))
    return {seen: (action + permuted) % len(ACTIONS) for seen, action in zip(VIEWS, actions, strict=True)}


def policies(
    work: Work, budget: int, *, permuted: bool = False, watching: bool = False, early: bool = False
) -> Iterator[tuple[int, Policy]]:
    """Train, and yield the number of bouts and the left fencer's policy after each stage, or also `early` on."""
    work.session.run("begin", work.seed, permuted, watching)
    stages = max(_STAGES, budget // _LONGEST_STRETCH)
    ends = [budget * stage // stages for stage in range(1, stages + 1)]
    for bouts in [*sorted({ends[0] * tenths // 10 for tenths in _EARLY_TENTHS if early}), *ends]:
        yield bouts, policy_after(work, bouts, permuted=permuted)


def panel_score(policy: Policy, random: Random) -> float:
    """In per cent, with half a point for a draw."""
    return 50 + 50 * fmean(map(fmean, against_panel(policy.__getitem__, _BOUTS_EACH, random).values()))


def train(
    work: Work, run: Run, budget: int, *, permuted: bool = False, watching: bool = False, early: bool = False
) -> Policy:
    """Fills in `run` as it goes, so that a fault does not lose the stages before it."""
    random = Random(work.seed + 1)
    for bouts, policy in policies(work, budget, permuted=permuted, watching=watching, early=early):
        run.curve.append((bouts, panel_score(policy, random)))
        run.value = sum(value for _, value in run.curve[-_STAGES_THAT_COUNT:]) / _STAGES_THAT_COUNT
    return policy


class Fencing(Experiment):
    """the fencer learns to beat the panel"""

    def run(self, work: Work, *, permuted: bool) -> Run:
        run = Run(0.0, [])
        try:
            train(work, run, work.learning.budget, permuted=permuted)
        except Fault as fault:
            run.fault = work.finding_for(fault)
        return run

    def untrained(self, work: Work) -> float:
        def play(function: str) -> float:
            work.session.run("begin", work.seed, False, False)
            return panel_score(policy_after(work, 0, through=function), Random(work.seed))

        return best_untrained(work, play)

    def inspect(self, work: Work, *, struggling: bool) -> Iterator[Evidence]:
        policy = train(work, Run(0.0, []), work.learning.budget, watching=True)
        yield from inspection(work, policy, struggling=struggling)
