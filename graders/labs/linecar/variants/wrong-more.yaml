# Slips in every function, at every fill level, and over many calls. Model-labelled.

- name: np.cov over np.var
  add:
    line_follower.py: |
      def fit_line(durations, measured):
          x, y = np.array(durations), np.array(measured)
          slope = np.cov(x, y)[0, 1] / np.var(x)
          return slope, y.mean() - slope * x.mean()
  expect: {motion: [motion.mixed-divisors]}

- name: sums that are not centred
  add:
    line_follower.py: |
      def fit_line(durations, measured):
          x, y = np.array(durations), np.array(measured)
          slope = x @ y / (x @ x)
          return slope, y.mean() - slope * x.mean()
  expect: {motion: [motion.not-centred]}

- name: a plus in the intercept
  add:
    line_follower.py: |
      def fit_line(durations, measured):
          x, y = np.array(durations), np.array(measured)
          slope = np.polyfit(x, y, 1)[0]
          return slope, y.mean() + slope * x.mean()
  expect: {motion: [motion.intercept-wrong]}

- name: the correlation as the slope
  add:
    line_follower.py: |
      def fit_line(durations, measured):
          x, y = np.array(durations), np.array(measured)
          slope = np.corrcoef(x, y)[0, 1]
          return slope, y.mean() - slope * x.mean()
  expect: {motion: [motion.slope-wrong]}

- name: a rounded slope
  add:
    line_follower.py: |
      def fit_line(durations, measured):
          x, y = np.array(durations), np.array(measured)
          slope = round(np.polyfit(x, y, 1)[0], 1)
          return slope, y.mean() - slope * x.mean()
  expect: {motion: [motion.rounded]}

- name: Polynomial.fit, not converted
  replace:
    np.polyfit(durations, measured, 1): np.polynomial.Polynomial.fit(durations, measured, 1).coef[::-1]
  expect: {motion: [motion.scaled-durations]}

- name: measurements pile up in default arguments
  add:
    line_follower.py: |
      def fit_line(durations, measured, xs=[], ys=[]):
          xs += durations
          ys += measured
          return np.polyfit(xs, ys, 1)
  expect: {motion: [calls.depend-on-earlier]}

- name: three indexes into a short history
  replace:
    ([history[0]] * HISTORY + history[-HISTORY - 1 :])[-HISTORY - 1 :]: '[history[-3], history[-2], history[-1]]'
  expect: {state: [state.needs-a-long-history]}

- name: the first two readings and the newest
  replace:
    ([history[0]] * HISTORY + history[-HISTORY - 1 :])[-HISTORY - 1 :]: (history * 2)[:2] + history[-1:]
  expect: {state: [state.oldest-readings]}

- name: the right sensor sliced off
  replace:
    ? "for value in readings]\n    # STARTER: return [0.0]"
    : "for value in readings[:2]]\n    # STARTER: return [0.0]"
  expect: {state: [state.sensor-missing]}

- name: the middle sensor only
  replace:
    '[(value - FLOOR) / (LINE - FLOOR) for readings in recent for value in readings]': '[readings[1] / LINE for readings in recent]'
  expect: {state: [state.sides-alike]}

- name: scaled with whole-number division
  replace:
    '[(value - FLOOR) / (LINE - FLOOR) for readings in recent for value in readings]': '[value // 1000 for readings in recent for value in readings]'
  expect: {state: [state.constant]}

- name: divided by the span of the readings
  replace:
    '[(value - FLOOR) / (LINE - FLOOR) for readings in recent for value in readings]': '[(value - min(one)) / (max(one) - min(one)) for one in recent for value in one]'
  expect: {state: [state.not-finite]}

- name: a window that is never cleared
  add:
    line_follower.py: |
      WINDOW = [(30, 900, 30)] * 3


      def make_state(history):
          WINDOW[:] = [*WINDOW[1:], history[-1]]
          return np.ravel(WINDOW) / 900
  expect: {state: [state.carried-over]}

- name: the furthest point in a global
  replace:
    'def reward(move, memory):': 'def reward(move, _, memory={}):'
  expect: {reward: [reward.carried-over]}

- name: a threshold for scaled readings
  add:
    line_follower.py: |
      def reward(move, memory):
          return 1.0 if max(move.readings) > 0.5 else -1.0
  expect: {reward: [reward.constant]}

- name: the prize for leaving the canvas
  replace:
    'if move.completed:': 'if move.left_canvas:'
  expect: {reward: [reward.endings-swapped]}

- name: full one early
  replace:
    min(self.added, self.capacity): self.capacity if self.added + 1 >= self.capacity else self.added
  expect: {buffer: [buffer.length]}

