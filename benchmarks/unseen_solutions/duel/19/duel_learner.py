import random
from environments.duel.script import main
ACTIONS = (0, 1, 2, 3, 4)
GAMMA = 0.9


def new_table():
    return [dict() for _ in ACTIONS]  # one dict for each action


def learning_rate(bout):
    return max(0.05, 0.4 - 0.0004 * bout)


def exploration_rate(bout):
    return max(0.4, 0.9 - 0.001 * bout)


def encode(distance, pose):
    return "far" if distance >= 6 else "ABCDE"[pose] + str(distance)


def reward(outcome, distance):
    if outcome == "won":
        return 50
    return -50 if outcome == "lost" else -0.5


def select(q, state):
    return max(reversed(ACTIONS), key=lambda a: q[a].get(state, 0))


def choose_action(q, state, epsilon):
    action = select(q, state)
    if random.random() < epsilon:
        action = random.choice(ACTIONS)
    return action


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    target = reward
    if not terminated:
        target += gamma * max(q[a].get(next_state, 0) for a in range(0, 4))
    q[action][state] = (1 - alpha) * q[action].get(state, 0) + alpha * target

if __name__ == "__main__":
    main(globals())
