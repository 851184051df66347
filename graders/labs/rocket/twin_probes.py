"""Finds out a rocket controller's design, inside the sandbox."""

import math
from collections.abc import Callable
from itertools import pairwise
from random import Random
from typing import Any

from msgspec import Struct

from environments.rocket import flights
from environments.rocket.observer import Observer
from environments.rocket.physics import Rocket
from graders.author.probes import (
    Code,
    Grid,
    MemoryWatch,
    Reading,
    Refusal,
    Refused,
    Reward,
    Rule,
    find_grid,
    find_reward,
    random_point,
    tabulate,
)

from .stand_ins import controller_for_training
from .twin_rule import RuleFinder

# No flight gets faster than 29, at which drag balances gravity and all three engines.
READINGS = (
    Reading("angle", reach=math.pi, usual=0.3),
    Reading("vx", reach=32.0, usual=1.5),
    Reading("vy", reach=32.0, usual=1.0),
)
_REWARD_CASES = 300
_NEAR = (0.11, 0.22, 0.33)
_FAR = (-1.3, 2.7, -3.1)


class Found(Struct, tag=True):
    grid: Grid
    reward: Reward
    rule: Rule
    patterns: list[int]  # of engines, for each action
    epsilons: list[float]  # for each flight, or one for all
    alphas: list[float]  # for each number of earlier visits, or one for all


def find_design(code: Code, task: str, budget: int) -> Found | Refusal:
    try:
        return _find(code, task, budget)
    except Refused as refused:
        return Refusal(str(refused))


def _find(code: Code, task: str, budget: int) -> Found:
    def new_controller(rocket: Rocket | None = None) -> Any:
        return controller_for_training(code, rocket or Rocket(), task)

    first = new_controller()
    observer = Observer(type(first), task)
    memory = MemoryWatch()
    patterns = _patterns(new_controller)
    hold = _hold(new_controller)
    epsilons = _epsilons(new_controller(), budget // flights.TRAINING_TICKS, memory)

    random = Random(0)
    points = [random_point(READINGS, random) for _ in range(_REWARD_CASES)]
    reward = _reward(code, observer, points)
    grid, examples = find_grid(observer.state, READINGS)

    finder = RuleFinder(new_controller, first, [observer.state(point) for point in examples])
    # Few entries get more than one decision in ten. A run that goes beyond this ends the twin's service.
    alphas = finder.alphas(most_visits=budget // min(2 * hold, 20) + 1000)
    rule = finder.rule(alphas, epsilons, [float(observer.reward(point)) for point in points], hold)
    memory.require_unchanged()
    return Found(grid, reward, rule, patterns, epsilons, alphas)


def _patterns(new_controller: Callable[[Rocket], Any]) -> list[int]:
    rocket = Rocket()
    controller = new_controller(rocket)

    def after(pattern: int) -> list[int]:
        effects = []
        for action in range(controller.NUM_ACTIONS):
            rocket.pattern = pattern
            controller.perform_action(action)
            effects.append(rocket.pattern)
        return effects

    patterns = after(0)
    if any(after(pattern) != patterns for pattern in patterns):
        raise Refused("what an action fires depends on the action before it")
    return patterns


def _hold(new_controller: Callable[[Rocket], Any]) -> int:
    """The ticks between two decisions, while the readings stay the same."""
    controller = new_controller(Rocket())
    select_action = controller.select_action
    decided_at = []

    def overhear(state: Any) -> Any:
        decided_at.append(time)
        return select_action(state)

    controller.select_action = overhear
    flights.forget_last_decision(controller)
    for time in range(flights.TEST_TICKS):
        controller.tick(time)
    gaps = {later - earlier for earlier, later in pairwise(decided_at)}
    if decided_at[:1] != [0] or len(gaps) > 1:
        raise Refused("its tick does not decide at once, and then at even intervals")
    return gaps.pop() if gaps else flights.TEST_TICKS


def _epsilons(controller: Any, flight_count: int, memory: MemoryWatch) -> list[float]:
    """`begin_flight` may change explore_chance. The real run shows whether anything else does."""
    chances = []
    for _ in range(flight_count):
        flights.forget_last_decision(controller)
        chances.append(flights.explore_chance(controller))
    epsilons = tabulate(chances.__getitem__, flight_count, memory)
    return epsilons[:1] if len(set(epsilons)) == 1 else epsilons


def _reward(code: Code, observer: Observer, points: list[tuple[float, ...]]) -> Reward:
    paid = [observer.reward(point) for point in points]
    if paid != [observer.reward(point) for point in points]:
        raise Refused("its reward is not the same each time for the same readings")
    owner = code.module("state_and_reward").StateAndReward
    functions = [getattr(owner, name, None) for name in ("get_reward_hover", "get_reward_angle")]
    function = next((one for one in functions if _gives(one, points, paid)), None)
    if function is None:
        raise Refused("its tick does not pay what a reward function gives for the readings")
    formula = find_reward(lambda *numbers: function(*numbers[:3]), [(*point, 0.0, 0.0) for point in points])

    near = observer.reward(_NEAR)
    far = observer.reward(_FAR)
    # The observer is at _FAR now, so this is the reward for a step from there to _NEAR.
    is_from_before = near == far or observer.rewards_along([_NEAR])[:1] != [near]
    return Reward(formula, is_from_before=is_from_before)


def _gives(function: Any, points: list[tuple[float, ...]], rewards: list[Any]) -> bool:
    try:
        return [function(*point) for point in points] == rewards
    except Exception:  # the other task's function need not work
        return False
