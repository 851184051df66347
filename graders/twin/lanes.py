"""Training in a finite world with several episodes under way at once, on one table. Numba compiles this too.

It follows `SteppedLearner`. Time is counted in rounds, of one step in each lane, and so are the schedules.
"""

import math
from typing import Any

import numpy as np

from graders.twin import loop
from graders.twin.loop import BEYOND_RECORD, BEYOND_SCHEDULE, DONE, Log, Memory, Packed, Task

WORLD: Any = None  # as in loop.py

LANE = np.dtype([("cell", "i8"), ("action", "i8"), ("ticks", "i8")], align=True)
NO_RESTART = -1
# To follow a real run, `Task.starts` has a row for each lane's start, and then one for each step. Its columns:
_CELL = 0
_REWARD = 1
_TERMINATED = 2
_RESTART = 3  # the cell in which the next episode began


def play_lanes(design: Packed, memory: Memory, task: Task, log: Log, random: Any) -> tuple[int, int, int]:
    """Returns why it stopped, and the rounds and steps that it played. `memory.sides` has a LANE for each lane."""
    given = task.starts
    if task.first_episode == 0:
        for number in range(WORLD.lanes):
            lane = memory.sides[number]
            lane.cell = int(given[number, _CELL]) if len(given) else WORLD.start(random, task.data)
            lane.action = _decide(design, memory, task, log, lane.cell, design.epsilons[0], random)

    for played in range(len(task.lengths)):
        round_number = task.first_episode + played + 1
        epsilon = loop.scheduled(design.epsilons, round_number)
        alpha = loop.scheduled(design.alphas, round_number)
        if math.isnan(epsilon + alpha):
            return BEYOND_SCHEDULE, played, played * WORLD.lanes
        for number in range(WORLD.lanes):
            lane = memory.sides[number]
            if lane.action < 0:
                return BEYOND_RECORD, played, played * WORLD.lanes
            lane.ticks += 1
            if len(given):
                row = given[round_number * WORLD.lanes + number]
                cell, reward, ended = int(row[_CELL]), row[_REWARD], row[_TERMINATED] != 0
                restart = int(row[_RESTART])
            else:
                cell, reward, ended = WORLD.step(lane.cell, design.commands[lane.action], 0, random, task.data)
                restart = WORLD.start(random, task.data) if ended or lane.ticks == task.max_ticks else NO_RESTART

            state = design.states[lane.cell]
            action = -1
            if WORLD.sarsa:
                action = _decide(design, memory, task, log, cell, epsilon, random)
            after = design.states[cell]
            trouble = loop.learn(design, memory, log, 0, state, lane.action, reward, after, ended, alpha, action)
            if trouble != DONE:
                return trouble, played, played * WORLD.lanes
            if restart != NO_RESTART:
                cell = restart
                lane.ticks = 0
            if restart != NO_RESTART or not WORLD.sarsa:
                action = _decide(design, memory, task, log, cell, epsilon, random)
            lane.cell = cell
            lane.action = action
        task.lengths[played] = WORLD.lanes
        task.scores[played] = 0.0
    return DONE, len(task.lengths), len(task.lengths) * WORLD.lanes


def _decide(design: Packed, memory: Memory, task: Task, log: Log, cell: int, epsilon: float, random: Any) -> Any:
    """An action, or −1 if a real run is being followed and has no more."""
    state = design.states[cell]
    if not len(log.choices):
        return loop.choose(design, task, memory.q, 0, state, epsilon, random)
    if log.counts[0] < len(log.choices):
        return loop.follow(log, memory.q, 0, state, epsilon)
    return -1
