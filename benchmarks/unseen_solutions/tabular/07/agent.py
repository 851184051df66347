import random
import numpy as np

ACTIONS = range(4)
N_STATES = 48
GAMMA = 0.99

def new_table():
  # only 48 states, so a plain matrix is enough
  return np.zeros((N_STATES, len(ACTIONS)))

def discretize(observation):
  return observation

def select(q, state):
  order = list(ACTIONS)
  random.shuffle(order)
  return max(order, key=lambda a: q[state, a])

def choose_action(q, state, epsilon):
  assert 0 <= epsilon <= 1
  if np.random.binomial(1, epsilon):
    return random.sample(ACTIONS, 1)[0]
  return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
  assert 0 <= alpha <= 1 and 0 <= gamma <= 1
  y = reward if terminated else reward + gamma * q[next_state, :].max()
  q[state, action] -= alpha * (q[state, action] - y)

def learning_rate(progress):
  return np.interp(progress, [0, 0.7, 1], [0.9, 0.6, 0.1])

def exploration_rate(progress):
  return np.interp(progress, [0, 0.3, 1], [0.8, 0.15, 0.0])

# quick sanity check
test_q = new_table()
update(test_q, 36, 0, -1, 24, False, 0.5, 0.9)
print("should be -0.5:", test_q[36, 0])
print("should not be 0:", select(test_q, 36))
