import random
from environments.duel.script import main
ACTIONS = (0, 1, 2, 3, 4)
GAMMA = 0.9


def new_table():
    return [[[0, 0, 0, 0, 0] for p in range(5)] for d in range(9)]


def learning_rate(bout):
    return 0.2


def exploration_rate(bout):
    return 0.4


def encode(distance, pose):
    return (distance, pose)


def reward(outcome, distance):
    r = 0
    if outcome == "won": r = 10
    if outcome == "lost": r = -10
    return r


def select(q, state):
    d, p = state
    bestValue = 0
    bestAction = 4
    for i in range(5):
        if q[d][p][i] > bestValue:
            bestValue = q[d][p][i]
            bestAction = i
    return bestAction


def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return random.randint(0, 4)
    else:
        return select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    d, p = state
    old = q[d][p][action]
    if terminated:
        q[d][p][action] = old + alpha * (reward - old)
    else:
        q[d][p][action] = old + alpha * (reward + gamma * max(q[next_state[0]][next_state[1]]) - old)

if __name__ == "__main__":
    main(globals())
