"""A student's maze learner, in the form that `episodes.learn` takes."""

from types import SimpleNamespace
from typing import Any

from environments.agents import unshaped, with_given
from environments.maze.physics import ACTIONS, DISCOUNT, Maze


def completed(module: Any) -> Any:
    return with_given(
        module, len(ACTIONS), GAMMA=DISCOUNT, learning_rate=lambda episode: 0.9, exploration_rate=lambda episode: 0.7
    )


def agent_in(maze: Maze, functions: Any) -> SimpleNamespace:
    """With a new table, `q`."""
    encode = functions.encode
    own = {"discretize": lambda observation: encode(maze, *observation), "shape_reward": unshaped}
    return SimpleNamespace(**{**vars(functions), **own, "q": functions.new_table()})
