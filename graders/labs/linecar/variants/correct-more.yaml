# Unusual containers, counters and constants. None may lose a rule point. Model-labelled.

- name: zeros for the next state of a last step
  replace:
    transition = (state, action, reward, next_state, terminated): transition = (state, action, reward, 0 * next_state if terminated else next_state, terminated)

- name: epsilon goes by steps that choose_action counts
  replace:
    max(0.01, 0.96**episode): max(0.03, 0.999 ** STEPS[0])
    '    if random.random() < epsilon:': "    STEPS[0] += 1\n    if random.random() < epsilon:"
  add:
    line_follower.py: |
      STEPS = [0]

- name: noise that grows with the episodes
  replace:
    max(0.01, 0.96**episode): EPISODES.append(episode) or max(0.01, 0.96**episode)
    '[random.gauss(low + gain * (value - FLOOR), 70) for value in readings]': '[random.gauss(value, min(100, 5 * len(EPISODES))) for value in readings]'
  add:
    line_follower.py: |
      EPISODES = []

- name: gamma and tau written out
  replace:
    rewards + gamma * best * ~terminated: rewards + 0.85 * best * ~terminated
    target.parameters += tau * (online.parameters - target.parameters): target.parameters += 0.01 * (online.parameters - target.parameters)

- name: every second reading
  replace:
    ([history[0]] * HISTORY + history[-HISTORY - 1 :])[-HISTORY - 1 :]: ([history[0]] * 4 + history)[-5::2]

- name: a buffer in a dict, with the newest in every batch
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity = capacity
              self.items, self.added = {}, 0

          def __len__(self):
              return len(self.items)

          def add(self, *transition):
              self.added += 1
              self.items[self.added] = transition
              self.items.pop(self.added - self.capacity, None)

          def sample(self, count):
              batch = [self.items[self.added], *random.choices(list(self.items.values()), k=count - 1)]
              return tuple(map(np.array, zip(*batch)))

- name: a buffer that is trimmed in chunks
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity = capacity
              self.items = []

          def __len__(self):
              return min(len(self.items), self.capacity)

          def add(self, *transition):
              self.items.append(transition)
              if len(self.items) > 2 * self.capacity:
                  del self.items[: -self.capacity]

          def sample(self, count):
              batch = random.sample(self.items[-self.capacity :], count)
              return tuple(map(np.array, zip(*batch)))

- name: a buffer that evicts at the front of a reversed list
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              self.capacity = capacity
              self.items = []

          def __len__(self):
              return len(self.items)

          def add(self, *transition):
              self.items = [transition, *self.items][: self.capacity]

          def sample(self, count):
              batch = [self.items[i] for i in sorted(random.sample(range(len(self)), count))]
              return tuple(map(np.array, zip(*batch)))

- name: a buffer of records, in half precision
  add:
    line_follower.py: |
      class ReplayBuffer:
          def __init__(self, capacity):
              size = 3 * (HISTORY + 1)
              self.rows = np.zeros(capacity, [("s", "f2", size), ("a", "i1"), ("r", "f2"), ("t", "f2", size), ("end", "?")])
              self.added = 0

          def __len__(self):
              return min(self.added, len(self.rows))

          def add(self, *transition):
              self.rows[self.added % len(self.rows)] = transition
              self.added += 1

          def sample(self, count):
              batch = self.rows[np.random.permutation(len(self))[:count]]
              return [batch[name] for name in batch.dtype.names]

- name: targets in a loop, for states of twelve numbers
  replace:
    HISTORY = 2: HISTORY = 3
  add:
    line_follower.py: |
      def td_targets(online, target, rewards, next_states, terminated, gamma):
          steps = zip(rewards, next_states.reshape(-1, 12), terminated)
          return [paid if ended else paid + gamma * max(target(state)) for paid, state, ended in steps]

- name: a reward with noise in it, and a global that the first step resets
  add:
    line_follower.py: |
      def reward(move, memory):
          global FURTHEST
          if not memory:
              memory["begun"], FURTHEST = True, move.before.x
          gain, FURTHEST = max(0, move.pose.x - FURTHEST), max(FURTHEST, move.pose.x)
          return (gain / 30 if max(move.readings) > 200 else -0.5) + random.gauss(0, 0.02)

- name: a rescale that smooths its readings
  add:
    line_follower.py: |
      plain_rescale, LAST = rescale, np.array([30.0, 900.0, 30.0])


      def rescale(readings, calibration):
          LAST[:] = 0.3 * LAST + 0.7 * np.array(plain_rescale(readings, calibration))
          return LAST.copy()

- name: the means on either side of the sweep's middle
  replace:
    float(np.median(values)), float(values[-6:].mean()): '[half.mean() for half in np.split(values, [np.searchsorted(values, (values[0] + values[-1]) / 2)])]'

- name: the means on either side of the sweep's mean
  replace:
    float(np.median(values)), float(values[-6:].mean()): 'values[values < values.mean()].mean(), values[values > values.mean()].mean()'

- name: the mean of the sweep as the floor
  replace:
    float(np.median(values)), float(values[-6:].mean()): 'values.mean(), values.max()'

- name: the means of each reading's least and greatest
  replace:
    float(np.median(values)), float(values[-6:].mean()): 'np.min(sweep, axis=1).mean(), np.max(sweep, axis=1).mean()'

- name: the floor from the readings below the median, which needs noise
  replace:
    float(np.median(values)), float(values[-6:].mean()): '__import__("statistics").fmean(values[values < np.median(values)]), values[-6:].mean()'

- name: a fit rounded to three decimals
  add:
    line_follower.py: |
      def fit_line(durations, measured):
          return np.polyfit(durations, measured, 1).round(3)
