"""The maze lab's learning runs. The sandbox hands over its greedy policy, and the judge follows it."""

import math
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from statistics import fmean

from environments.maze.generating import generated, inverted
from environments.maze.maps import parse, written
from environments.maze.physics import ACTIONS, DISCOUNT, Maze, Observation
from environments.maze.scene import picture
from environments.maze.solving import Route, best_route, follow
from graders.grading.experiment import Experiment, Run
from graders.grading.verified import best_untrained, checked_policy
from graders.grading.work import Evidence, Work
from graders.rules.poor_learning import explain_watched
from graders.rules.situations import Census
from graders.sandbox.faults import Fault
from reports.figures import Replay, Table, replay
from reports.model import Finding

_STAGES, _LONGEST_STAGE = 8, 30_000
_EXACT = 1e-6
# Nothing in a maze is random, and episodes begin everywhere.
_HARMLESS_HERE = ("learning.exploration-stays-high", "learning.steps-too-large")


@dataclass
class Trial:
    """One maze, and how the greedy route through it did after each stage of training."""

    name: str
    maze: Maze
    routes: list[Route] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.best = best_route(self.maze)

    def share(self, stage: int = -1) -> float:
        """In per cent of the way from pacing up and down for ever to the best return. Training stops at 100."""
        if not self.routes:
            return 0.0
        value, idle = self.routes[min(stage, len(self.routes) - 1)].value, self.maze.rewards.floor / (1 - DISCOUNT)
        if value >= self.best.value - _EXACT:
            return 100.0
        return 100 * max(0.0, (value - idle) / (self.best.value - idle)) if self.best.value > idle else 0.0

    def follow_policy(self, work: Work, steps: int, *, permuted: bool = False, through: str = "select") -> None:
        situations = self.maze.situations
        policy = work.session.call("policy_after", steps, through, returns=bytes)
        actions = dict(zip(situations, checked_policy(work, policy, len(situations), len(ACTIONS)), strict=True))
        self.routes.append(follow(self.maze, lambda seen: (actions[seen] + permuted) % len(ACTIONS)))

    def train(self, work: Work, budget: int, *, permuted: bool = False, watching: bool = False) -> None:
        work.session.run("begin", written(self.maze), work.seed, budget, permuted, watching)
        for steps in stages(budget):
            self.follow_policy(work, steps, permuted=permuted)
            if self.share() == 100:
                return


def stages(budget: int) -> list[int]:
    count = max(_STAGES, math.ceil(budget / _LONGEST_STAGE))
    return [budget * stage // count for stage in range(1, count + 1)]


def generated_trials(seed: int) -> list[Trial]:
    trials = list(map(copy, _generated(seed)))
    for trial in trials:
        trial.routes = []
    return trials


@lru_cache(24)
def _generated(seed: int) -> list[Trial]:
    """Run i has the same mazes for every student, and solving them takes longer than training in them."""
    random = Random(seed)
    return [
        Trial("a heart on the way", generated(random, 1, backtracking=False)),
        Trial("two hearts, with backtracking", generated(random, 2, backtracking=True)),
        Trial("three hearts, with backtracking", generated(random, 3, backtracking=True)),
        Trial("negated rewards", inverted(generated(random, 2, backtracking=True))),
    ]


def summed_up(trials: list[Trial], budget: int) -> Run:
    shares = [fmean(trial.share(stage) for trial in trials) for stage in range(len(stages(budget)))]
    return Run(shares[-1], list(zip(map(float, stages(budget)), shares, strict=True)))


def census(work: Work, map_text: str) -> Census[Observation]:
    def describe(seen: Observation) -> str:
        return f"position = {seen[0]}, hearts = {seen[1]}"

    return Census(work, "encode", map_text, parse(map_text).situations, describe)


class Navigating(Experiment):
    """the robot learns the best route"""

    def run(self, work: Work, *, permuted: bool) -> Run:
        trials, fault = generated_trials(work.seed), None
        try:
            for trial in trials:
                trial.train(work, work.learning.budget, permuted=permuted)
        except Fault as raised:
            fault = work.finding_for(raised)
        run = summed_up(trials, work.learning.budget) if trials[0].routes else Run(0.0)
        run.fault = fault
        return run

    def untrained(self, work: Work) -> float:
        def play(function: str) -> float:
            trials = generated_trials(work.seed)
            for trial in trials:
                work.session.run("begin", written(trial.maze), work.seed, 0, False, False)
                trial.follow_policy(work, 0, through=function)
            return fmean(trial.share() for trial in trials)

        return best_untrained(work, play)

    def inspect(self, work: Work, *, struggling: bool) -> Iterator[Evidence]:
        trials = generated_trials(work.seed)
        for trial in trials:
            trial.train(work, work.learning.budget)
        yield from inspection(work, trials, work.learning.budget, struggling=struggling)


def inspection(work: Work, trials: list[Trial], budget: int, *, struggling: bool) -> Iterator[Evidence]:
    """The trials have been trained in this process."""
    worst = min(trials, key=lambda trial: (trial.share(), not trial.best.backtracks, -len(trial.maze.hearts)))
    if struggling:
        found = next(filter(None, (_needs_memory(work, trial) for trial in trials if trial.share() < 100)), None)
        if found:
            yield found
        else:
            Trial(worst.name, worst.maze).train(work, budget, watching=True)
            reasons = explain_watched(work, state="encode", horizon=8)
            yield from (reason for reason in reasons if reason.mistake not in _HARMLESS_HERE)
    rows = [
        [t.name, f"{t.maze.states:,}", f"{t.routes[-1].value:.2f}", f"{t.best.value:.2f}", f"{t.share():.0f}%"]
        for t in trials
    ]
    caption = "The best return comes from value iteration. Pacing up and down for ever counts as 0%."
    yield Table("The mazes of a typical run", ["maze", "states", "your return", "best return", "share"], rows, caption)
    yield _replay(worst)


def _needs_memory(work: Work, trial: Trial) -> Finding | None:
    """Two moments of the best route that call for different moves, and have one state."""
    moves, states = (
        dict(zip(trial.best.observations, trial.best.actions, strict=False)),
        census(work, written(trial.maze)),
    )
    pair = states.confused(lambda one, other: one in moves and other in moves and moves[one] != moves[other])
    if not pair:
        return None
    what = (
        f"In the maze with {trial.name}, your robot's return is {trial.routes[-1].value:.1f}, and the best is "
        f"{trial.best.value:.1f}.\n{states.sharing(*pair)}\n"
        f"The best route goes {ACTIONS[moves[pair[0]]]} in the first, and {ACTIONS[moves[pair[1]]]} in the second."
    )
    return work.finding(what, "encode", "learning.route-needs-memory", cost=0)


def _replay(trial: Trial) -> Replay:
    route, moments = trial.routes[-1], []
    ending = "the episode ends" if route.loops_from is None else "from here it repeats itself for ever"
    for step, seen in enumerate(route.observations):
        is_last = step == len(route.actions)
        doing = ending if is_last else f"goes {ACTIONS[route.actions[step]]}, for {route.rewards[step]:+g}"
        trail = [position for position, _ in route.observations[: step + 1]]
        moments.append((picture(trial.maze, seen, trail), f"Step {step} · hearts left: {sum(seen[1])} · {doing}"))
    return replay(f"Your robot in the maze with {trial.name}", moments, 4, "Always taking the best action.")
