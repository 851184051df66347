# Mistakes, each with the check that should catch it and the ids that should name it. Model-labelled.

- name: old value never subtracted
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += alpha * target
  expect: {update: [update.old-value-not-subtracted]}

- name: gamma also multiplies the old value
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += alpha * (target - gamma * q[state][action])
  expect: {update: [update.gamma-on-old-value]}

- name: maximum taken at the old state
  replace:
    max(q[next_state]): max(q[state])
  expect: {update: [update.max-at-old-state]}

- name: maximum taken under a wrong key
  replace:
    max(q[next_state]): max(q[str(next_state)])
  expect: {update: [update.future-ignored]}

- name: the same action's next value
  replace:
    max(q[next_state]): q[next_state][action]
  expect: {update: [update.one-next-action]}

- name: a random next action's value
  replace:
    max(q[next_state]): random.choice(q[next_state])
  expect: {update: [update.one-next-action]}

- name: maximum seeded with 0
  replace:
    max(q[next_state]): max(0, *q[next_state])
  expect: {update: [update.max-seeded-with-zero]}

- name: minimum for maximum
  replace:
    max(q[next_state]): min(q[next_state])
  expect: {update: [update.min-for-max]}

- name: mean for maximum
  replace:
    max(q[next_state]): sum(q[next_state]) / 2
  expect: {update: [update.mean-for-max]}

- name: best action's index as its value
  replace:
    max(q[next_state]): select(q, next_state)
  expect: {update: [update.index-for-value]}

- name: = for +=
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] = alpha * (target - q[state][action])
  expect: {update: [update.old-value-dropped]}

- name: no learning rate
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] = target
  expect: {update: [update.alpha-ignored]}

- name: a learning rate of its own
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += 0.3 * (target - q[state][action])
  expect: {update: [update.alpha-ignored]}

- name: no discount
  replace:
    reward + gamma * max(q[next_state]): reward + max(q[next_state])
  expect: {update: [update.gamma-ignored]}

- name: reward inside the discount
  replace:
    reward + gamma * max(q[next_state]): gamma * (reward + max(q[next_state]))
  expect: {update: [update.reward-discounted]}

- name: alpha and gamma swapped
  replace:
    'terminated, alpha, gamma):': 'terminated, gamma, alpha):'
  expect: {update: [update.alpha-gamma-swapped]}

- name: weights swapped
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] = alpha * q[state][action] + (1 - alpha) * target
  expect: {update: [update.weights-swapped]}

- name: error reversed
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += alpha * (q[state][action] - target)
  expect: {update: [update.wrong-sign]}

- name: both forms of the rule mixed
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += (1 - alpha) * q[state][action] + alpha * target
  expect: {update: [update.old-value-twice]}

- name: only improvements are kept
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += alpha * max(0, target - q[state][action])
  expect: {update: [update.never-decreases]}

- name: result cut to a whole number
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] = int(q[state][action] + alpha * (target - q[state][action]))
  expect: {update: [update.rounded]}

- name: writes to the next state
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[next_state][action] += alpha * (target - q[state][action])
  expect: {update: [update.wrong-entry]}

- name: writes to the other action
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][1 - action] += alpha * (target - q[state][action])
  expect: {update: [update.wrong-entry]}

- name: writes the whole row
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][:] = [q[state][action] + alpha * (target - q[state][action])] * 2
  expect: {update: [update.wrong-entry]}

- name: skips steps that stay in their state
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += alpha * (target - q[state][action]) * (state != next_state)
  expect: {update: [update.self-loop-skipped]}

- name: scales the entry before reading the next row
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] *= 1 - alpha; q[state][action] += alpha * (reward if terminated else reward + gamma * max(q[next_state]))
  expect: {update: [update.reads-after-writing]}

- name: alpha applied twice
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += alpha * alpha * (target - q[state][action])
  expect: {update: [update.unlisted-formula]}

- name: gamma squared
  replace:
    max(q[next_state]): gamma * max(q[next_state])
  expect: {update: [update.unlisted-formula]}

- name: subtracts the row's maximum
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += alpha * (target - max(q[state]))
  expect: {update: [update.unlisted-formula]}

- name: reward times the future
  replace:
    reward + gamma * max(q[next_state]): reward * gamma * max(q[next_state])
  expect: {update: [update.unlisted-formula]}

- name: returns the new value
  replace:
    q[state][action] += alpha * (target - q[state][action]): return q[state][action] + alpha * (target - q[state][action])
  expect: {update: [update.not-stored]}

