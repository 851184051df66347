import random
import gymnasium as gym
import matplotlib.pyplot as plt
GAMMA = 0.97

def new_table():
    return [[0, 0] for i in range(100)]

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    a = int((observation[2] + 0.2) / 0.04)
    b = int((observation[3] + 2) / 0.4)
    return 10 * min(9, max(0, a)) + min(9, max(0, b))

def select(q, state):
    return q[state].index(max(q[state]))

def choose_action(q, state, epsilon):
    if random.uniform(0, 1) >= epsilon:
        return select(q, state)
    return random.randrange(2)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    if not terminated:
        reward += gamma * max(q[next_state])
    q[state][action] += alpha * (reward - q[state][action])

def learning_rate(episode):
    return max(0.05, 0.5 - episode / 800)

def exploration_rate(episode):
    return max(0.01, 1 - episode / 300)

env = gym.make("CartPole-v1")
Q = new_table()
lengths = []
for ep in range(500):
    s = discretize(env.reset()[0])
    for t in range(500):
        a = choose_action(Q, s, exploration_rate(ep))
        obs, r, fell, _, _ = env.step(a)
        update(Q, s, a, r, discretize(obs), fell, learning_rate(ep), GAMMA)
        s = discretize(obs)
        if fell:
            break
    lengths.append(t + 1)
plt.plot(lengths)
plt.show()
