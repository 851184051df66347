"""The one loop that chooses and learns. Numba compiles it for each world, so it is written in the subset that it knows.

Nothing here checks an index. packing.py has checked the design.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from graders.twin.design import UNKNOWN_STATE, Arithmetic, Ties
from graders.twin.evaluating import evaluate

WORLD: Any = None  # compiling.py gives each world its own copy of `play`, in which this is its TwinWorld

# Why `play` returned.
DONE = 0
REACHED_GOAL = 1
UNKNOWN_READINGS = 2
UNKNOWN_REWARD = 3
BEYOND_SCHEDULE = 4
BEYOND_RECORD = 5

_NO_STATE = -2


class Packed(NamedTuple):
    """A design, as arrays and numbers."""

    edges: Any  # a row for each reading
    edge_counts: Any
    reach: Any
    states: Any
    code: Any  # a row for each instruction: op, target, left, right
    constants: Any
    reward_table: Any
    reward_is_from_before: bool
    commands: Any
    epsilons: Any
    alphas: Any
    alpha_by_visits: bool
    visit_offset: float
    gamma: float
    explores_others_only: bool
    ending_reward_weight: float
    ending_bonus: float
    ending_future_weight: float
    ending_overwrites: bool
    arithmetic: int
    single_precision: bool
    future_of_tried_only: bool
    hold: int


class Memory(NamedTuple):
    """What a run changes."""

    q: Any  # by side, state and action
    visits: Any  # likewise, if the design needs them
    registers: Any
    sides: Any  # a SIDE for each
    waiting: Any  # for each side, the STEPs that are learnt from after the episode


class Task(NamedTuple):
    """What to play."""

    learns: bool  # otherwise it is greedy too
    ties: int
    zero_ties: int
    first_episode: int
    max_ticks: int  # in an episode
    budget: int  # of ticks. An episode that it cuts short is learnt from, but not counted
    window: int
    goal: float  # it stops once the last `window` scores add up to this
    starts: Any  # a row for each episode, or none to draw them
    data: Any
    lengths: Any  # to be filled in, for as many episodes as are wanted
    scores: Any


class Log(NamedTuple):
    """For following a real run: its actions are given, and the rest is filled in. Otherwise all are empty."""

    choices: Any  # CHOICEs
    steps: Any  # STEPs
    counts: Any  # of those two, so far


SIDE = np.dtype(
    [("state", "i8"), ("action", "i8"), ("held", "i8"), ("waiting", "i8"), ("reward", "f8")],
    align=True,
)
STEP = np.dtype(
    [("state", "i4"), ("action", "i4"), ("next_state", "i4"), ("ended", "?"), ("reward", "f8")],
    align=True,
)
CHOICE = np.dtype(
    [
        ("action", "i4"),
        ("state", "i4"),
        ("best", "i8"),  # a bit for each action that is tied for the best
        ("all_zero", "?"),
        ("lead", "f8"),  # of the best value over the next, as a share of its size
        ("epsilon", "f8"),
    ],
    align=True,
)


def play(design: Packed, memory: Memory, task: Task, log: Log, random: Any) -> tuple[int, int, int]:
    """Returns why it stopped, the number of whole episodes, and their ticks."""
    spent = 0
    recent = 0.0
    for played in range(len(task.lengths)):
        episode = task.first_episode + played
        epsilon = scheduled(design.epsilons, episode) if task.learns else 0.0
        alpha = scheduled(design.alphas, episode) if task.learns and not design.alpha_by_visits else 0.0
        if math.isnan(epsilon + alpha):
            return BEYOND_SCHEDULE, played, spent
        if len(task.starts):
            situation = WORLD.start_at(task.starts[played], task.data)
        else:
            situation = WORLD.start(random, task.data)
        for side in range(WORLD.sides):
            memory.sides[side].state = _NO_STATE
            memory.sides[side].waiting = 0

        last_tick = min(task.max_ticks, task.budget - spent)
        tick = 0
        score = 0.0
        world_reward = 0.0
        ended = False
        while True:
            is_over = ended or tick == last_tick
            if is_over and not WORLD.learns_from_last_step:
                break
            for side in range(WORLD.sides):
                if not (ended or WORLD.may_choose(situation, side)):
                    continue
                own = memory.sides[side]
                readings = WORLD.readings(situation, side)
                state = _state_of(design, readings)
                if state == UNKNOWN_STATE:
                    return UNKNOWN_READINGS, played, spent
                own.held += 1
                if own.held < design.hold and state == own.state and not is_over:
                    continue

                if task.learns and (design.reward_is_from_before or own.state != _NO_STATE):
                    reward = _reward_of(design, memory.registers, readings, world_reward, ended)
                    if not math.isfinite(reward):
                        return UNKNOWN_REWARD, played, spent
                    if design.reward_is_from_before:
                        reward, own.reward = own.reward, reward
                    if own.state == _NO_STATE:
                        pass
                    elif WORLD.learns_after_episode:
                        _note_step(memory.waiting[side, own.waiting], own.state, own.action, reward, state, ended)
                        own.waiting += 1
                    else:
                        trouble = learn(design, memory, log, side, own.state, own.action, reward, state, ended, alpha)
                        if trouble:
                            return trouble, played, spent

                if is_over:
                    continue
                if not len(log.choices):
                    own.action = choose(design, task, memory.q, side, state, epsilon, random)
                elif log.counts[0] < len(log.choices):
                    own.action = follow(log, memory.q, side, state, epsilon)
                else:
                    return BEYOND_RECORD, played, spent
                own.state = state
                own.held = 0
            if is_over:
                break
            first = design.commands[memory.sides[0].action]
            second = design.commands[memory.sides[WORLD.sides - 1].action]
            situation, world_reward, ended = WORLD.step(situation, first, second, random, task.data)
            tick += 1
            score += WORLD.score(situation, world_reward, tick)

        for side in range(WORLD.sides if WORLD.learns_after_episode else 0):
            for index in range(memory.sides[side].waiting):
                step = memory.waiting[side, index]
                trouble = learn(
                    design, memory, log, side, step.state, step.action, step.reward, step.next_state, step.ended, alpha
                )
                if trouble:
                    return trouble, played, spent
        if not ended and tick < task.max_ticks:
            return DONE, played, spent

        spent += tick
        task.lengths[played] = tick
        task.scores[played] = score
        recent += score
        if played >= task.window:
            recent -= task.scores[played - task.window]
        if recent >= task.goal:
            return REACHED_GOAL, played + 1, spent
        if spent == task.budget:
            return DONE, played + 1, spent
    return DONE, len(task.lengths), spent


def scheduled(values: Any, index: int) -> Any:
    if len(values) == 1:
        return values[0]
    return values[index] if index < len(values) else math.nan


def _state_of(design: Packed, readings: Any) -> Any:
    if not len(design.edge_counts):
        cell = int(readings[0])
        return design.states[cell] if 0 <= cell < len(design.states) else UNKNOWN_STATE
    cell = 0
    for axis in range(len(readings)):
        value = readings[axis]
        if not abs(value) <= design.reach[axis]:
            return UNKNOWN_STATE
        count = design.edge_counts[axis]
        cell *= count + 1
        # Counting is quicker than a search, whose jumps the processor cannot predict.
        for index in range(count):
            cell += value >= design.edges[axis, index]
    return design.states[cell] if len(design.states) else cell


def _reward_of(design: Packed, registers: Any, readings: Any, world_reward: float, ended: bool) -> Any:
    if len(design.reward_table):
        return design.reward_table[int(readings[0])]
    if not len(design.code):
        return world_reward
    for axis in range(len(readings)):
        registers[axis] = readings[axis]
    registers[len(readings)] = world_reward
    registers[len(readings) + 1] = ended
    return evaluate(design.code, design.constants, registers)


def choose(design: Packed, task: Task, q: Any, side: int, state: int, epsilon: float, random: Any) -> int:
    actions = q.shape[2]
    best = 0
    highest = q[side, state, 0]
    tied = 1
    for action in range(1, actions):
        value = q[side, state, action]
        tied = 1 if value > highest else tied + (value == highest)
        best = action if value > highest else best
        highest = max(highest, value)
    if tied > 1:
        ties = task.zero_ties if tied == actions and highest == 0 else task.ties
        if ties != Ties.FIRST.value:
            passed = tied - 1 if ties == Ties.LAST.value else int(random.random() * tied)
            for action in range(best + 1, actions):
                if passed and q[side, state, action] == highest:
                    best = action
                    passed -= 1
    if epsilon > 0 and random.random() < epsilon:
        if design.explores_others_only:
            return (best + 1 + int(random.random() * (actions - 1))) % int(actions)
        return int(random.random() * actions)
    return best


def follow(log: Log, q: Any, side: int, state: int, epsilon: float) -> Any:
    """The real run's next action. It also notes what the twin would have based its own choice on."""
    choice = log.choices[log.counts[0]]
    log.counts[0] += 1
    highest = _highest(q, side, state)
    runner_up = -math.inf
    choice.best = 0
    for action in range(q.shape[2]):
        if q[side, state, action] == highest:
            choice.best |= 1 << action
        else:
            runner_up = max(runner_up, q[side, state, action])
    choice.all_zero = highest == 0 and runner_up == -math.inf
    choice.lead = (highest - runner_up) / abs(highest)
    choice.state = state
    choice.epsilon = epsilon
    return choice.action


