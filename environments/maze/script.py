"""What the maze starter does when it is run directly."""

import textwrap
from itertools import groupby, islice
from random import Random
from types import SimpleNamespace
from typing import Any

from environments.episodes import as_action, learn
from environments.error_hints import explained, tracing_select
from environments.maze.agent import HEARTS_UNSEEN, agent_in, completed, misses_hearts
from environments.maze.maps import EXAMPLE, parse
from environments.maze.physics import ACTIONS
from environments.maze.solving import best_route, follow


def main(names: dict[str, Any]) -> None:
    """Train the agent whose functions are in `names` on the example maze, and print its route."""
    if names["__name__"] != "__main__":
        return
    with explained():
        _train(completed(SimpleNamespace(**names)))


def _train(functions: Any) -> None:
    maze = parse(EXAMPLE)
    agent = tracing_select(agent_in(maze, functions), len(ACTIONS))
    steps = sum(islice(learn(maze.practice, agent, agent.q, Random(), 10**9, bytearray()), maze.episodes))
    route = follow(maze, lambda seen: as_action(agent.select(agent.q, agent.discretize(seen)), len(ACTIONS), "select"))
    moves = ", ".join(f"{len(list(run))} {ACTIONS[action]}" for action, run in groupby(route.actions))
    ending = "." if route.loops_from is None else ", and then repeats itself for ever."
    print(EXAMPLE)
    print(textwrap.fill(f"After {steps:,} steps of training, it goes {moves}{ending}", 80))
    best = best_route(maze).value
    print(f"Its return is {route.value:.2f}. The best possible is {best:.2f}.")
    if route.value < best - 1e-6 and misses_hearts(maze, agent):
        print(HEARTS_UNSEEN)
