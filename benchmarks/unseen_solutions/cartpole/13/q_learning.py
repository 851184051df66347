import random
from environments.cartpole.script import main
GAMMA = 0.97

def new_table():
    return dict()

def shape_reward(observation, reward, terminated):
    if terminated:
        return -50
    return reward

def discretize(observation):
    name = ""
    for value, step in [(observation[2], 0.05), (observation[3], 0.5)]:
        k = 0
        while k < 7 and value > (k - 3) * step:
            k = k + 1
        name = name + str(k)
    return name

def select(q, state):
    best = 0
    bestValue = 0
    for a in range(2):
        if q.get((state, a), 0) > bestValue:
            bestValue = q.get((state, a), 0)
            best = a
    return best

def choose_action(q, state, epsilon):
    r = random.random()
    if r < epsilon:
        return random.randint(0, 1)
    else:
        return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    old = q.get((state, action), 0)
    if terminated:
        new = reward
    else:
        new = reward + gamma * max(q.get((next_state, 0), 0), q.get((next_state, 1), 0))
    q[(state, action)] = old + alpha * (new - old)

def learning_rate(episode):
    return 0.2

def exploration_rate(episode):
    return 1 / (1 + episode / 15)

if __name__ == "__main__":
    main(globals())