def _highest(q: Any, side: int, state: int) -> Any:
    highest = q[side, state, 0]
    for action in range(1, q.shape[2]):
        highest = max(highest, q[side, state, action])
    return highest


def _highest_tried(memory: Memory, side: int, state: int) -> float:
    highest = -math.inf
    for action in range(memory.q.shape[2]):
        if memory.visits[side, state, action]:
            highest = max(highest, memory.q[side, state, action])
    return 0.0 if highest == -math.inf else highest


def _note_step(step: Any, state: int, action: int, reward: float, next_state: int, ended: bool) -> None:
    step.state = state
    step.action = action
    step.reward = reward
    step.next_state = next_state
    step.ended = ended


def learn(
    design: Packed,
    memory: Memory,
    log: Log,
    side: int,
    state: int,
    action: int,
    reward: float,
    next_state: int,
    ended: bool,
    alpha: float,
    next_action: int = -1,
) -> int:
    """Returns DONE, or why it cannot. With a `next_action`, the rule is SARSA."""
    if len(log.choices):
        if log.counts[1] == len(log.steps):
            return BEYOND_RECORD
        _note_step(log.steps[log.counts[1]], state, action, reward, next_state, ended)
        log.counts[1] += 1

    if next_action >= 0:
        future = design.gamma * memory.q[side, next_state, next_action]
    elif design.future_of_tried_only:
        future = design.gamma * _highest_tried(memory, side, next_state)
    else:
        future = design.gamma * _highest(memory.q, side, next_state)
    if design.visit_offset > 0:
        alpha = 1 / (design.visit_offset + memory.visits[side, state, action])
    elif design.alpha_by_visits:
        alpha = scheduled(design.alphas, memory.visits[side, state, action])
        if math.isnan(alpha):
            return BEYOND_SCHEDULE
    if len(memory.visits):
        memory.visits[side, state, action] += 1
    if ended:
        reward = design.ending_reward_weight * reward + design.ending_bonus
        future = design.ending_future_weight * future if design.ending_future_weight else 0.0

    old = memory.q[side, state, action]
    if ended and design.ending_overwrites:
        new = reward + future
    elif design.arithmetic == Arithmetic.ERROR.value:
        new = old + alpha * (reward + future - old)
    elif design.arithmetic == Arithmetic.BLEND.value:
        new = (1 - alpha) * old + alpha * (reward + future)
    else:
        new = old + alpha * (reward - old + future)
    memory.q[side, state, action] = np.float32(new) if design.single_precision else new
    return DONE
