import random
ACTIONS = range(5)


def new_tables(states):
    return {}, {}


def values(q, s):
    return [q.get((s, a), 0.0) for a in ACTIONS]


def update(q, visits, state, action, reward, next_state, failed, gamma):
    key = (state, action)
    visits[key] = visits.get(key, 0) + 1
    alpha = 1.0 / (1 + visits[key])
    q[key] = (1 - alpha) * q.get(key, 0.0) + alpha * (reward + (not failed) * gamma * max(values(q, next_state)))


def select(q, state):
    v = values(q, state)
    return random.choice([a for a in ACTIONS if v[a] == max(v)])


def choose_action(q, state, p):
    return select(q, state) if p > random.random() else random.choice(ACTIONS)
