"""A robot that learns its way through a maze.

Fill in tasks 1 to 5 below; the handout explains each. Start task 1 with the position alone, and come back to it
after task 5, when the robot can learn. At any point you can

    python maze_learner.py     train on the example maze, and print the route
    bellmark check maze        see how it would be graded
    bellmark train maze        draw learning curves for your report
    bellmark play maze         draw your own mazes, and watch the robot learn them
"""

import random
from collections import defaultdict

from environments.maze.physics import DISCOUNT
from environments.maze.script import main

ACTIONS = (0, 1, 2, 3)  # up, right, down, left
GAMMA = DISCOUNT  # 0.95: the return that is graded has the same discount


def new_table():
    """An empty Q-table. q[state][action] reads and writes a value, and new states start at 0."""
    return defaultdict(lambda: [0.0] * len(ACTIONS))


def learning_rate(episode):
    """alpha for this episode. You may leave this as it is: nothing in a maze is random, so large steps are safe."""
    return 0.9


def exploration_rate(episode):
    """epsilon for this episode. You may leave this as it is."""
    return 0.7


def encode(maze, position, hearts):
    """Task 1. The state of the robot: anything hashable, such as a number or a tuple.

    maze      has height, width, start, and the positions of its walls, hazards, exits and hearts
    position  (row, column), from (0, 0) at the top left
    hearts    for each of maze.hearts, True if it is still there
    """
    row, column = position
    # BEGIN SOLUTION
    state = row * maze.width + column
    for is_there in hearts:
        state = 2 * state + is_there
    return state
    # STARTER: return 0  # TODO
    # END SOLUTION


def state_count(maze):
    """Task 2. How many states this maze has. You may count the walls as cells, or leave them out."""
    # BEGIN SOLUTION
    return (maze.height * maze.width - len(maze.walls)) * 2 ** len(maze.hearts)
    # STARTER: return 0  # TODO
    # END SOLUTION


def select(q, state):
    """Task 3. The action with the highest value in this state. On a tie, any of the best will do."""
    # BEGIN SOLUTION
    values = q[state]
    return values.index(max(values))
    # STARTER: return 0  # TODO
    # END SOLUTION


def choose_action(q, state, epsilon):
    """Task 4. A random action with probability epsilon, and otherwise the one that select picks."""
    # BEGIN SOLUTION
    return random.choice(ACTIONS) if random.random() < epsilon else select(q, state)
    # STARTER: return random.choice(ACTIONS)  # TODO
    # END SOLUTION


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    """Task 5. Apply the Q-learning rule to q[state][action].

    terminated is True when the robot has reached an exit or a hazard: nothing follows such a step.
    """
    # BEGIN SOLUTION
    target = reward if terminated else reward + gamma * max(q[next_state])
    q[state][action] += alpha * (target - q[state][action])
    # STARTER: # TODO
    # END SOLUTION


if __name__ == "__main__":
    main(globals())
