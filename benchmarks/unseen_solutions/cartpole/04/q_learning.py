import math
import random
from bisect import bisect
from agentlib import QTable, Situation
from environments.cartpole.script import main
GAMMA = 0.995

def new_table() -> QTable:
    return QTable(initial=1.0)

def shape_reward(observation, reward, terminated):
    return reward - 2 * abs(observation[2])

def discretize(observation) -> Situation:
    _, v, a, w = observation
    return Situation(bisect([-.7, .7], v), bisect([-6, -2, 0, 2, 6], math.degrees(a)), bisect([-50, -15, 0, 15, 50], math.degrees(w)))

def select(q, state):
    return q.best(state)[1]

def choose_action(q, state, epsilon):
    return random.choices([random.getrandbits(1), select(q, state)], [epsilon, 1 - epsilon])[0]

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    q.nudge(state, action, reward if terminated else reward + gamma * q.best(next_state)[0], alpha)

def learning_rate(episode):
    return .05 + .4 * math.exp(-episode / 150)

def exploration_rate(episode):
    return math.exp(-episode / 90)

if __name__ == "__main__":
    main(globals())
