"""A student's maze learner, in the form that `episodes.learn` takes."""

from types import SimpleNamespace
from typing import Any

from environments.agents import unshaped, with_given
from environments.maze.physics import ACTIONS, DISCOUNT, Maze

HEARTS_UNSEEN = "Your state does not show which hearts are gone, so they seem to pay for ever. Values can inflate."


def completed(module: Any) -> Any:
    return with_given(
        module, len(ACTIONS), GAMMA=DISCOUNT, learning_rate=lambda episode: 0.9, exploration_rate=lambda episode: 0.7
    )


def agent_in(maze: Maze, functions: Any) -> SimpleNamespace:
    """With a new table, `q`."""
    encode = functions.encode
    own = {"discretize": lambda observation: encode(maze, *observation), "shape_reward": unshaped}
    return SimpleNamespace(**{**vars(functions), **own, "q": functions.new_table()})


def misses_hearts(maze: Maze, agent: Any) -> bool:
    """Whether a cell has one state for different hearts. The table is no guide: its values swing as it trains."""
    states = {(seen[0], agent.discretize(seen)) for seen in maze.situations}
    return len(states) < len(maze.situations)
