from collections import defaultdict
from random import random, randrange
from environments.duel.script import main
ACTIONS, GAMMA = (0, 1, 2, 3, 4), 0.9


def new_table(): return defaultdict(float)


def learning_rate(bout): return max(0.02, 0.3 * 0.998**bout)


def exploration_rate(bout): return 0.5


def encode(distance, pose): return f"{distance}/{pose}"


def reward(outcome, distance):
    if outcome in ("won", "draw"):  # we landed a hit
        return 1.0
    return -1.0 if outcome == "lost" else 0.0


def select(q, state): return max(ACTIONS, key=lambda a: q[state, a])


def choose_action(q, state, epsilon): return randrange(5) if random() < epsilon else select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    v = 0 if terminated else q[next_state, select(q, next_state)]
    q[state, action] += alpha * (reward + gamma * v - q[state, action])

if __name__ == "__main__":
    main(globals())
