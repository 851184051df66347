# Written without sight of the diagnosis code, and model-labelled.
- name: angle edges are in degrees and angular velocity edges in degrees a second, with no edge at zero
  add:
    q_learning.py: |
      def discretize(observation):
          _, _, angle, spin = observation
          return bin_of((-12, -6, -1, 1, 6, 12), angle), bin_of((-50, 50), spin)
  expect: {state: [state.one-bin]}

- name: angle and angular velocity are squared before binning, which loses their signs
  add:
    q_learning.py: |
      def discretize(observation):
          _, _, angle, spin = observation
          return bin_of((0.0004, 0.0025, 0.01), angle**2), bin_of((0.04, 0.25, 1.0), spin**2)
  expect: {state: [state.sign-lost]}

- name: all four readings are rounded to four decimals, so states never recur
  add:
    q_learning.py: |
      def discretize(observation):
          return tuple(round(value, 4) for value in observation)
  expect: {state: [state.never-recurs]}

- name: digitize against six edges gives index six in an array of six bins
  add:
    q_learning.py: |
      import numpy as np


      def new_table():
          return np.zeros((6, 6, 2))


      def discretize(observation):
          return (
              int(np.digitize(observation[2], np.linspace(-0.2, 0.2, 6))),
              int(np.digitize(observation[3], np.linspace(-1.5, 1.5, 6))),
          )
  expect: {state: [state.range-ends]}

- name: digitize minus one gives index minus one below the range, so a fast left swing shares the fast right row
  add:
    q_learning.py: |
      import numpy as np


      def new_table():
          return np.zeros((6, 6, 2))


      def discretize(observation):
          return (
              int(np.digitize(observation[2], np.linspace(-0.21, 0.21, 6, endpoint=False))) - 1,
              int(np.digitize(observation[3], np.linspace(-1.2, 1.2, 6, endpoint=False))) - 1,
          )
  expect: {state: [state.range-ends]}

- name: bins are scaled by the smallest and largest readings so far, so one observation changes state over time
  add:
    q_learning.py: |
      seen_low, seen_high = [-0.01] * 4, [0.01] * 4


      def discretize(observation):
          state = []
          for i in (2, 3):
              seen_low[i] = min(seen_low[i], observation[i])
              seen_high[i] = max(seen_high[i], observation[i])
              state.append(min(5, int(6 * (observation[i] - seen_low[i]) / (seen_high[i] - seen_low[i]))))
          return tuple(state)
  expect: {state: [state.not-repeatable]}

- name: the clamp has min and max swapped, so every observation lands in the top bin
  add:
    q_learning.py: |
      def bucket(value, limit, bins):
          index = int((value + limit) / (2 * limit) * bins)
          return max(bins - 1, min(0, index))


      def discretize(observation):
          return bucket(observation[2], 0.21, 6), bucket(observation[3], 2.0, 6)
  expect: {state: [state.one-bin]}

- name: select starts its best value at zero, so it pushes left when both values are negative
  add:
    q_learning.py: |
      def select(q, state):
          best_action, best_value = 0, 0.0
          for action in ACTIONS:
              if q[state][action] > best_value:
                  best_action, best_value = action, q[state][action]
          return best_action
  expect: {select: [select.max-seeded-with-zero]}

- name: select never raises its running best value, so the last action always wins
  add:
    q_learning.py: |
      def select(q, state):
          best_action, best_value = 0, float("-inf")
          for action in ACTIONS:
              if q[state][action] > best_value:
                  best_action = action
          return best_action
  expect: {select: [select.constant]}

- name: select breaks ties by adding noise to the stored row in place
  add:
    q_learning.py: |
      import numpy as np


      def new_table():
          return defaultdict(lambda: np.zeros(2))


      def select(q, state):
          values = q[state]
          values += np.random.uniform(0, 0.01, 2)
          return int(np.argmax(values))
  expect: {select: [choice.changes-table]}

- name: select copies the values into an integer array, so differences below one are lost
  add:
    q_learning.py: |
      import numpy as np


      def select(q, state):
          values = np.array([0, 0])
          for action in ACTIONS:
              values[action] = q[state][action]
          return int(values.argmax())
  expect: {select: [select.rounded-values]}

