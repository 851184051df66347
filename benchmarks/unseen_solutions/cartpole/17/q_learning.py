import random
from collections import defaultdict
from environments.cartpole.script import main
GAMMA = 0.99

def new_table():
    return defaultdict(float), defaultdict(float)

def shape_reward(observation, reward, terminated):
    return reward if not terminated else -5

def level(x, unit):
    return min(5, int(abs(x) / unit))

def discretize(observation):
    return "tilt%d/spin%d" % (level(observation[2], .03), level(observation[3], .3))

def select(q, state):
    scores = [column[state] for column in q]
    return scores.index(max(scores))

def choose_action(q, state, epsilon):
    explore = random.random() < epsilon
    return random.getrandbits(1) if explore else select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    goal = reward
    if not terminated:
        goal += gamma * max(column[next_state] for column in q)
    q[action][state] -= alpha * (q[action][state] - goal)

def learning_rate(episode):
    return 0.12

def exploration_rate(episode):
    return 0.5 if episode < 200 else 0.05

if __name__ == "__main__":
    main(globals())
