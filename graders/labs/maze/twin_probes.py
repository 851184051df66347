"""Finds out a robot's design, inside the sandbox. Every run has other mazes, so the design must hold in any of them."""

from collections.abc import Hashable
from itertools import product
from typing import Any

from msgspec import Struct

from environments.maze.maps import parse
from environments.maze.physics import ACTIONS, Maze, Observation
from graders.author.probes import (
    Code,
    MemoryWatch,
    QTable,
    Refusal,
    Refused,
    Rule,
    Rules,
    find_rule,
    number_states,
    tabulate,
)

from .probes import MazeProbes

# Each way in which the hearts of a generated maze can be there or gone.
HEARTS = [hearts for count in (1, 2, 3) for hearts in product((False, True), repeat=count)]


class Found(Struct, tag=True):
    kinds: list[int]  # for each of HEARTS. In one position, those of one kind share a state
    rule: Rule
    alphas: list[float]
    epsilons: list[float]


def find_design(code: Code, map_texts: list[str], episodes: int) -> Found | Refusal:
    """From a sample of mazes, with its schedules for this many episodes."""
    try:
        return _find(code.shared(MazeProbes).new_agent("encode"), list(map(parse, map_texts)), episodes)
    except Refused as refused:
        return Refusal(str(refused))


def observations_in(maze: Maze) -> list[Observation]:
    """Those in which the robot chooses, and then those that end an episode."""
    outcomes = (maze.step(seen, action) for seen in maze.situations for action in range(len(ACTIONS)))
    return [*maze.situations, *dict.fromkeys(after for after, _, terminated in outcomes if terminated)]


def _find(agent: Any, mazes: list[Maze], episodes: int) -> Found:
    memory = MemoryWatch()
    alphas = tabulate(agent.learning_rate, episodes, memory)
    epsilons = tabulate(agent.exploration_rate, episodes, memory)

    largest = max(mazes, key=lambda maze: len(maze.situations))
    rules = Rules.of(agent)
    new_table = rules.tables(list(dict.fromkeys(agent.encode(largest, *seen) for seen in largest.situations)))
    table = new_table()
    kinds = _kinds_of_hearts(agent, table, mazes)
    states = {table.cell(state): state for maze in mazes for state in _states_in(agent, maze).values()}
    rule = find_rule(rules, list(states.values()), alphas, epsilons)
    memory.require_unchanged()
    return Found(kinds, rule, alphas, epsilons)


def _states_in(agent: Any, maze: Maze) -> dict[Observation, Any]:
    return {seen: agent.encode(maze, *seen) for seen in observations_in(maze)}


def _kinds_of_hearts(agent: Any, table: QTable, mazes: list[Maze]) -> list[int]:
    """It refuses a state that is anything but the position and such a kind."""
    by_count = {len(maze.hearts): maze for maze in mazes}

    def at_the_start(hearts: tuple[bool, ...]) -> Hashable:
        maze = by_count[len(hearts)]
        return len(hearts), table.cell(agent.encode(maze, maze.start, hearts))

    kinds = number_states(map(at_the_start, HEARTS))
    kind_of = dict(zip(HEARTS, kinds, strict=True))
    for maze in mazes:
        states = _states_in(agent, maze)
        expected = number_states((position, kind_of[hearts]) for position, hearts in states)
        if number_states(map(table.cell, states.values())) != expected:
            raise Refused("its states merge situations in a way that depends on the position or the maze")
    return kinds
