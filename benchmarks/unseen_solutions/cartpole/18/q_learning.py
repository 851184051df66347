import random
from scipy.stats import norm
from environments.cartpole.script import main
GAMMA = 0.95
Z = [float(norm.ppf(k / 6)) for k in range(1, 6)]

class Agent:
    def __init__(self):
        self.rows = {}
    def __getitem__(self, s):
        return self.rows.setdefault(s, [0.0, 0.0])

def new_table():
    return Agent()

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    return tuple(len([z for z in Z if z * sd < x]) for x, sd in zip(observation[2:], (.08, .8)))

def select(q, state):
    return random.choice([a for a, v in enumerate(q[state]) if v == max(q[state])])

def choose_action(q, state, epsilon):
    if epsilon > random.random():
        return random.randrange(len(q[state]))
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    td = reward + gamma * max(q[next_state]) - q[state][action]
    q[state][action] += alpha * td

def learning_rate(episode):
    return max(.04, .997 ** episode / 3)

def exploration_rate(episode):
    return max(.04, .992 ** episode)

if __name__ == "__main__":
    main(globals())
