# Other ways to be right. Each variant rewrites all five tasks. Model-labelled.

- name: lists of returns, a state and then an action, uneven shifts, and single precision
  replace: {"np.zeros((states, actions))  #": "np.zeros((states, actions), dtype=np.float32)  #"}
  add:
    agents.py: |
      class MonteCarlo(TableAgent):
          def __init__(self, *settings, **named):
              super().__init__(*settings, **named)
              self.returns = {}

          def learn(self, episode):
              pairs = [step[:2] for step in episode]
              for pair in set(pairs):
                  rest = episode[pairs.index(pair):]
                  self.returns.setdefault(pair, []).append(sum(self.gamma**k * step[2] for k, step in enumerate(rest)))
                  self.q[pair] = np.mean(self.returns[pair])

      class ExpectedSarsa(ExpectedSarsa):
          def learn(self, s, a, r, s2, done):
              chances = np.full(self.actions, self.epsilon / self.actions)
              chances[self.best_action(s2)] += 1 - self.epsilon
              target = r + self.gamma * (1 - done) * chances @ self.q[s2]
              self.q[s, a] = (1 - self.alpha) * self.q[s, a] + self.alpha * target

      class DynaQ(DynaQ):
          def update(self, s, a, r, s2):
              future = 0 if s2 is None else self.q[s2].max()
              self.q[s, a] += self.alpha * (r + self.gamma * future - self.q[s, a])

          def learn(self, s, a, r, s2, done):
              self.model.setdefault(s, {})[a] = (r, None if done else s2)
              self.update(s, a, *self.model[s][a])
              for _ in range(self.planning_steps):
                  s = np.random.choice(list(self.model))
                  a = np.random.choice(list(self.model[s]))
                  self.update(s, a, *self.model[s][a])

      class TileCoder(TileCoder):
          def active(self, point):
              width = (self.high - self.low) / self.tiles
              shifts = np.outer(np.arange(self.tilings), 2 * np.arange(len(point)) + 1) % self.tilings / self.tilings
              cells = np.floor((point - self.low + shifts * width) / width).astype(int)
              within = np.ravel_multi_index(cells.T, [self.tiles + 1] * len(point))
              return np.sort(within * self.tilings + np.arange(self.tilings))

      class LinearTD(LinearTD):
          def learn(self, active, reward, next_active, terminated):
              x = np.zeros(len(self.w))
              x[active] = 1
              target = reward + (0 if terminated else self.gamma * self.value(next_active))
              self.w = self.w + self.alpha * (target - self.w @ x) * x / x.sum()

- name: lists for tables, a list for the model, and random shifts with merged edges
  replace:
    "np.zeros((states, actions))  #": "[[0.0] * actions for _ in range(states)]  #"
    "self.model = {}": "self.model = {}\n        self.visited = []"
    "planned = random.choices(list(self.model), k=self.planning_steps)": |-
      self.visited.append((state, action))
              planned = random.choices(self.visited, k=self.planning_steps)
    "self.size = tilings * (tiles + 1) ** len(low)": |-
      self.size = tilings * tiles ** len(low)
              self.shifts = [(tiling + random.random()) / tilings for tiling in range(tilings)]
    "offset = tiling / self.tilings": offset = self.shifts[tiling]
    "number * (self.tiles + 1) + int(place + offset)": number * self.tiles + min(int(place + offset), self.tiles - 1)
    "self.w = np.zeros(size)": self.w = [0.0] * size
    "self.w[active] += self.alpha / len(active) * error": |-
      for tile in active:
                  self.w[tile] += self.alpha * error / len(active)

- name: tiles numbered as they are met, shifted the other way
  replace: {"self.tiles = tiles": "self.tiles = tiles\n        self.numbers = {}"}
  add:
    agents.py: |
      class TileCoder(TileCoder):
          def active(self, point):
              scaled = (point - self.low) / (self.high - self.low) * self.tiles
              keys = [(t, *np.floor(scaled - t / self.tilings)) for t in range(self.tilings)]
              return tuple(self.numbers.setdefault(key, len(self.numbers)) for key in keys)
