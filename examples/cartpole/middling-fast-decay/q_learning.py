"""Q-learning, with 1/n schedules as in section 2 of the book."""
from collections import defaultdict
from random import choice, random

from environments.binning import bin_of, even_edges
from environments.cartpole.script import main

ACTIONS = (0, 1)
GAMMA = 0.8
EDGES = [even_edges(-r, r, bins=n) for r, n in ((2.4, 3), (2, 3), (0.21, 6), (2.5, 3))]

new_table = lambda: defaultdict(lambda: [0.0, 0.0])
shape_reward = lambda obs, r, end: r
discretize = lambda obs: tuple(map(bin_of, EDGES, obs))
select = lambda q, s: q[s].index(max(q[s]))
choose_action = lambda q, s, e: choice(ACTIONS) if random() < e else select(q, s)
learning_rate = lambda n: 10 / (20 + n)
exploration_rate = lambda n: 10 / (10 + n)


def update(q, s, a, r, t, end, alpha, gamma):
    q[s][a] += alpha * (r + (0 if end else gamma * max(q[t])) - q[s][a])


if __name__ == "__main__":
    main(globals())
