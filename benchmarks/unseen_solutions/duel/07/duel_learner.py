import random
from collections import Counter, defaultdict
from environments.duel.script import main
ACTIONS = (0, 1, 2, 3, 4)
GAMMA = 0.9
ids = {}


def new_table():
    return defaultdict(Counter)


def learning_rate(bout):
    return max(0.03, 0.3 - bout / 4000)


def exploration_rate(bout):
    return 0.6


def encode(distance, pose):
    return ids.setdefault((distance, pose), len(ids))


def reward(outcome, distance):
    return 3 if outcome == "won" else -2 if outcome == "lost" else 0


def select(q, state):
    order = list(ACTIONS)
    random.shuffle(order)
    return max(order, key=q[state].__getitem__)


def choose_action(q, state, epsilon):
    if random.uniform(0, 1) < epsilon:
        return random.sample(ACTIONS, 1)[0]
    return select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    ahead = max(q[next_state][a] for a in ACTIONS)
    q[state][action] *= 1 - alpha
    q[state][action] += alpha * reward
    if not terminated:
        q[state][action] += alpha * 0.9 * ahead

t = new_table()
update(t, encode(2, 2), 2, 3, encode(2, 0), True, 0.5, GAMMA)
assert select(t, encode(2, 2)) == 2
print("self test ok", dict(t))

if __name__ == "__main__":
    main(globals())
