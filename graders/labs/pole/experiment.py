"""The pole lab's learning runs. The student's loop trains, and the judge plays the greedy games in between."""

from collections.abc import Iterator

from environments.cartpole.physics import Observation
from environments.pole.physics import POLE
from graders.author import Counted, Evidence, Experiment, mean_length, play_episode
from graders.author.probes import Setup

from . import inspection
from .learner import PoleLearner
from .twin import GAMES_IN_A_TEST, TESTS_COUNTED, SurvivingTwin


class Surviving(Experiment[PoleLearner]):
    """the agent learns to keep the pole up"""

    actions = POLE.actions
    permutation = (4, 3, 2, 1, 0)  # the mirror image, which is just as hard however ties are broken
    counted = Counted(TESTS_COUNTED)
    twin = SurvivingTwin
    design = 0  # the first is graded
    games_in_a_test = GAMES_IN_A_TEST

    def start(self, setup: Setup) -> PoleLearner:
        return self.student.create(PoleLearner, setup, self.design)

    def test(self, *, final: bool) -> float:
        return mean_length(POLE, self._act, self.random, self.games_in_a_test)

    def inspect(self, *, struggling: bool) -> Iterator[Evidence]:
        if struggling:
            yield from inspection.reasons(self.student, self.learner)
        yield inspection.game_replay(self.learner, play_episode(POLE, self._act, self.random))
        yield inspection.policy_chart(self.learner)

    def _act(self, observations: list[Observation]) -> list[int]:
        return self.meant(self.learner.act(observations), len(observations))
