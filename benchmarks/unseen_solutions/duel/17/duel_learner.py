import random
from memory import Memory
from environments.duel.script import main
ACTIONS = (0, 1, 2, 3, 4)
GAMMA = 0.9


def new_table():
    return Memory()


def learning_rate(bout):
    return 0.3 if bout < 500 else 0.05


def exploration_rate(bout):
    return 0.8 if bout < 500 else 0.4


def encode(distance, pose):
    return distance * 5 + pose


def reward(outcome, distance):
    return ["lost", outcome if outcome not in ("lost", "won") else None, "won"].index(outcome) - 1


def select(q, state):
    values = q.row(state)
    return random.choice([a for a in ACTIONS if values[a] == max(values)])


def choose_action(q, state, epsilon):
    return select(q, state) if random.random() >= epsilon else random.randrange(5)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    if terminated:
        q.put(state, action, reward)
        return
    q.put(state, action, (1 - alpha) * q.row(state)[action] + alpha * (reward + gamma * max(q.row(next_state))))

if __name__ == "__main__":
    main(globals())
