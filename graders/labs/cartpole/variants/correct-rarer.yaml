# Rarer ways of being right: tables, constants and endings. Model-labelled.

- name: the update reads a GAMMA of 1
  replace:
    GAMMA = 0.999: GAMMA = 1.0
    reward + gamma * max: reward + GAMMA * max

- name: every ending has a state of its own, so no mask is needed
  replace:
    'bin_of(ANGLE_EDGES, angle), ': 'abs(angle) > 0.2094 or abs(position) > 2.4, bin_of(ANGLE_EDGES, angle), '
    reward if terminated else reward + gamma * max(q[next_state]): reward + gamma * max(q[next_state])

- name: a fall has a fixed target
  replace:
    reward if terminated else: -100 if terminated else

- name: a row of zeros makes the choice random
  replace:
    random.random() < epsilon: random.random() < epsilon or not any(q[state])

- name: the action axis comes first
  add:
    q_learning.py: |
      import numpy as np
      def new_table():
          return np.zeros((2, 6, 6))
      def select(q, state):
          return int(q[1][state] > q[0][state])
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          best = 0 if terminated else max(q[0][next_state], q[1][next_state])
          q[action][state] += alpha * (reward + gamma * best - q[action][state])

- name: lists within lists, one level for each variable
  add:
    q_learning.py: |
      def new_table():
          return [[[0.0, 0.0] for _ in range(6)] for _ in range(6)]
      def select(q, state):
          left, right = q[state[0]][state[1]]
          return int(right > left)
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          row = q[state[0]][state[1]]
          best = 0 if terminated else max(q[next_state[0]][next_state[1]])
          row[action] += alpha * (reward + gamma * best - row[action])

- name: rows are tuples that are replaced
  add:
    q_learning.py: |
      def new_table():
          return defaultdict(lambda: (0.0, 0.0))
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          row = list(q[state])
          row[action] += alpha * (reward + gamma * (0 if terminated else max(q[next_state])) - row[action])
          q[state] = tuple(row)

- name: rows are objects with a field for each action
  add:
    q_learning.py: |
      from dataclasses import dataclass
      @dataclass
      class Row:
          left: float = 0.0
          right: float = 0.0
          visits: int = 0
      def new_table():
          return defaultdict(Row)
      def select(q, state):
          return int(q[state].right > q[state].left)
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          row, name = q[state], ('left', 'right')[action]
          row.visits += 1
          best = 0 if terminated else max(q[next_state].left, q[next_state].right)
          setattr(row, name, (1 - alpha) * getattr(row, name) + alpha * (reward + gamma * best))

- name: one table at the top of the file, and choose_action makes the rows
  add:
    q_learning.py: |
      Q = {}
      def new_table():
          Q.clear()
          return Q
      def select(q, state):
          row = Q.get(state, [0, 0])
          return row.index(max(row))
      def choose_action(q, state, epsilon):
          Q.setdefault(state, [0.0, 0.0])
          return random.choice(ACTIONS) if random.random() < epsilon else select(q, state)
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          best = 0 if terminated else max(Q.get(next_state, [0]))
          Q[state][action] += alpha * (reward + gamma * best - Q[state][action])
