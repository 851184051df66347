# Written without sight of the diagnosis code, and model-labelled.
- name: the state is one diagonal bin of angle plus a share of angular velocity
  add:
    q_learning.py: |
      def discretize(observation):
          return bin_of((-0.3, -0.12, -0.04, 0.0, 0.04, 0.12, 0.3), observation[2] + 0.3 * observation[3])

- name: the state is a frozenset of the named conditions that hold, and may be empty
  add:
    q_learning.py: |
      def discretize(observation):
          _, _, angle, spin = observation
          facts = {
              "leans right": angle > 0,
              "leans far": abs(angle) > 0.06,
              "turns right": spin > 0,
              "turns": abs(spin) > 0.25,
              "turns fast": abs(spin) > 0.7,
          }
          return frozenset(name for name, holds in facts.items() if holds)

- name: the state is a polar sector and ring in a frozen dataclass from a helper module
  add:
    q_learning.py: |
      from phase_plane import locate


      def discretize(observation):
          return locate(observation[2], observation[3])
    phase_plane.py: |
      import math
      from dataclasses import dataclass


      @dataclass(frozen=True)
      class Cell:
          sector: int
          outer: bool


      def locate(angle: float, spin: float) -> Cell:
          x, y = angle / 0.2, spin / 1.2
          return Cell(math.floor(math.atan2(y, x) / (math.pi / 6)) % 12, math.hypot(x, y) > 0.4)

- name: signed bins from minus three to three index a float32 array of seven, using negative indices on purpose
  add:
    q_learning.py: |
      import numpy as np


      def new_table():
          return np.zeros((7, 7, 2), dtype=np.float32)


      def discretize(observation):
          return (
              max(-3, min(3, round(observation[2] / 0.04))),
              max(-3, min(3, round(observation[3] / 0.3))),
          )


      def select(q, state):
          return q[state].argmax()

- name: the classic 162 boxes, with every fallen observation in one spare last row numbered minus one
  add:
    q_learning.py: |
      import numpy as np


      def new_table():
          return np.zeros((163, 2))


      def discretize(observation):
          x, velocity, angle, spin = observation
          if abs(x) > 2.4 or abs(angle) > np.radians(12):
              return -1
          box = bin_of((-0.8, 0.8), x) + 3 * bin_of((-0.5, 0.5), velocity)
          box += 9 * bin_of((-6, -1, 0, 1, 6), np.degrees(angle))
          return box + 54 * bin_of((-50, 50), np.degrees(spin))

- name: states are numbered in order of first sight and index a list of lists
  add:
    q_learning.py: |
      state_numbers = {}


      def new_table():
          return [[0.0, 0.0] for _ in range(36)]


      def discretize(observation):
          cell = (
              bin_of((-0.12, -0.05, 0.0, 0.05, 0.12), observation[2]),
              bin_of((-0.7, -0.3, 0.0, 0.3, 0.7), observation[3]),
          )
          return state_numbers.setdefault(cell, len(state_numbers))

- name: the table is a class over one flat dict, and hands out row views that only read and write
  add:
    q_learning.py: |
      class Row:
          def __init__(self, cells, state):
              self.cells, self.state = cells, state

          def __getitem__(self, action):
              return self.cells.get((self.state, int(action)), 0.0)

          def __setitem__(self, action, value):
              self.cells[self.state, int(action)] = value


      class Table:
          def __init__(self):
              self.cells = {}

          def __getitem__(self, state):
              return Row(self.cells, state)


      def new_table():
          return Table()


      def select(q, state):
          return int(q[state][1] > q[state][0])


      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          future = 0.0 if terminated else max(q[next_state][0], q[next_state][1])
          q[state][action] = (1 - alpha) * q[state][action] + alpha * (reward + gamma * future)

- name: rows are lazily filled dicts whose entries start at random optimistic values when first read
  add:
    q_learning.py: |
      def new_table():
          return defaultdict(lambda: defaultdict(lambda: random.uniform(40, 60)))


      def select(q, state):
          return max(ACTIONS, key=lambda action: q[state][action])


      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          target = reward
          if not terminated:
              target += gamma * q[next_state][select(q, next_state)]
          q[state][action] -= alpha * (q[state][action] - target)

