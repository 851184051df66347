"""What the maze starter does when it is run directly."""

from itertools import islice
from random import Random
from types import SimpleNamespace
from typing import Any

from environments.episodes import as_action, learn
from environments.maze.agent import agent_in, completed
from environments.maze.maps import EXAMPLE, parse
from environments.maze.physics import ACTIONS
from environments.maze.solving import best_route, follow


def main(names: dict[str, Any]) -> None:
    """Train the agent whose functions are in `names` on the example maze, and print its route."""
    if names["__name__"] != "__main__":
        return
    maze = parse(EXAMPLE)
    agent = agent_in(maze, completed(SimpleNamespace(**names)))
    steps = sum(islice(learn(maze.practice, agent, agent.q, Random(), 10**9, bytearray()), maze.episodes))
    route = follow(maze, lambda seen: as_action(agent.select(agent.q, agent.discretize(seen)), len(ACTIONS), "select"))
    print(EXAMPLE)
    print(f"After {steps:,} steps of training, it goes {' '.join(ACTIONS[action] for action in route.actions)}", end="")
    print("." if route.loops_from is None else ", and then repeats itself for ever.")
    print(f"Its return is {route.value:.2f}. The best possible is {best_route(maze).value:.2f}.")