- name: old value kept and maximum at the old state
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += alpha * target
    max(q[next_state]): max(q[state])
  expect: {update: [update.old-value-not-subtracted, update.max-at-old-state]}

- name: integer table
  replace:
    from collections import defaultdict: from collections import defaultdict; import numpy as np
    'defaultdict(lambda: [0.0, 0.0])': np.zeros((6, 6, 2), dtype=int)
  expect: {update: [table.integers]}

- name: one row for all states
  replace:
    'defaultdict(lambda: [0.0, 0.0])': 'defaultdict(lambda row=[0.0, 0.0]: row)'
  expect: {update: [table.shared-rows]}

- name: bootstraps through a fall
  replace:
    reward if terminated else reward + gamma * max(q[next_state]): reward + gamma * max(q[next_state])
  expect: {terminal: [terminal.bootstraps]}

- name: the fall is never learnt
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += alpha * (target - q[state][action]) * (not terminated)
  expect: {terminal: [terminal.not-learnt]}

- name: select takes the minimum
  replace:
    1 if right > left else 0: 1 if right < left else 0
  expect: {select: [select.worst-action]}

- name: select returns the value
  replace:
    1 if right > left else 0: max(left, right)
  expect: {select: [select.value-for-action]}

- name: select starts its search at 0
  replace:
    1 if right > left else 0: 1 if right > max(left, 0) else 0
  expect: {select: [select.max-seeded-with-zero]}

- name: select compares sizes
  replace:
    1 if right > left else 0: 1 if abs(right) > abs(left) else 0
  expect: {select: [select.magnitudes]}

- name: select gives nothing on a tie
  replace:
    1 if right > left else 0: 1 if right > left else 0 if left > right else None
  expect: {select: [select.none-on-tie]}

- name: select compares whole numbers
  replace:
    1 if right > left else 0: 1 if int(right) > int(left) else 0
  expect: {select: [select.rounded-values]}

- name: select sorts the row in place
  replace:
    left, right = q[state]: left, right = q[state]; q[state].sort()
  expect: {select: [choice.changes-table]}

- name: select explores
  replace:
    1 if right > left else 0: random.choice(ACTIONS) if random.random() < 0.2 else int(right > left)
  expect: {select: [select.random]}

- name: epsilon as the chance of being greedy
  replace:
    random.random() < epsilon: random.random() > epsilon
  expect: {explore: [explore.inverted]}

- name: a fixed exploration rate
  replace:
    random.random() < epsilon: random.random() < 0.1
  expect: {explore: [explore.epsilon-ignored]}

- name: never explores
  replace:
    random.random() < epsilon: 'False'
  expect: {explore: [explore.epsilon-ignored]}

- name: a normal draw for a uniform one
  replace:
    random.random() < epsilon: random.gauss(0, 1) < epsilon
  expect: {explore: [explore.not-greedy-at-zero]}

- name: a percentage against epsilon
  replace:
    random.random() < epsilon: random.uniform(0, 100) < epsilon
  expect: {explore: [explore.wrong-rate]}

- name: the random pick is always left
  replace:
    from collections import defaultdict: from collections import defaultdict; import numpy as np
    ? "if random.random() < epsilon:\n        return random.choice(ACTIONS)"
    : |-
      if random.random() < epsilon:
              return np.random.randint(0, 1)
  expect: {explore: [explore.action-unreachable]}

- name: absolute angle
  replace:
    bin_of(ANGLE_EDGES, angle): bin_of(ANGLE_EDGES, abs(angle))
  expect: {state: [state.sign-lost]}

- name: raw observation as the state
  replace:
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): tuple(observation)
  expect: {state: [state.never-recurs]}

- name: three decimals
  replace:
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): tuple(round(value, 3) for value in observation)
  expect: {state: [state.never-recurs]}

- name: low and high swapped
  replace:
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): tuple(0 if v < 9 else 5 for v in (angle, angular_velocity))
  expect: {state: [state.one-bin]}

- name: index -1 wraps in an array
  replace:
    from collections import defaultdict: from collections import defaultdict; import numpy as np
    'defaultdict(lambda: [0.0, 0.0])': np.zeros((6, 6, 2))
    bin_of(SPIN_EDGES, angular_velocity): min(5, np.digitize(angular_velocity, np.linspace(-2, 2, 7)) - 1)
  expect: {state: [state.range-ends]}