- name: exploring always takes the other action, and select returns a numpy boolean
  add:
    q_learning.py: |
      import numpy as np


      def select(q, state):
          return np.greater_equal(q[state][1], q[state][0])


      def choose_action(q, state, epsilon):
          return int(select(q, state)) ^ int(np.random.binomial(1, epsilon))


      def exploration_rate(episode):
          return max(0.005, 0.5 * 0.99**episode)

- name: the action is sampled from an explicit probability vector, and select breaks ties at random
  add:
    q_learning.py: |
      import numpy as np


      def select(q, state):
          values = np.asarray(q[state])
          return np.random.choice(np.flatnonzero(values == values.max()))


      def choose_action(q, state, epsilon):
          weights = [epsilon / 2, epsilon / 2]
          weights[select(q, state)] += 1 - epsilon
          return random.choices(ACTIONS, weights)[0]

- name: a fall penalty worked out from the observation stands in for the terminal mask
  add:
    q_learning.py: |
      import math
      GAMMA = 0.99


      def shape_reward(observation, reward, terminated):
          fallen = abs(observation[0]) > 2.4 or abs(observation[2]) > math.radians(12)
          return -300.0 if fallen else reward


      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          q[state][action] += alpha * (reward + gamma * max(q[next_state]) - q[state][action])

- name: rewards are never positive, and update replaces the whole row with a fresh copy
  add:
    q_learning.py: |
      def shape_reward(observation, reward, terminated):
          return -1000.0 if terminated else -100.0 * observation[2] ** 2


      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          row = list(q[state])
          row[action] = (1 - alpha) * row[action] + alpha * (reward + (not terminated) * gamma * sorted(q[next_state])[-1])
          q[state] = row

- name: nested bins in tuples of varying length, with angular velocity resolved finely only near upright
  add:
    q_learning.py: |
      def discretize(observation):
          _, _, angle, spin = observation
          side = "right" if angle >= 0 else "left"
          if abs(angle) > 0.15:
              return (side,)
          if abs(angle) > 0.06:
              return side, bin_of((-0.5, 0.0, 0.5), spin)
          return side, "near", bin_of((-0.8, -0.4, -0.15, 0.0, 0.15, 0.4, 0.8), spin)

- name: the state is the bytes of an array of tanh-squashed bins, and rows are single-precision arrays from the standard library
  add:
    q_learning.py: |
      from array import array
      import numpy as np


      def new_table():
          return defaultdict(lambda: array("f", (0.0, 0.0)))


      def discretize(observation):
          squashed = np.tanh(np.array(observation[2:]) / (0.12, 0.8))
          return np.floor(2.999 * squashed).astype(np.int8).tobytes()

- name: only the signs of angle, angular velocity and their weighted sum are kept, as a string without separators
  add:
    q_learning.py: |
      def discretize(observation):
          _, _, angle, spin = observation
          return "".join("1" if value > 0 else "0" for value in (angle, spin, 4 * angle + spin))


      def learning_rate(episode):
          return 1.0 if episode == 0 else max(0.05, 10 / (10 + episode))


      def exploration_rate(episode):
          return 1.0 if episode < 20 else 0.2 if episode < 200 else 0.0

- name: the table is a dict subclass that also counts visits, and update prints now and then and returns the error
  add:
    q_learning.py: |
      class CountingTable(dict):
          def __init__(self):
              super().__init__()
              self.visits, self.updates = defaultdict(int), 0

          def __missing__(self, state):
              self[state] = [5.0, 5.0]
              return self[state]


      def new_table():
          return CountingTable()


      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          q.visits[state, action] += 1
          q.updates += 1
          error = max(reward + (0 if terminated else gamma * value) for value in q[next_state]) - q[state][action]
          q[state][action] += alpha * error
          if q.updates % 20000 == 1:
              print(f"{len(q)} states, error {error:.3f}")
          return error
