"""A student's maze learner, in the form that `episodes.learn` takes."""

from types import SimpleNamespace
from typing import Any

from environments.agents import known_values, unshaped, with_given
from environments.maze.physics import ACTIONS, DISCOUNT, Maze
from environments.maze.solving import best_route

INFLATED = "Your state does not show which hearts are gone, so they seem to pay for ever, and values inflate."


def completed(module: Any) -> Any:
    return with_given(
        module, len(ACTIONS), GAMMA=DISCOUNT, learning_rate=lambda episode: 0.9, exploration_rate=lambda episode: 0.7
    )


def agent_in(maze: Maze, functions: Any) -> SimpleNamespace:
    """With a new table, `q`."""
    encode = functions.encode
    own = {"discretize": lambda observation: encode(maze, *observation), "shape_reward": unshaped}
    return SimpleNamespace(**{**vars(functions), **own, "q": functions.new_table()})


def inflates(maze: Maze, agent: Any) -> bool:
    """Whether a cell has one state for different hearts, and the table promises more than the maze can pay."""
    states = {(seen[0], agent.discretize(seen)) for seen in maze.situations}
    if len(states) == len(maze.situations):
        return False
    promised = max(value or 0.0 for value in known_values(agent.q, agent.discretize(maze.beginning), len(ACTIONS)))
    return promised > max(0.0, best_route(maze).value) + 1
