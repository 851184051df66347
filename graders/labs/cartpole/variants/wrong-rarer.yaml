# Rarer mistakes: endings, special values, and what depends on earlier calls. Model-labelled.

- name: a running total in place of the reward
  add:
    q_learning.py: |
      total = 0
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          global total
          total += reward
          reward = total
          q[state][action] += alpha * (reward + gamma * (0 if terminated else max(q[next_state])) - q[state][action])
          if terminated:
              total = 0
  expect: {update: [update.depends-on-earlier-calls]}

- name: every hundredth update is dropped
  add:
    q_learning.py: |
      calls = [0]
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          calls[0] += 1
          if calls[0] % 100 == 0:
              return
          q[state][action] += alpha * (reward + gamma * (0 if terminated else max(q[next_state])) - q[state][action])
  expect: {update: [update.depends-on-earlier-calls]}

- name: the test of terminated is inverted
  replace:
    reward if terminated else: reward if not terminated else
  expect: {update: [update.flag-inverted]}

- name: the update changes a copy of the row
  add:
    q_learning.py: |
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          q = {one: list(q[one]) for one in (state, next_state)}
          q[state][action] += alpha * (reward + gamma * (0 if terminated else max(q[next_state])) - q[state][action])
          return q[state][action]
  expect: {update: [update.not-stored]}

- name: steps without a reward are skipped
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += alpha * (target - q[state][action]) if reward else 0
  expect: {update: [update.some-steps-skipped]}

- name: values are rounded to two decimals
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] = round(q[state][action] + alpha * (target - q[state][action]), 2)
  expect: {update: [update.rounded]}

- name: values are kept within 50
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] = min(50, max(-50, q[state][action] + alpha * (target - q[state][action])))
  expect: {update: [update.clipped]}

- name: an entry of 0 jumps to its target
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += (alpha if q[state][action] else 1) * (target - q[state][action])
  expect: {update: [update.zero-taken-for-unseen]}

- name: the maximum of the whole table
  replace:
    max(q[next_state]): max(map(max, q.values()))
  expect: {update: [update.max-over-all-states]}

- name: no row is made for a new next state
  add:
    q_learning.py: |
      def new_table():
          return {}
      def select(q, state):
          row = q.setdefault(state, [0.0, 0.0])
          return row.index(max(row))
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          q.setdefault(state, [0.0, 0.0])
          q[state][action] += alpha * (reward + gamma * (0 if terminated else max(q[next_state])) - q[state][action])
  expect: {update: [update.unseen-state]}

- name: select fails on a new state
  add:
    q_learning.py: |
      def new_table():
          return {}
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          for one in (state, next_state):
              q.setdefault(one, [0.0, 0.0])
          q[state][action] += alpha * (reward + gamma * (0 if terminated else max(q[next_state])) - q[state][action])
  expect: {select: [select.unseen-state]}

- name: select forgets to return
  add:
    q_learning.py: |
      def select(q, state):
          q[state].index(max(q[state]))
  expect: {select: [code.no-return]}

- name: select is random every hundredth call
  add:
    q_learning.py: |
      calls = [0]
      def select(q, state):
          calls[0] += 1
          return random.choice(ACTIONS) if calls[0] % 100 == 0 else q[state].index(max(q[state]))
  expect: {select: [select.random]}

- name: select takes the largest key
  add:
    q_learning.py: |
      def select(q, state):
          return max(ACTIONS, key=lambda action: action * len(q[state]))
  expect: {select: [select.constant]}

- name: any zero in the row makes the choice random
  replace:
    random.random() < epsilon: random.random() < epsilon or not all(q[state])
  expect: {explore: [choice.zero-taken-for-unseen]}

- name: a row that adds up to zero makes the choice random
  replace:
    random.random() < epsilon: random.random() < epsilon or sum(q[state]) == 0
  expect: {explore: [choice.zero-taken-for-unseen]}

- name: negative rows make the choice random
  replace:
    random.random() < epsilon: random.random() < epsilon or max(q[state]) < 0
  expect: {explore: [explore.greedy-pick-wrong]}

- name: it explores only where the best value is positive
  replace:
    random.random() < epsilon: random.random() < epsilon and max(q[state]) > 0
  expect: {explore: [explore.depends-on-values]}

- name: randint includes its upper end
  replace:
    ? "return random.choice(ACTIONS)\n    return"
    : "return random.randint(0, len(ACTIONS))\n    return"
  expect: {explore: [explore.action-out-of-range]}

- name: the greedy branch returns the best value
  replace:
    return select(q, state): return max(q[state])
  expect: {explore: [select.value-for-action]}

- name: the greedy branch always goes left
  replace:
    return select(q, state): return 0
  expect: {explore: [explore.greedy-pick-wrong]}

- name: the generator is seeded in every call
  replace:
    '    if random.random() < epsilon': "    random.seed(42)\n    if random.random() < epsilon"
  expect: {explore: [explore.not-random]}

- name: epsilon is the chance of being greedy, with a schedule to match
  add:
    q_learning.py: |
      def choose_action(q, state, epsilon):
          return select(q, state) if random.random() < epsilon else random.choice(ACTIONS)
      def exploration_rate(episode):
          return 1 - max(0.01, 0.99**episode)
  expect: {explore: [explore.inverted]}

- name: epsilon is in per cent, with a schedule to match
  add:
    q_learning.py: |
      def choose_action(q, state, epsilon):
          return random.choice(ACTIONS) if random.uniform(0, 100) < epsilon else select(q, state)
      def exploration_rate(episode):
          return max(1, 100 * 0.99**episode)
  expect: {explore: [explore.wrong-rate]}

- name: a bonus for falling
  replace:
    reward if terminated else: reward + 10 if terminated else
  expect: {terminal: [terminal.wrong-target]}

- name: the bins set a fall apart, but not the track's end
  replace:
    'bin_of(ANGLE_EDGES, angle), ': 'abs(angle) > 0.2094, bin_of(ANGLE_EDGES, angle), '
    reward if terminated else reward + gamma * max(q[next_state]): reward + gamma * max(q[next_state])
  expect: {terminal: [terminal.bootstraps]}

- name: the angle twice, and the angular velocity never
  replace:
    bin_of(SPIN_EDGES, angular_velocity): bin_of(SPIN_EDGES, angle)
  expect: {state: [state.variable-unseen]}

- name: the maximum of the state itself
  replace:
    max(q[next_state]): max(next_state)
  expect: {update: [update.future-ignored]}

- name: a power for a product
  replace:
    gamma * max: gamma ** max
  expect: {update: [update.power-for-product]}

- name: the error is squared
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += alpha * (target - q[state][action]) ** 2
  expect: {update: [update.error-squared]}

- name: discretize forgets to return
  replace:
    return bin_of(ANGLE: state = bin_of(ANGLE
  expect: {state: [code.no-return]}
