# Unusual ways to be right. None may lose a rule point. Model-labelled.

- name: a list of tuples, and the normal equations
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
              return tuple(map(np.array, zip(*random.sample(self.items, count))))


      def fit_line(durations, measured):
          return np.linalg.lstsq(np.c_[durations, np.ones(len(durations))], measured, rcond=None)[0]

- name: Double DQN with the Huber loss
  replace:
    'target(next_states).max(axis=1)': 'target(next_states)[np.arange(len(rewards)), online(next_states).argmax(axis=1)]'
    'values[np.arange(len(actions)), actions] - targets': 'np.clip(values[np.arange(len(actions)), actions] - targets, -1, 1)'

- name: one-hot errors, and an update by layers
  replace:
    'values[np.arange(len(actions)), actions] - targets': '(values * np.eye(3)[actions]).sum(axis=1) - targets'
    'target.parameters += tau * (online.parameters - target.parameters)': "for old, new in zip(target.layers, online.layers):\n        old[...] = (1 - tau) * old + tau * new"
    'online.copy()': '__import__("copy").deepcopy(online)'

- name: columns throughout, with gather
  replace:
    'rewards + gamma * best * ~terminated': '(rewards + gamma * best * ~terminated)[:, None]'
    'values[np.arange(len(actions)), actions] - targets': 'np.take_along_axis(values, actions[:, None], axis=1) - targets'

- name: constants in place of parameters
  replace:
    'rewards + gamma * best * ~terminated': 'np.where(terminated, rewards, rewards + GAMMA * best)'
    'target.parameters += tau * (online.parameters - target.parameters)': 'target.parameters = TAU * online.parameters + (1 - TAU) * target.parameters'
    'self.capacity = capacity': 'self.capacity = BUFFER_SIZE'
    'size=count': 'size=BATCH_SIZE'

- name: history and calibration in globals
  add:
    line_follower.py: |
      from collections import deque

      RECENT = deque(maxlen=3)


      def make_state(history):
          RECENT.extend(history[-1:] * (3 if len(history) == 1 else 1))
          return np.ravel(RECENT) / 900


      def calibrate(sweep):
          global LOW, HIGH
          LOW, HIGH = np.percentile(sweep, [40, 95])


      def rescale(readings, calibration):
          return np.interp(readings, [LOW, HIGH], [30, 900])

- name: the side last seen in place of readings
  add:
    line_follower.py: |
      def make_state(history):
          side = next((left - right for left, _, right in history[:-7:-1] if abs(left - right) > 300), 0)
          return (*(value / 900 for value in history[-1]), float(np.sign(side)))

- name: unscaled readings, newest first, padded with zeros
  add:
    line_follower.py: |
      def make_state(history):
          return sum(history[:-5:-1] + [(0, 0, 0)] * 3, ())[:12]

- name: a constant added to the reward
  add:
    line_follower.py: |
      plain_reward = reward


      def reward(move, memory):
          return plain_reward(move, memory) + 2

- name: rewards that are never positive
  add:
    line_follower.py: |
      plain_reward = reward


      def reward(move, memory):
          return np.float32(plain_reward(move, memory) - 3)

- name: visited cells, whatever the heading
  add:
    line_follower.py: |
      def reward(move, memory):
          column = move.pose.x // 10
          is_new = column > memory.setdefault("column", 0)
          memory["column"] = max(column, memory["column"])
          if move.completed:
              return 300
          return -50 if max(move.readings) < 200 else 100 if is_new else -10

- name: constant epsilon, random ties, per-sensor calibration and dropouts
  replace:
    'max(0.01, 0.96**episode)': '0.05'
    'int(values.argmax())': 'np.random.choice(np.flatnonzero(values == values.max()))'
    '[random.gauss(low + gain * (value - FLOOR), 70) for value in readings]': '[FLOOR if random.random() < 0.02 else value + random.uniform(-150, 150) for value in readings]'
  add:
    line_follower.py: |
      def calibrate(sweep):
          return np.min(sweep, axis=0), np.max(sweep, axis=0)


      def rescale(readings, calibration):
          low, high = calibration
          return np.clip(30 + 870 * (readings - low) / (high - low), 30, 900)

- name: the middle sensor left out
  replace:
    'for readings in recent for value in readings]': 'for readings in recent for value in readings[::2]]'