- name: index n in an array
  replace:
    from collections import defaultdict: from collections import defaultdict; import numpy as np
    'defaultdict(lambda: [0.0, 0.0])': np.zeros((6, 6, 2))
    bin_of(SPIN_EDGES, angular_velocity): int((min(max(angular_velocity, -2), 2) + 2) / 4 * 6)
  expect: {state: [state.range-ends]}

- name: bin numbers added up
  replace:
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): bin_of(ANGLE_EDGES, angle) * 3 + bin_of(SPIN_EDGES, angular_velocity)
  expect: {state: [state.shared-key]}

- name: edges in degrees
  replace:
    even_edges(-0.21, 0.21, bins=6): even_edges(-12, 12, bins=6)
  expect: {state: [state.degrees]}

- name: angle in degrees, edges in radians
  replace:
    bin_of(ANGLE_EDGES, angle): bin_of(ANGLE_EDGES, angle * 57.3)
  expect: {state: [state.degrees]}

- name: the cart's variables for the pole's
  replace:
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): bin_of(ANGLE_EDGES, position), bin_of(SPIN_EDGES, velocity)
  expect: {state: [state.variable-unseen]}

- name: noise in the state
  replace:
    bin_of(ANGLE_EDGES, angle): bin_of(ANGLE_EDGES, angle + random.gauss(0, 0.05))
  expect: {state: [state.not-repeatable]}

- name: a list as the state
  replace:
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): '[bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity)]'
  expect: {state: [code.answer]}

- name: always explores
  replace:
    random.random() < epsilon: 'True'
  expect: {explore: [explore.epsilon-ignored]}

- name: stub left in
  add:
    q_learning.py: |
      def choose_action(q, state, epsilon):
          return random.choice(ACTIONS)  # TODO
  expect: {explore: [code.stub]}

- name: merge markers
  add:
    q_learning.py: |
      <<<<<<< HEAD
      GAMMA = 0.9
      =======
      GAMMA = 0.99
      >>>>>>> main
  expect: {state: [code.merge-markers]}

- name: three independent mistakes
  replace:
    bin_of(ANGLE_EDGES, angle): bin_of(ANGLE_EDGES, abs(angle))
    random.random() < epsilon: random.random() > epsilon
    max(q[next_state]): min(q[next_state])
  expect: {state: [state.sign-lost], explore: [explore.inverted], update: [update.min-for-max]}

- name: exploration dies at once
  replace:
    max(0.01, 0.99**episode): 0.1 ** (episode + 1)
  expect: {learning: [learning.exploration-dies]}

- name: far too many bins
  replace:
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): round(position, 1), round(velocity * 6), round(angle * 80), round(angular_velocity * 8)
  expect: {learning: [learning.states-rarely-recur]}

- name: a reward for tilting
  add:
    q_learning.py: |
      def shape_reward(observation, reward, terminated):
          return abs(observation[2]) - 0.2
  expect: {learning: [learning.reward-peak-elsewhere]}

- name: alpha above 2
  replace:
    max(0.1, 0.5 * 0.99**episode): '2.5'
  expect: {learning: [learning.values-diverge, learning.steps-too-large]}

- name: gamma 0.3
  replace:
    GAMMA = 0.999: GAMMA = 0.3
  expect: {learning: [learning.short-sighted]}

- name: the angle alone
  replace:
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): bin_of(ANGLE_EDGES, angle)
  expect: {learning: [learning.state-too-coarse]}

- name: a pre-filled table
  replace:
    max(0.1, 0.5 * 0.99**episode): '0.0'
    max(0.01, 0.99**episode): '0.0'
  add:
    q_learning.py: |
      def new_table():
          return {(a, s): [0.0, 1.0] if s > 3 or (s > 1 and a + s > 5) else [1.0, 0.0] for a in range(6) for s in range(6)}
  expect: {learning: [learning.not-learnt]}

- name: a hand-written controller
  replace:
    bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity): int(angle + 0.3 * angular_velocity > 0), bin_of(ANGLE_EDGES, angle)
  add:
    q_learning.py: |
      def choose_action(q, state, epsilon):
          return state[0]
  expect: {explore: [explore.epsilon-ignored], learning: [learning.not-learnt]}

- name: the reward is added to the entry before the next state's row is read
  add:
    q_learning.py: |
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          q[state][action] += alpha * (reward - q[state][action])
          if not terminated:
              q[state][action] += alpha * gamma * max(q[next_state])
  expect: {update: [update.reads-after-writing]}
