"""What a learning check can measure. Each is worked out in the judge, from its own copy of the world."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from statistics import fmean
from typing import TYPE_CHECKING, Any, ClassVar

from graders.author.gymnasium_world import require_count
from graders.author.learners.world import World
from graders.sandbox.guest.learners.lane import Env
from graders.sandbox.host.faults import Fault

if TYPE_CHECKING:
    from graders.author.learners.training import TrainingRun

_SHORT_TEST_EPISODES = 2
_RECENT_EPISODES = 10
_LARGEST_VALUE = 1e100  # so that its square is a number


class Measure(ABC):
    stop_early: bool = False
    # Whether it covers all of the budget. If so, the judge spends at random what a learner leaves.
    is_of_all_training: ClassVar[bool] = False

    @property
    def ask(self) -> Callable[[Any, Any], Any] | None:
        """What the sandbox calls to question the agent."""
        return None

    def allows_a_copy(self, world: World) -> bool:
        """Whether a copy of the world, with its seed, tells student code nothing about what is scored."""
        return False

    @abstractmethod
    def take(self, run: "TrainingRun", *, final: bool) -> float:
        """Its value now. Unless it is `final`, it may be a rough one."""


@dataclass(frozen=True)
class FinalReturn(Measure):
    """The mean return of the trained agent, over secret episodes that the judge plays."""

    act: Callable[[Any, Any], Any]  # (agent, observation)
    _: KW_ONLY
    episodes: int = 20
    stop_early: bool = True

    def __post_init__(self) -> None:
        require_count("episodes", self.episodes)

    @property
    def ask(self) -> Callable[[Any, Any], Any]:
        return self.act

    def allows_a_copy(self, world: World) -> bool:
        return True

    def take(self, run: "TrainingRun", *, final: bool) -> float:
        if not run.has_agent:
            return run.recent_return(_RECENT_EPISODES)
        if not final:
            rough = run.test_return(min(_SHORT_TEST_EPISODES, self.episodes))
            if not run.is_enough(rough):
                return rough
        return run.test_return(self.episodes)


@dataclass(frozen=True)
class TrainingReturn(Measure):
    """The mean return of the `last` training episodes, or with None of all."""

    last: int | None = 20
    _: KW_ONLY
    stop_early: bool = True

    def __post_init__(self) -> None:
        if self.last is None:
            object.__setattr__(self, "stop_early", False)
        else:
            require_count("last", self.last)

    @property
    def is_of_all_training(self) -> bool:  # type: ignore[override]
        return self.last is None

    def allows_a_copy(self, world: World) -> bool:
        return not world.has_random_steps

    def take(self, run: "TrainingRun", *, final: bool) -> float:
        if self.last is None:
            return run.recent_return(None)
        so_far = run.recent_return(self.last)
        if not final and not run.is_enough(so_far):
            return so_far
        # Episodes that were never played earn nothing, or one lucky episode would do.
        played = min(self.last, *(len(lane.returns) for lane in run.lanes))
        return (played * so_far + (self.last - played) * run.learning.no_marks) / self.last


@dataclass(frozen=True)
class Regret(Measure):
    """The sum over the budget of what each action was expected to lose against the best one."""

    of_action: Callable[[Any, Any], float]  # (env, action), asked in the judge before each step

    is_of_all_training = True

    def take(self, run: "TrainingRun", *, final: bool) -> float:
        return run.regret / len(run.lanes)


@dataclass(frozen=True)
class PredictionError(Measure):
    """The root mean square of the differences between the agent's values and the true ones."""

    value: Callable[[Any, Any], Any]  # (agent, state)
    truth: Mapping[Any, float] | Callable[[Any], Mapping[Any, float]]  # by state. A function is given the judge's env

    @property
    def ask(self) -> Callable[[Any, Any], Any]:
        return self.value

    def take(self, run: "TrainingRun", *, final: bool) -> float:
        if not run.has_agent:
            return math.nan
        return fmean(root_mean_square(self.compared(run, lane)) for lane in range(len(run.lanes)))

    def true_values(self, env: Env) -> Mapping[Any, float]:
        return self.truth(env.unwrapped) if callable(self.truth) else self.truth

    def compared(self, run: "TrainingRun", lane: int) -> list[tuple[float, float]]:
        """The agent's value and the true one, for each state."""
        truth = self.true_values(run.lanes[lane].env)
        values = run.values(lane, list(truth))
        for state, value in zip(truth, values, strict=True):
            if not abs(value) < _LARGEST_VALUE:
                raise Fault("answer", f"Your value of {state!r} is {value:g}: the values have diverged.")
        scale = run.lanes[lane].terms.reward_scale
        return [(value / scale, float(true)) for value, true in zip(values, truth.values(), strict=True)]


def root_mean_square(pairs: list[tuple[float, float]]) -> float:
    return math.sqrt(fmean((one - other) ** 2 for one, other in pairs))
