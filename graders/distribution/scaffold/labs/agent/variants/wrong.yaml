# Mistakes, each with the check that should catch it and the ids that should name it. Model-labelled.

- name: the last visit
  replace: {"first_returns[state, action] = total": "first_returns.setdefault((state, action), total)"}
  expect: {monte-carlo: [visits.last]}
- name: every visit
  replace:
    "first_returns = {}": "first_returns = []"
    "first_returns[state, action] = total": "first_returns.append(((state, action), total))"
    "first_returns.items()": "first_returns"
  expect: {monte-carlo: [visits.every]}
- name: a running total from the start
  replace:
    "reversed(episode)": "episode"
    "first_returns[state, action] = total": "first_returns.setdefault((state, action), total)"
  expect: {monte-carlo: [return.wrong-way]}
- name: no discount in the return
  replace: {"total = reward + self.gamma * total": "total += reward"}
  expect: {monte-carlo: [return.undiscounted]}
- name: the whole sum is discounted
  replace: {"total = reward + self.gamma * total": "total = self.gamma * (reward + total)"}
  expect: {monte-carlo: [return.own-reward-discounted]}
- name: the first step is never reached
  replace: {"reversed(episode)": "episode[:0:-1]"}
  expect: {monte-carlo: [visits.step-skipped]}
- name: every visit is counted, though only the first is used
  replace:
    "            self.counts[state][action] += 1\n": ""
    "first_returns[state, action] = total": "first_returns[state, action] = total\n            self.counts[state][action] += 1"
  expect: {monte-carlo: [average.wrong-count]}
- name: the counts start afresh in each episode
  replace: {"first_returns = {}": "first_returns = {}\n        self.counts[:] = 0"}
  expect: {monte-carlo: [average.latest-only]}
- name: the last visit, and no discount
  replace:
    "first_returns[state, action] = total": "first_returns.setdefault((state, action), total)"
    "total = reward + self.gamma * total": "total += reward"
  expect: {monte-carlo: [visits.last, return.undiscounted]}

- name: the maximum
  replace: {"self.epsilon * np.mean(next_values) + (1 - self.epsilon) * max(next_values)": "max(next_values)"}
  expect: {expected-sarsa: [expected.maximum]}
- name: an action drawn by act
  replace:
    "self.epsilon * np.mean(next_values) + (1 - self.epsilon) * max(next_values)":
      "next_values[self.act(next_state)]"
  expect: {expected-sarsa: [expected.sampled]}
- name: each of the best gets all of 1 − epsilon
  replace: {"* max(next_values)": "* sum(next_values[next_values == max(next_values)])"}
  expect: {expected-sarsa: [expected.ties]}
- name: epsilon for each action
  replace: {"np.mean(next_values)": "sum(next_values)"}
  expect: {expected-sarsa: [expected.epsilon-not-shared]}
- name: only 1 − epsilon for the best
  replace: {"np.mean(next_values)": "(sum(next_values) - max(next_values)) / self.actions"}
  expect: {expected-sarsa: [expected.best-not-explored]}
- name: the best action of the old state
  replace: {"* max(next_values)": "* next_values[self.best_action(state)]"}
  expect: {expected-sarsa: [expected.policy-at-old-state]}
- name: the expectation after the end
  replace: {"reward if terminated else reward + self.gamma * expected": "reward + self.gamma * expected"}
  expect: {expected-sarsa: [terminal.bootstraps]}
- name: the old value is not subtracted
  replace: {"self.alpha * (target - self.q[state][action])": "self.alpha * target"}
  expect: {expected-sarsa: [update.old-value-not-subtracted]}

- name: the model forgets the ending
  replace:
    "for s, a in [(state, action), *planned]:\n            paid, following, is_end = self.model[s, a]":
      "for i, (s, a) in enumerate([(state, action), *planned]):\n            paid, following, is_end = (*self.model[s, a][:2], False) if i else (reward, next_state, terminated)"
  expect: {dyna-q: [planning.end-forgotten]}
- name: planning with the real reward
  replace: {"target = paid if is_end else paid +": "target = reward if is_end else reward +"}
  expect: {dyna-q: [planning.real-step-mixed-in]}
- name: planning with the real ending
  replace: {"if is_end else": "if terminated else"}
  expect: {dyna-q: [planning.real-step-mixed-in]}
- name: the first outcome stays
  replace:
    "self.model[state, action] = (reward, next_state, terminated)":
      "self.model.setdefault((state, action), (reward, next_state, terminated))"
    "for s, a in [(state, action), *planned]:\n            paid, following, is_end = self.model[s, a]":
      "for i, (s, a) in enumerate([(state, action), *planned]):\n            paid, following, is_end = self.model[s, a] if i else (reward, next_state, terminated)"
  expect: {dyna-q: [planning.old-outcome]}
- name: one planning step too few
  replace: {"k=self.planning_steps": "k=self.planning_steps - 1"}
  expect: {dyna-q: [planning.count]}