- name: a length that is not capped
  replace:
    min(self.added, self.capacity): self.added
  expect: {buffer: [buffer.length]}

- name: a length that wraps round
  replace:
    min(self.added, self.capacity): self.added % self.capacity
  expect: {buffer: [buffer.length]}

- name: an index that does not wrap
  replace:
    row = self.added % self.capacity: row = self.added
  expect: {buffer: [buffer.no-wrap]}

- name: a full buffer overwrites its last slot
  replace:
    row = self.added % self.capacity: row = min(self.added, self.capacity - 1)
  expect: {buffer: [buffer.wrong-one-dropped]}

- name: picks below the write position
  replace:
    self.random.integers(len(self), size=count): self.random.integers(self.added % self.capacity, size=count)
  expect: {buffer: [buffer.never-sampled]}

- name: one index for the whole batch
  replace:
    self.random.integers(len(self), size=count): '[self.random.integers(len(self))] * count'
  expect: {buffer: [buffer.one-repeated]}

- name: seeded in every call
  replace:
    self.random.integers(len(self), size=count): np.random.default_rng(0).integers(len(self), size=count)
  expect: {buffer: [buffer.unshuffled]}

- name: the newest transition only
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity = capacity
              self.items = []

          def __len__(self):
              return len(self.items)

          def add(self, *transition):
              self.items = [*self.items, transition][-self.capacity :]

          def sample(self, count):
              batch = [self.items[-1]] * count
              return tuple(map(np.array, zip(*batch)))
  expect: {buffer: [buffer.newest-only]}

- name: a last step stored twice
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity = capacity
              self.items = []

          def __len__(self):
              return len(self.items)

          def add(self, *transition):
              self.items = (self.items + [transition] * (1 + transition[4]))[-self.capacity :]

          def sample(self, count):
              batch = random.sample(self.items, count)
              return tuple(map(np.array, zip(*batch)))
  expect: {buffer: [buffer.stored-twice]}

- name: last steps left out
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity = capacity
              self.items = []

          def __len__(self):
              return len(self.items)

          def add(self, *transition):
              if not transition[4]:
                  self.items = [*self.items, transition][-self.capacity :]

          def sample(self, count):
              batch = random.sample(self.items, count)
              return tuple(map(np.array, zip(*batch)))
  expect: {buffer: [buffer.endings-dropped]}

- name: one short of the capacity
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity = capacity
              self.items = []

          def __len__(self):
              return len(self.items)

          def add(self, *transition):
              self.items.append(transition)
              if len(self.items) >= self.capacity:
                  self.items.pop(0)

          def sample(self, count):
              batch = random.sample(self.items, count)
              return tuple(map(np.array, zip(*batch)))
  expect: {buffer: [buffer.drops-early]}

- name: emptied on every hundredth call
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity = capacity
              self.items, self.calls = [], 0

          def __len__(self):
              return len(self.items)

          def add(self, *transition):
              self.calls += 1
              self.items = [*self.items, transition][-self.capacity if self.calls % 100 else -1 :]

          def sample(self, count):
              batch = random.sample(self.items, count)
              return tuple(map(np.array, zip(*batch)))
  expect: {buffer: [buffer.drops-early]}

- name: shuffled in place
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity = capacity
              self.items = []

          def __len__(self):
              return len(self.items)

          def add(self, *transition):
              self.items = [*self.items, transition][-self.capacity :]

          def sample(self, count):
              random.shuffle(self.items)
              batch = self.items[:count]
              return tuple(map(np.array, zip(*batch)))
  expect: {buffer: [buffer.sampling-changes]}

- name: sampling takes them out
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity = capacity
              self.items = []

          def __len__(self):
              return len(self.items)

          def add(self, *transition):
              self.items = [*self.items, transition][-self.capacity :]

          def sample(self, count):
              batch = [self.items.pop(random.randrange(len(self))) for _ in range(count)]
              return tuple(map(np.array, zip(*batch)))
  expect: {buffer: [buffer.sampling-changes]}

- name: a batch of 64, whatever is asked
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity = capacity
              self.items = []

          def __len__(self):
              return len(self.items)

          def add(self, *transition):
              self.items = [*self.items, transition][-self.capacity :]

          def sample(self, count):
              batch = random.sample(self.items, 64)
              return tuple(map(np.array, zip(*batch)))
  expect: {buffer: [buffer.batch-size]}

- name: slots of None are sampled
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity = capacity
              self.items, self.added = [None] * capacity, 0

          def __len__(self):
              return min(self.added, self.capacity)

          def add(self, *transition):
              self.items[self.added % self.capacity] = transition
              self.added += 1

          def sample(self, count):
              batch = random.sample(self.items, count)
              return tuple(map(np.array, zip(*batch)))
  expect: {buffer: [buffer.empty-slots]}