- name: epsilon is the chance of acting greedily
  add:
    q_learning.py: |
      def choose_action(q, state, epsilon):
          greedy = select(q, state)
          return random.choices([greedy, random.choice(ACTIONS)], weights=[epsilon, 1 - epsilon])[0]
  expect: {explore: [explore.inverted]}

- name: the random action comes from numpy randint with an exclusive upper end of one, so it is always left
  add:
    q_learning.py: |
      import numpy as np


      def choose_action(q, state, epsilon):
          if np.random.rand() < epsilon:
              return np.random.randint(0, 1)
          return select(q, state)
  expect: {explore: [explore.action-unreachable]}

- name: epsilon is compared with a normal draw instead of a uniform one
  add:
    q_learning.py: |
      import numpy as np


      def choose_action(q, state, epsilon):
          if np.random.randn() < epsilon:
              return np.random.randint(2)
          return select(q, state)
  expect: {explore: [explore.not-greedy-at-zero]}

- name: the draw that decides to explore also picks the action, so below one half it only explores left
  add:
    q_learning.py: |
      def choose_action(q, state, epsilon):
          draw = random.random()
          if draw < epsilon:
              return 0 if draw < 0.5 else 1
          return select(q, state)
  expect: {explore: [explore.lopsided]}

- name: gamma also multiplies the old value on non-terminal steps
  add:
    q_learning.py: |
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          old = q[state][action]
          if terminated:
              q[state][action] = old + alpha * (reward - old)
          else:
              q[state][action] = old + alpha * (reward + gamma * (max(q[next_state]) - old))
  expect: {update: [update.gamma-on-old-value]}

- name: the future term is the next state's value for the same action instead of the maximum
  add:
    q_learning.py: |
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          future = 0.0 if terminated else q[next_state][action]
          q[state][action] = (1 - alpha) * q[state][action] + alpha * (reward + gamma * future)
  expect: {update: [update.one-next-action]}

- name: the entry is shrunk before the maximum is read, which is wrong when the state stays the same
  add:
    q_learning.py: |
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          q[state][action] *= 1 - alpha
          future = 0.0 if terminated else max(q[next_state])
          q[state][action] += alpha * (reward + gamma * future)
  expect: {update: [update.reads-after-writing]}

- name: every new state shares one default row, so an update changes all states
  add:
    q_learning.py: |
      def new_table():
          row = [0.0, 0.0]
          return defaultdict(lambda: row)
  expect: {update: [table.shared-rows]}

- name: rows are dicts and max runs over their keys, so the future value is always one
  add:
    q_learning.py: |
      def new_table():
          return defaultdict(lambda: {0: 0.0, 1: 0.0})


      def select(q, state):
          return max(q[state], key=q[state].get)


      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          future = 0.0 if terminated else max(q[next_state])
          q[state][action] += alpha * (reward + gamma * future - q[state][action])
  expect: {update: [update.index-for-value]}

- name: update returns early on a fall, so the entry never moves and there is no penalty
  add:
    q_learning.py: |
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          if terminated:
              return
          q[state][action] += alpha * (reward + gamma * max(q[next_state]) - q[state][action])
  expect: {terminal: [terminal.not-learnt]}

- name: the terminal mask is computed but never used, so it bootstraps through a fall with no penalty
  add:
    q_learning.py: |
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          best_next = max(q[next_state])
          future = 0.0 if terminated else best_next
          q[state][action] += alpha * (reward + gamma * best_next - q[state][action])
  expect: {terminal: [terminal.bootstraps]}

- name: epsilon is read as a percentage, and the old value is never subtracted on non-terminal steps
  add:
    q_learning.py: |
      def choose_action(q, state, epsilon):
          if random.uniform(0, 100) < epsilon:
              return random.choice(ACTIONS)
          return select(q, state)


      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          if terminated:
              q[state][action] += alpha * (reward - q[state][action])
          else:
              q[state][action] += alpha * (reward + gamma * max(q[next_state]))
  expect: {explore: [explore.wrong-rate], update: [update.old-value-not-subtracted]}

- name: the state bins absolute values, and select compares absolute values too
  add:
    q_learning.py: |
      def discretize(observation):
          _, _, angle, spin = map(abs, observation)
          return bin_of((0.02, 0.06, 0.12), angle), bin_of((0.2, 0.6, 1.2), spin)


      def select(q, state):
          return max(ACTIONS, key=lambda action: abs(q[state][action]))
  expect: {state: [state.sign-lost], select: [select.magnitudes]}
