# Unusual but correct code, with the whole accept list. None may lose a rule point, or be flagged.

- name: (1 - alpha) form
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] = (1 - alpha) * q[state][action] + alpha * target

- name: float32 array
  replace:
    from collections import defaultdict: from collections import defaultdict; import numpy as np
    'defaultdict(lambda: [0.0, 0.0])': np.zeros((6, 6, 2), dtype=np.float32)

- name: float16 rows
  replace:
    from collections import defaultdict: from collections import defaultdict; import numpy as np
    'defaultdict(lambda: [0.0, 0.0])': 'defaultdict(lambda: np.zeros(2, dtype=np.float16))'

- name: first visit only creates the entry
  replace:
    'defaultdict(lambda: [0.0, 0.0])': '{}'
    left, right = q[state]: left, right = q.get(state, (0, 0))
    max(q[next_state]): max(q.get(next_state, [0]))
    q[state][action] += alpha * (target - q[state][action]): q[state].__setitem__(action, q[state][action] + alpha * (target - q[state][action])) if state in q else q.setdefault(state, [0.0, 0.0])

- name: constant alpha and epsilon
  replace:
    max(0.1, 0.5 * 0.99**episode): '0.2'
    max(0.01, 0.99**episode): '0.1'

- name: gamma of 1
  replace:
    GAMMA = 0.999: GAMMA = 1

- name: update reads GAMMA, not its parameter
  replace:
    reward + gamma * max: reward + GAMMA * max

- name: ties go right
  replace:
    1 if right > left else 0: 1 if right >= left else 0

- name: ties at random
  replace:
    1 if right > left else 0: random.choice(ACTIONS) if left == right else int(right > left)

- name: random initial values
  replace:
    from collections import defaultdict: from collections import defaultdict; import numpy as np
    'defaultdict(lambda: [0.0, 0.0])': np.random.uniform(-1, 1, (6, 6, 2))

- name: random initial values made on reading
  replace:
    'defaultdict(lambda: [0.0, 0.0])': 'defaultdict(lambda: [random.random(), random.random()])'

- name: optimistic initial values
  replace:
    'defaultdict(lambda: [0.0, 0.0])': 'defaultdict(lambda: [500.0, 500.0])'

- name: rows as dicts
  replace:
    'defaultdict(lambda: [0.0, 0.0])': 'defaultdict(lambda: defaultdict(float))'
    left, right = q[state]: left, right = q[state][0], q[state][1]
    max(q[next_state]): max(q[next_state][a] for a in ACTIONS)

- name: NumPy integers as actions
  replace:
    from collections import defaultdict: from collections import defaultdict; import numpy as np
    1 if right > left else 0: np.argmax(q[state])
    ? "if random.random() < epsilon:\n        return random.choice(ACTIONS)"
    : |-
      if random.random() < epsilon:
              return np.random.choice(2)

- name: an unseeded NumPy generator
  replace:
    from collections import defaultdict: from collections import defaultdict; import numpy as np
    random.random() < epsilon: RNG.random() < epsilon
    GAMMA = 0.999: GAMMA = 0.999; RNG = np.random.default_rng()

- name: the random pick leaves out the best action
  replace:
    ? "if random.random() < epsilon:\n        return random.choice(ACTIONS)"
    : |-
      if random.random() < epsilon:
              return 1 - select(q, state)

- name: sign-only bins
  replace:
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): angle > 0, angular_velocity > 0

- name: all four variables, uneven bins
  replace:
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): bin_of((-1, 1), position), bin_of((-0.5, 0.5), velocity), bin_of((-0.1, -0.02, 0, 0.02, 0.1), angle), bin_of((-0.9, 0, 0.8), angular_velocity)

- name: nested bins
  replace:
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): (angle > 0,) if abs(angle) > 0.1 else (angle > 0, bin_of(SPIN_EDGES, angular_velocity))

- name: the angular velocity alone
  replace:
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): bin_of(SPIN_EDGES, angular_velocity)

- name: a key without separators
  replace:
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): f"{bin_of(ANGLE_EDGES, angle)}{bin_of(SPIN_EDGES, angular_velocity)}"

- name: a list of rows, by mixed radix
  replace:
    'defaultdict(lambda: [0.0, 0.0])': '[[0.0, 0.0] for _ in range(36)]'
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): 6 * bin_of(ANGLE_EDGES, angle) + bin_of(SPIN_EDGES, angular_velocity)

- name: degrees throughout
  replace:
    even_edges(-0.21, 0.21, bins=6): even_edges(-12, 12, bins=6)
    bin_of(ANGLE_EDGES, angle): bin_of(ANGLE_EDGES, angle * 57.3)

- name: a fall penalty in place of the mask
  replace:
    reward if terminated else reward + gamma * max(q[next_state]): reward + gamma * max(q[next_state])
  add:
    q_learning.py: |
      def shape_reward(observation, reward, terminated):
          return -200 if terminated else reward

- name: a fall penalty inside update
  replace:
    reward if terminated else reward + gamma * max(q[next_state]): (-200 if terminated else reward) + gamma * max(q[next_state])

- name: negative rewards only
  add:
    q_learning.py: |
      def shape_reward(observation, reward, terminated):
          return -1 if terminated else 0

- name: rewards of ten million
  add:
    q_learning.py: |
      def shape_reward(observation, reward, terminated):
          return 1e7 * reward

- name: prints at every step
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += alpha * (target - q[state][action]); print("updated", state, action, q[state])

- name: a helper module, a dataclass and type hints
  add:
    q_learning.py: |
      from cells import Cell

      def discretize(observation: tuple[float, ...]) -> Cell:
          return Cell(bin_of(ANGLE_EDGES, observation[2]), bin_of(SPIN_EDGES, observation[3]))
    cells.py: |
      from __future__ import annotations
      from dataclasses import dataclass

      @dataclass(frozen=True)
      class Cell:
          angle: int
          spin: int

- name: a seed of its own, and a plotting import
  add:
    q_learning.py: |
      import matplotlib.pyplot as plt
      random.seed(0)
