# Mistakes, each with the check that should catch it and the ids that should name it. Model-labelled.

- name: slope and intercept swapped
  replace:
    'return slope, intercept': 'return intercept, slope'
  expect: {motion: [motion.swapped]}

- name: a line through zero
  replace:
    'np.polyfit(durations, measured, 1)': 'np.dot(durations, measured) / np.dot(durations, durations), 0'
  expect: {motion: [motion.no-intercept]}

- name: duration fitted against distance
  replace:
    'np.polyfit(durations, measured, 1)': 'np.polyfit(measured, durations, 1)'
  expect: {motion: [motion.axes-swapped]}

- name: the handout's fit typed in
  replace:
    'np.polyfit(durations, measured, 1)': '0.297, -11.0'
  expect: {motion: [motion.constant]}

- name: no history
  replace:
    'HISTORY = 2': 'HISTORY = 0'
  expect: {state: [state.no-history]}

- name: the current readings three times
  replace:
    '([history[0]] * HISTORY + history[-HISTORY - 1 :])[-HISTORY - 1 :]': '[history[-1]] * (HISTORY + 1)'
  expect: {state: [state.no-history]}

- name: history not filled up
  replace:
    '([history[0]] * HISTORY + history[-HISTORY - 1 :])[-HISTORY - 1 :]': 'history[-HISTORY - 1 :]'
  expect: {state: [state.length-changes]}

- name: the start of the history
  replace:
    '([history[0]] * HISTORY + history[-HISTORY - 1 :])[-HISTORY - 1 :]': '(history + history[-1:] * HISTORY)[: HISTORY + 1]'
  expect: {state: [state.oldest-readings]}

- name: a slice that ends one short
  replace:
    '([history[0]] * HISTORY + history[-HISTORY - 1 :])[-HISTORY - 1 :]': '([history[0]] * 3 + history)[-4:-1]'
  expect: {state: [state.newest-missing]}

- name: sensors summed
  replace:
    '[(value - FLOOR) / (LINE - FLOOR) for readings in recent for value in readings]': '[sum(readings) / LINE for readings in recent]'
  expect: {state: [state.sides-alike]}

- name: a sensor is on the line
  add:
    line_follower.py: |
      def reward(move, memory):
          return 1.0 if max(move.readings) > 400 else -1.0
  expect: {reward: [reward.pays-for-wiggling]}

- name: on the line, with a small prize
  add:
    line_follower.py: |
      def reward(move, memory):
          return 10.0 if move.completed else move.readings[1] / 900
  expect: {reward: [reward.pays-for-wiggling]}

- name: visited poses are not paid
  add:
    line_follower.py: |
      def reward(move, memory):
          pose = tuple(round(value) for value in move.pose)
          is_new = pose not in memory
          memory[pose] = True
          return 1.0 if is_new and max(move.readings) > 400 else 0.0
  expect: {reward: [reward.pays-for-turning-back]}

- name: forward on the line, with no memory
  add:
    line_follower.py: |
      def reward(move, memory):
          return float(move.action == FORWARD and max(move.readings) > 400)
  expect: {reward: [reward.pays-for-turning-back]}

- name: the line taken for the floor
  add:
    line_follower.py: |
      def reward(move, memory):
          return float(move.action == FORWARD and max(move.readings) < 400)
  expect: {reward: [reward.pays-for-leaving]}

- name: each column sampled apart
  replace:
    'column.take(rows, axis=0)': 'column[self.random.integers(len(self), size=count)]'
  expect: {buffer: [buffer.misaligned]}

- name: states and next states in one array
  replace:
    '        row = self.added % self.capacity': "        self.columns[3] = self.columns[0]\n        row = self.added % self.capacity"
  expect: {buffer: [buffer.aliased]}

- name: one list for every transition
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity, self.items = capacity, []

          def __len__(self):
              return len(self.items)

          def add(self, *transition):
              self.last = getattr(self, "last", [])
              self.last[:] = transition
              self.items = [*self.items, self.last][-self.capacity :]

          def sample(self, count):
              return tuple(map(np.array, zip(*random.sample(self.items, count))))
  expect: {buffer: [buffer.aliased]}

- name: the latest transitions as the batch
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity, self.items = capacity, []

          def __len__(self):
              return len(self.items)

          def add(self, *transition):
              self.items.append(transition)
              del self.items[: -self.capacity]

          def sample(self, count):
              return tuple(map(np.array, zip(*self.items[-count:])))
  expect: {buffer: [buffer.unshuffled]}

- name: a random stretch as the batch
  replace:
    'self.random.integers(len(self), size=count)': '(self.random.integers(len(self)) + np.arange(count)) % len(self)'
  expect: {buffer: [buffer.unshuffled]}

- name: sampling the whole capacity
  replace:
    'self.random.integers(len(self), size=count)': 'self.random.integers(self.capacity, size=count)'
  expect: {buffer: [buffer.empty-slots]}

- name: the last slot left out
  replace:
    'self.random.integers(len(self), size=count)': 'self.random.integers(len(self) - 1, size=count)'
  expect: {buffer: [buffer.never-sampled]}

- name: a list that only grows
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity, self.items = capacity, []

          def __len__(self):
              return len(self.items)

          def add(self, *transition):
              self.items.append(transition)

          def sample(self, count):
              return tuple(map(np.array, zip(*random.sample(self.items, count))))
  expect: {buffer: [buffer.never-forgets]}

- name: a full buffer drops the newest
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity, self.items = capacity, []

          def __len__(self):
              return len(self.items)

          def add(self, *transition):
              self.items = [*self.items, transition][: self.capacity]

          def sample(self, count):
              return tuple(map(np.array, zip(*random.sample(self.items, count))))
  expect: {buffer: [buffer.wrong-one-dropped]}