- name: draws without replacement
  replace:
    "random.choices(list(self.model), k=self.planning_steps)":
      "random.sample(list(self.model), min(len(self.model), self.planning_steps))"
  expect: {dyna-q: [planning.count]}
- name: only the planning
  replace: {"[(state, action), *planned]": "planned"}
  expect: {dyna-q: [planning.real-step-skipped]}
- name: any action, tried or not
  replace:
    "paid, following, is_end = self.model[s, a]":
      "paid, following, is_end = self.model.get((s, a), (0, s, False))"
    "random.choices(list(self.model), k=self.planning_steps)":
      "[(s, random.randrange(self.actions)) for s, _ in random.choices(list(self.model), k=self.planning_steps)]"
  expect: {dyna-q: [planning.untried-pairs]}
- name: the draw is outside the loop
  replace:
    "random.choices(list(self.model), k=self.planning_steps)":
      "[random.choice(list(self.model))] * self.planning_steps"
  expect: {dyna-q: [planning.drawn-once]}
- name: the model is emptied after each episode
  replace:
    "self.q[s][a] += self.alpha * (target - self.q[s][a])":
      "self.q[s][a] += self.alpha * (target - self.q[s][a])\n        if terminated:\n            self.model = {}"
  expect: {dyna-q: [planning.only-recent]}
- name: a state's actions replace each other
  replace:
    "self.model[state, action] = (reward, next_state, terminated)":
      "self.model = {pair: outcome for pair, outcome in self.model.items() if pair[0] != state}\n        self.model[state, action] = (reward, next_state, terminated)"
  expect: {dyna-q: [planning.one-action-for-each-state]}
- name: the maximum at the old state
  replace: {"max(self.q[following])": "max(self.q[s])"}
  expect: {dyna-q: [update.max-at-old-state]}
- name: the worst next value
  replace: {"max(self.q[following])": "min(self.q[following])"}
  expect: {dyna-q: [update.min-for-max]}
- name: a gamma of its own
  replace: {"paid + self.gamma": "paid + 0.95"}
  expect: {dyna-q: [update.gamma-ignored]}

- name: no shifts
  replace: {"offset = tiling / self.tilings": "offset = tiling // self.tilings"}
  expect: {tiles: [tiles.not-shifted]}
- name: shifts of a share of the box, in tiles
  replace: {"offset = tiling / self.tilings": "offset = tiling / self.tilings / self.tiles"}
  expect: {tiles: [tiles.shifts-bunched]}
- name: shifts in the box's own units
  replace:
    "for place in scaled:": "for place, width in zip(scaled, (self.high - self.low) / self.tiles):"
    "place + offset": "place + offset / width"
  expect: {tiles: [tiles.shift-not-scaled]}
- name: new shifts in each call
  replace: {"offset = tiling / self.tilings": "offset = random.random()"}
  expect: {tiles: [tiles.not-repeatable]}
- name: every tiling counts from 0
  replace: {"number = tiling\n": "number = 0\n"}
  expect: {tiles: [tiles.tilings-share-numbers]}
- name: no room for the extra tile
  replace:
    "number * (self.tiles + 1) + int(place + offset)": "number * self.tiles + int(place + offset)"
    "number = tiling\n": "number = 0\n"
    "numbers.append(number)": "numbers.append(number + tiling * self.size // self.tilings)"
  expect: {tiles: [tiles.shared-number]}
- name: low is not subtracted
  replace: {"(point - self.low)": "point"}
  expect: {tiles: [tiles.low-ignored]}
- name: the box is taken to be from 0 to 1
  replace: {" / (self.high - self.low)": ""}
  expect: {tiles: [tiles.range-ignored]}
- name: one tile too few across the box
  replace: {"* self.tiles).tolist()": "* (self.tiles - 1)).tolist()"}
  expect: {tiles: [tiles.width]}
- name: the last shift is a whole tile
  replace: {"offset = tiling / self.tilings": "offset = tiling / (self.tilings - 1)"}
  expect: {tiles: [tiles.edge]}
- name: the return is inside the loop
  replace: {"\n        return numbers": "\n            return numbers"}
  expect: {tiles: [tiles.count]}

- name: the whole step for each tile
  replace: {" / len(active)": ""}
  expect: {linear-td: [linear.step-not-shared]}
- name: the error is inside the loop
  replace:
    "self.w[active] += self.alpha / len(active) * error":
      "for tile in active:\n            self.w[tile] += self.alpha / len(active) * (target - self.value(active))"
  expect: {linear-td: [linear.error-changes-on-the-way]}
- name: the next state's weights move
  replace: {"self.w[active] +=": "self.w[next_active] +="}
  expect: {linear-td: [linear.wrong-weights]}
- name: the next value after the end
  replace: {"reward if terminated else reward + self.gamma * self.value": "reward + self.gamma * self.value"}
  expect: {linear-td: [terminal.bootstraps]}
