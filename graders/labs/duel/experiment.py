"""The duel lab's learning runs. The sandbox hands over its greedy policy, and the judge fences with it."""

from collections.abc import Iterator
from statistics import fmean

from environments.duel.opponents import against_panel
from environments.duel.physics import ACTIONS, VIEWS, Policy
from graders.author import Counted, Evidence, Experiment
from graders.author.probes import Setup

from .inspection import inspection
from .learner import Fencers
from .twin import BOUTS_EACH, TESTS_COUNTED, FencingTwin


class Fencing(Experiment[Fencers]):
    """the fencer learns to beat the panel"""

    actions = len(ACTIONS)
    # Back, attack and parry change places. The first and the last action stay, since ties usually fall on them.
    permutation = (0, 2, 3, 1, 4)
    counted = Counted(TESTS_COUNTED)
    twin = FencingTwin
    policy: Policy  # as of the latest test

    def start(self, setup: Setup) -> Fencers:
        return self.student.create(Fencers, setup)

    def test(self, *, final: bool) -> float:
        """In per cent, with half a point for a draw."""
        self.policy = dict(zip(VIEWS, self.meant(self.learner.policy(), len(VIEWS)), strict=True))
        results = against_panel(self.policy.__getitem__, BOUTS_EACH, self.random)
        return 50 + 50 * fmean(fmean(scores) for scores in results.values())

    def inspect(self, *, struggling: bool) -> Iterator[Evidence]:
        return inspection(self.student, self.learner, self.policy, struggling=struggling)