- name: a list in the class body
  add:
    line_follower.py: |
      class ReplayBuffer:
          items = []

          def __init__(self, capacity):
              self.capacity = capacity
              pass

          def __len__(self):
              return len(self.items)

          def add(self, *transition):
              self.items.append(transition)
              del self.items[: -self.capacity]

          def sample(self, count):
              batch = random.sample(self.items, count)
              return tuple(map(np.array, zip(*batch)))
  expect: {buffer: [buffer.shared]}

- name: a sum of lists that is thrown away
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity = capacity
              self.items = []

          def __len__(self):
              return len(self.items)

          def add(self, *transition):
              self.items + [transition]

          def sample(self, count):
              batch = random.sample(self.items, count)
              return tuple(map(np.array, zip(*batch)))
  expect: {buffer: [buffer.stores-nothing]}

- name: a flag for going on, in the buffer and the targets
  replace:
    transition = (state, action, reward, next_state, terminated): transition = (state, action, reward, next_state, not terminated)
    ~terminated: terminated
  expect: {buffer: [buffer.flag-inverted]}

- name: the flag is lost
  replace:
    transition = (state, action, reward, next_state, terminated): transition = (state, action, reward, next_state, False)
  expect: {buffer: [buffer.part-changed]}

- name: the state stored as the next state too
  replace:
    transition = (state, action, reward, next_state, terminated): transition = (state, action, reward, state, terminated)
  expect: {buffer: [buffer.part-changed]}

- name: the states in each other's place
  replace:
    transition = (state, action, reward, next_state, terminated): transition = (next_state, action, reward, state, terminated)
  expect: {buffer: [buffer.parts-swapped]}

- name: the reward before the action
  replace:
    transition = (state, action, reward, next_state, terminated): transition = (state, reward, action, next_state, terminated)
  expect: {buffer: [buffer.parts-swapped]}

- name: arrays of integers for the states
  replace:
    transition = (state, action, reward, next_state, terminated): transition = (state.astype(int), action, reward, next_state.astype(int), terminated)
  expect: {buffer: [buffer.states-rounded]}

- name: a gamma of its own
  replace:
    rewards + gamma * best * ~terminated: rewards + 0.99 * best * ~terminated
  expect: {targets: [targets.gamma-ignored]}

- name: the tilde on integers
  replace:
    ~terminated: ~terminated.astype(int)
  expect: {targets: [targets.mask-of-integers]}

- name: one mask for the batch
  replace:
    ~terminated: (not terminated.any())
  expect: {targets: [targets.mask-of-the-batch]}

- name: if on an array
  replace:
    rewards + gamma * best * ~terminated: rewards if terminated else rewards + gamma * best
  expect: {targets: [targets.array-as-condition]}

- name: the future is subtracted
  replace:
    rewards + gamma * best * ~terminated: rewards - gamma * best * ~terminated
  expect: {targets: [targets.wrong-sign]}

- name: no maximum at all
  replace:
    rewards + gamma * best * ~terminated: rewards[:, None] + gamma * target(next_states) * ~terminated[:, None]
  expect: {targets: [targets.one-for-each-action]}

- name: Double DQN without the mask
  replace:
    target(next_states).max(axis=1): target(next_states)[np.arange(len(rewards)), online(next_states).argmax(axis=1)]
    rewards + gamma * best * ~terminated: rewards + gamma * best
  expect: {targets: [targets.mask-missing]}

- name: Double DQN with the networks swapped
  replace:
    target(next_states).max(axis=1): online(next_states)[np.arange(len(rewards)), target(next_states).argmax(axis=1)]
  expect: {targets: [target.is-online]}

- name: rows picked by action
  replace:
    values[np.arange(len(actions)), actions] - targets: values[actions, np.arange(len(actions))] - targets
  expect: {targets: [errors.wrong-index]}

- name: the mean error
  replace:
    values[np.arange(len(actions)), actions] - targets: np.mean(values[np.arange(len(actions)), actions] - targets)
  expect: {targets: [targets.one-for-the-batch]}

- name: the first action's error
  replace:
    values[np.arange(len(actions)), actions] - targets: values[:, 0] - targets
  expect: {targets: [errors.action-ignored]}

- name: a new random network as the target
  replace:
    online.copy(): type(online)(online.inputs)
  expect: {target-network: [target.not-a-copy]}

- name: a copy at every hundredth call
  add:
    line_follower.py: |
      CALLS = [0]


      def soft_update(target, online, tau):
          CALLS[0] += 1
          if CALLS[0] % 100 == 0:
              target.parameters = online.parameters
  expect: {target-network: [target.periodic-copy]}

