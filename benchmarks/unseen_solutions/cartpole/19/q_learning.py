import random
from environments.binning import bin_of
from environments.cartpole.script import main
MIN_EPS = 0.05
GAMMA = 0.985

def new_table():
    return {(i, j): {0: 10.0, 1: 10.0} for i in range(6) for j in range(4)}

def shape_reward(observation, reward, terminated):
    return reward - .2 * abs(observation[3])

def discretize(observation):
    return bin_of([-.1, -.02, 0, .02, .1], observation[2]), bin_of([-.5, 0, .5], observation[3])

def select(q, state):
    return sorted(q[state], key=q[state].get, reverse=True)[0]

def choose_action(q, state, epsilon):
    if random.random() < max(epsilon, MIN_EPS):
        return random.choice(list(q[state]))
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    later = gamma * max(q[next_state].values()) if not terminated else 0
    q[state][action] = alpha * (reward + later) + (1 - alpha) * q[state][action]

def learning_rate(episode):
    return 1 / (3 + episode / 40)

def exploration_rate(episode):
    if episode % 100 == 0:
        print("episode", episode)
    return 0.98 ** episode

if __name__ == "__main__":
    main(globals())