- name: rewards as integers
  replace:
    'transition = (state, action, reward,': 'transition = (state, action, int(reward),'
  expect: {buffer: [buffer.rewards-rounded]}

- name: terminal mask missing
  replace:
    'rewards + gamma * best * ~terminated': 'rewards + gamma * best'
  expect: {targets: [targets.mask-missing]}

- name: terminal mask inverted
  replace:
    '~terminated': 'terminated'
  expect: {targets: [targets.mask-inverted]}

- name: mask around the whole target
  replace:
    'rewards + gamma * best * ~terminated': '(rewards + gamma * best) * ~terminated'
  expect: {targets: [targets.last-reward-masked]}

- name: a column added to a row
  replace:
    'target(next_states).max(axis=1)': 'target(next_states).max(axis=1, keepdims=True)'
  expect: {targets: [targets.broadcast]}

- name: every action for every row
  replace:
    'values[np.arange(len(actions)), actions] - targets': 'values[:, actions] - targets'
  expect: {targets: [targets.broadcast]}

- name: maximum over the whole batch
  replace:
    'target(next_states).max(axis=1)': 'target(next_states).max()'
  expect: {targets: [targets.batch-axis]}

- name: maximum along axis 0
  replace:
    'target(next_states).max(axis=1)': 'target(next_states).max(axis=0)'
  expect: {targets: [targets.batch-axis]}

- name: argmax for max
  replace:
    'target(next_states).max(axis=1)': 'target(next_states).argmax(axis=1)'
  expect: {targets: [targets.index-for-value]}

- name: targets from the online network
  replace:
    'target(next_states).max(axis=1)': 'online(next_states).max(axis=1)'
  expect: {targets: [target.is-online]}

- name: online network and no mask
  replace:
    'target(next_states).max(axis=1)': 'online(next_states).max(axis=1)'
    'rewards + gamma * best * ~terminated': 'rewards + gamma * best'
  expect: {targets: [target.is-online, targets.mask-missing]}

- name: gamma left out
  replace:
    'rewards + gamma * best * ~terminated': 'rewards + best * ~terminated'
  expect: {targets: [targets.gamma-misplaced]}

- name: target minus value
  replace:
    'values[np.arange(len(actions)), actions] - targets': 'targets - values[np.arange(len(actions)), actions]'
  expect: {targets: [errors.wrong-sign]}

- name: error of the best action
  replace:
    'values[np.arange(len(actions)), actions] - targets': 'values.max(axis=1) - targets'
  expect: {targets: [errors.best-for-taken]}

- name: no copy
  replace:
    'online.copy()': 'online'
  expect: {target-network: [target.is-online]}

- name: a full copy at every step
  replace:
    'target.parameters += tau * (online.parameters - target.parameters)': 'target.parameters = online.parameters'
  expect: {target-network: [target.is-online]}

- name: assigning to the loop variable
  replace:
    'target.parameters += tau * (online.parameters - target.parameters)': "for old, new in zip(target.layers, online.layers):\n        old = old + tau * (new - old)"
  expect: {target-network: [target.never-changes]}

- name: tau on the target
  replace:
    'target.parameters += tau * (online.parameters - target.parameters)': 'target.parameters = tau * target.parameters + (1 - tau) * online.parameters'
  expect: {target-network: [target.tau-reversed]}

- name: networks swapped
  replace:
    'target.parameters += tau * (online.parameters - target.parameters)': 'online.parameters += tau * (target.parameters - online.parameters)'
  expect: {target-network: [target.online-changed]}

- name: biases forgotten
  replace:
    'target.parameters += tau * (online.parameters - target.parameters)': "for old, new in zip(target.layers[::2], online.layers[::2]):\n        old += tau * (new - old)"
  expect: {target-network: [target.partly-updated]}

- name: epsilon as the chance of being greedy
  replace:
    'random.random() < epsilon': 'random.random() > epsilon'
  expect: {explore: [explore.inverted]}

- name: never turns right at random
  replace:
    '        return random.randrange(3)': '        return np.random.randint(0, 2)'
  expect: {explore: [explore.action-unreachable]}

- name: gamma above 1
  replace:
    'GAMMA = 0.85': 'GAMMA = 1.5'
  expect: {schedule: [schedule.out-of-range]}

- name: a plateau of one episode
  replace:
    'len(completed) >= 40 and all(completed[-40:])': 'np.std(rewards[-40:]) < 5'
  expect: {schedule: [schedule.stops-at-once]}

- name: noise for scaled readings
  replace:
    '[random.gauss(low + gain * (value - FLOOR), 70) for value in readings]': '[value + random.gauss(0, 0.1) for value in readings]'
  expect: {noise: [noise.too-small]}

- name: a fixed offset for noise
  replace:
    '[random.gauss(low + gain * (value - FLOOR), 70) for value in readings]': '[value + 50 for value in readings]'
  expect: {noise: [noise.not-random]}

- name: rescaled to 0–1
  replace:
    '[FLOOR + (value - low) * (LINE - FLOOR) / (high - low) for value in readings]': '[(value - low) / (high - low) for value in readings]'
  expect: {calibration: [calibration.wrong-range]}

- name: only the level calibrated
  replace:
    '[FLOOR + (value - low) * (LINE - FLOOR) / (high - low) for value in readings]': '[FLOOR + value - low for value in readings]'
  expect: {calibration: [calibration.level-only]}

- name: only the contrast calibrated
  replace:
    '[FLOOR + (value - low) * (LINE - FLOOR) / (high - low) for value in readings]': '[value * LINE / high for value in readings]'
  expect: {calibration: [calibration.contrast-only]}