- name: a copy at every thousandth call
  add:
    line_follower.py: |
      CALLS = [0]


      def soft_update(target, online, tau):
          CALLS[0] += 1
          if CALLS[0] % 1000 == 0:
              target.parameters = online.parameters
  expect: {target-network: [target.periodic-copy]}

- name: a blend at every fourth call
  add:
    line_follower.py: |
      CALLS = [0]


      def soft_update(target, online, tau):
          CALLS[0] += 1
          if CALLS[0] % 4 == 1:
              target.parameters += tau * (online.parameters - target.parameters)
  expect: {target-network: [target.skips-calls]}

- name: a tau of its own
  replace:
    target.parameters += tau * (online.parameters - target.parameters): target.parameters += 0.5 * (online.parameters - target.parameters)
  expect: {target-network: [target.tau-ignored]}

- name: away from the online network
  replace:
    target.parameters += tau * (online.parameters - target.parameters): target.parameters -= tau * (online.parameters - target.parameters)
  expect: {target-network: [target.wrong-shares]}

- name: max and min swapped around epsilon
  replace:
    max(0.01, 0.96**episode): max(1.0, 0.96**episode)
  expect: {schedule: [schedule.never-falls]}

- name: epsilon falls below zero
  replace:
    max(0.01, 0.96**episode): 1 - episode / 100
  expect: {schedule: [schedule.out-of-range]}

- name: one over the episode
  replace:
    max(0.01, 0.96**episode): 1 / episode
  expect: {schedule: [schedule.episode-zero]}

- name: stopping looks twenty episodes back
  replace:
    len(completed) >= 40 and all(completed[-40:]): completed[-20] and completed[-1]
  expect: {schedule: [schedule.needs-many-episodes]}

- name: stopping while it fails
  replace:
    len(completed) >= 40 and all(completed[-40:]): len(completed) >= 20 and np.mean(completed[-20:]) < 0.9
  expect: {schedule: [schedule.stop-inverted]}

- name: noise on a loop variable
  add:
    line_follower.py: |
      def add_noise(readings):
          for value in readings:
              value += random.gauss(0, 70)
          return readings
  expect: {noise: [noise.not-applied]}

- name: noise clipped to 0–1
  replace:
    '[random.gauss(low + gain * (value - FLOOR), 70) for value in readings]': np.clip([random.gauss(low + gain * (value - FLOOR), 70) for value in readings], 0, 1)
  expect: {noise: [noise.wrong-range]}

- name: noise that reverses the sensors
  replace:
    '[random.gauss(low + gain * (value - FLOOR), 70) for value in readings]': '[random.gauss(low + gain * (value - FLOOR), 70) for value in readings][::-1]'
  expect: {noise: [noise.sides-mixed]}

- name: a fixed calibration
  replace:
    float(np.median(values)), float(values[-6:].mean()): 200, 700
  expect: {calibration: [calibration.sweep-ignored]}

- name: the middle of the range as the floor
  replace:
    float(np.median(values)), float(values[-6:].mean()): (values.min() + values.max()) / 2, values.max()
  expect: {calibration: [calibration.floor-wrong]}

- name: the mean of the sweep as the line
  replace:
    float(np.median(values)), float(values[-6:].mean()): values.min(), values.mean()
  expect: {calibration: [calibration.line-wrong]}

- name: rescaled the wrong way round
  replace:
    '[FLOOR + (value - low) * (LINE - FLOOR) / (high - low) for value in readings]': '[low + (value - FLOOR) * (high - low) / (LINE - FLOOR) for value in readings]'
  expect: {calibration: [calibration.backwards]}

- name: rescaled by its own least and greatest
  replace:
    '[FLOOR + (value - low) * (LINE - FLOOR) / (high - low) for value in readings]': np.interp(readings, [min(readings), max(readings) + 1], [FLOOR, LINE])
  expect: {calibration: [calibration.by-the-readings]}

- name: divided by the line's level, not by the gap
  replace:
    / (high - low) for value in readings]: / high for value in readings]
  expect: {calibration: [calibration.line-wrong]}

- name: stops after one episode, if it was completed
  replace:
    'len(completed) >= 40 and ': ''
  expect: {schedule: [schedule.stops-at-first-success]}

- name: sweeps pile up
  add:
    line_follower.py: |
      def calibrate(sweep, seen=[]):
          seen += sweep
          return np.min(seen), np.max(seen)
  expect: {calibration: [calls.depend-on-earlier]}

- name: sides swapped, by a calibration that puts the line above 900
  replace:
    float(values[-6:].mean()): values[values > values.mean()].mean()
    / (high - low) for value in readings]: / (high - low) for value in readings[::-1]]
  expect: {calibration: [calibration.sides-swapped]}
