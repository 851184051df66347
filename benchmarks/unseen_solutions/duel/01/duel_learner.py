import random
ACTIONS = (0, 1, 2, 3, 4)
GAMMA = 0.9
print("Fencing lab by Sam")


def new_table():
    t = {}
    for d in range(1, 9):
        for p in range(5):
            t[encode(d, p)] = {0: 0, 1: 0, 2: 0, 3: 0, 4: 0}
    return t


def learning_rate(bout):
    return 0.1


def exploration_rate(bout):
    return 0.5


def encode(distance, pose):
    return "d" + str(distance) + "p" + str(pose)


def reward(outcome, distance):
    if outcome == "won":
        return 100
    elif outcome == "lost":
        return -100
    else:
        return 0


def select(q, state):
    best = 0
    for a in ACTIONS:
        if q[state][a] > q[state][best]:
            best = a
    return best


def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return random.randint(0, 4)
    return select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    m = q[next_state][select(q, next_state)]
    if terminated == True:
        m = 0
    q[state][action] = (1 - alpha) * q[state][action] + alpha * (reward + GAMMA * m)
if __name__ == "__main__":
    from environments.duel.script import main
    main(globals())
    input("press enter")
