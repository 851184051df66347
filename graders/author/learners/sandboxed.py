"""What training runs and tests of weights share: an agent in the sandbox, and the judge's own episodes with it."""

import math
import pickle
from collections.abc import Iterator
from statistics import fmean
from typing import Any, ClassVar

from gymnasium.envs.registration import EnvSpec
from gymnasium.spaces import Discrete

from graders.author.learners.pictures import episode_figures
from graders.author.learners.world import World
from graders.engine.experiment import Experiment
from graders.engine.hooks import sent
from graders.engine.seeds import run_seed
from graders.engine.student import Evidence
from graders.sandbox.guest.learners.actions import Action, is_action
from graders.sandbox.guest.learners.handed_env import Outside
from graders.sandbox.guest.learners.lane import Lane, Terms
from graders.sandbox.guest.learners.trainee import Brief, Trainee

_EPISODES_AT_ONCE = 50
_BASELINE_EPISODES = 10


class SandboxedAgent(Experiment[Trainee]):
    # `learning_check` sets these in a subclass.
    world: ClassVar[World]
    max_steps: ClassVar[int | None]  # None for a bandit's one endless episode

    actions = 0  # a lane alters them itself, since they may be continuous
    _test_lanes_made = 0

    def turn(self, lane: int) -> int:
        """How this lane's actions are altered.

        They move a long way round, since neighbours often do much the same. How far differs between runs, so that a
        learner's first choice does not always meet the same meaning.
        """
        space = self.world.action_space
        if not self.plan.permuted:
            return 0
        if not isinstance(space, Discrete):
            return 1
        least = math.ceil(space.n / 4)
        return least + self.plan.test_seed % max(int(space.n) - 2 * least + 1, 1)

    def create_trainee(self, **parts: Any) -> Trainee:
        """`parts` are those of the Brief that differ between the kinds of run."""
        world = self.world
        spec = EnvSpec(world.spec.id, max_episode_steps=self.max_steps, reward_threshold=world.spec.reward_threshold)
        outside = Outside(world.observation_space, world.action_space, spec)
        brief = Brief(outside=outside, seed=self.student.seed, budget=self.plan.budget, **parts)
        pickled = sent(brief, *vars(brief.learner).values(), brief.make_copy and world.source)
        return self.student.create(Trainee, pickled)

    def play(self, agent: int, count: int) -> list[Lane]:
        """New secret episodes of this lane's agent. The sandbox is sent their observations, and nothing else."""
        lanes: list[Lane] = []
        while len(lanes) < count:
            playing = [self._test_lane(agent) for _ in range(min(count - len(lanes), _EPISODES_AT_ONCE))]
            lanes += playing
            while playing:
                observations = [lane.last.observation for lane in playing]
                actions = self.learner.actions(agent, pickle.dumps(observations))
                if len(actions) != len(playing):
                    self.student.reject()
                for lane, action in zip(playing, actions, strict=True):
                    lane.make(self.checked(action))
                playing = [lane for lane in playing if lane.is_playing]
        return lanes

    def checked(self, action: Action) -> Action:
        if not is_action(action, self.world.action_space):
            self.student.reject()
        return action

    def show_an_episode(self, title: str) -> Iterator[Evidence]:
        """The middle one of three."""
        middle = sorted(self.play(0, 3), key=lambda lane: lane.total)[1]
        return episode_figures(self.world, middle, title)

    @classmethod
    def baselines(cls, seed: int) -> dict[str, float]:
        def mean_return(action: Action | None) -> float:
            returns = []
            for number in range(_BASELINE_EPISODES):
                lane = cls._begun(run_seed(str(seed), number), turn=0)
                lane.spend_the_rest(action)
                returns.append(lane.total)
            return fmean(returns)

        found = {"random actions": mean_return(None)}
        if single_actions := cls.world.single_actions():
            found["the best single action"] = max(map(mean_return, single_actions))
        return found

    def _test_lane(self, agent: int) -> Lane:
        self._test_lanes_made += 1
        return self._begun(run_seed(str(self.plan.test_seed), "test", self._test_lanes_made), self.turn(agent))

    @classmethod
    def _begun(cls, seed: int, turn: int) -> Lane:
        lane = Lane(cls.world.make(), Terms(seed, cls.max_steps, budget=1, counts_episodes=True, turn=turn))
        lane.make(None)
        return lane
