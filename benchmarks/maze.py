"""The maze's step against Gymnasium's CartPole, and what the examples cost to grade."""

from itertools import product

from benchmarks.worlds import measure
from environments.maze.maps import EXAMPLE, parse
from environments.maze.physics import ACTIONS

if __name__ == "__main__":
    maze = parse(EXAMPLE)
    measure("maze", maze.step, list(product(maze.situations, range(len(ACTIONS)))))
