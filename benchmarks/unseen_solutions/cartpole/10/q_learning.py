import random
from array import array
import matplotlib.pyplot as plt
from environments.cartpole.script import main
GAMMA = 0.98
EPS = [max(0.01, 0.99 ** n) for n in range(500)]

def new_table():
    return array("d", [0.0] * 2 * 81)

def shape_reward(observation, reward, terminated):
    return reward - 10 * terminated

def discretize(observation):
    n = 0
    for x, width in ((observation[2], 0.035), (observation[3], 0.3)):
        n = n * 9 + sorted((-4, round(float(x) / width), 4))[1] + 4
    return n

def select(q, state):
    left, right = q[2 * state:2 * state + 2]
    if left == right:
        return random.randint(0, 1)
    return 0 if left > right else 1

def choose_action(q, state, epsilon):
    u = random.random()
    if u < epsilon / 2:
        return 0
    if u < epsilon:
        return 1
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    best = 0.0 if terminated else max(q[2 * next_state], q[2 * next_state + 1])
    q[2 * state + action] *= 1 - alpha
    q[2 * state + action] += alpha * (reward + gamma * best)

def learning_rate(episode):
    return 0.05 + 0.3 * exploration_rate(episode)

def exploration_rate(episode):
    return EPS[min(episode, 499)]

assert discretize([0, 0, 0, 0]) == 40
plt.plot(EPS)
plt.title("epsilon")
plt.show()

if __name__ == "__main__":
    main(globals())
