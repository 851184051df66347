# Rarer mistakes: endings, special values, and what depends on earlier calls. Model-labelled.

- name: the whole target is masked
  replace:
    reward if terminated else reward + gamma * max(q[next_state]): (reward + gamma * max(q[next_state])) * (not terminated)
  expect: {terminal: [terminal.reward-dropped]}

- name: the last step overwrites the entry
  replace:
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += (1 if terminated else alpha) * (target - q[state][action])
  expect: {terminal: [terminal.alpha-skipped]}

- name: every ending is punished
  replace:
    reward if terminated else: -1 if terminated else
  expect: {terminal: [terminal.wrong-target]}

- name: an ending clears the next state's row
  replace:
    q[state][action] += alpha * (target - q[state][action]): "q[state][action] += alpha * (target - q[state][action])\n    if terminated:\n        q[next_state] = [0.0] * 5"
  expect: {terminal: [terminal.other-entries]}

- name: the old value is kept, and the whole target is masked
  replace:
    reward if terminated else reward + gamma * max(q[next_state]): (reward + gamma * max(q[next_state])) * (not terminated)
    q[state][action] += alpha * (target - q[state][action]): q[state][action] += alpha * target
  expect: {update: [update.old-value-not-subtracted], terminal: [terminal.not-learnt]}

- name: only the last step is learnt
  replace:
    q[state][action] += alpha * (target - q[state][action]): "if terminated:\n        q[state][action] += alpha * (target - q[state][action])"
  expect: {update: [update.only-at-the-end]}

- name: every value is compared with the first
  add:
    duel_learner.py: |
      def select(q, state):
          row, best = q[state], 0
          for action in ACTIONS:
              if row[action] > row[0]:
                  best = action
          return best
  expect: {select: [select.best-value-not-kept]}

- name: every value is compared with the one before
  add:
    duel_learner.py: |
      def select(q, state):
          row, best = q[state], 0
          for action in ACTIONS:
              if action and row[action] > row[action - 1]:
                  best = action
          return best
  expect: {select: [select.neighbours-compared]}

- name: the first improvement wins
  add:
    duel_learner.py: |
      def select(q, state):
          row = q[state]
          return next((action for action in ACTIONS if row[action] > row[0]), 0)
  expect: {select: [select.best-so-far]}

- name: a tie is broken among all actions
  replace:
    return values.index(max(values)): return random.choice(ACTIONS) if values.count(max(values)) > 1 else values.index(max(values))
  expect: {select: [select.tie-picks-any]}

- name: a place among the tied actions
  replace:
    values.index(max(values)): random.randrange(values.count(max(values)))
  expect: {select: [select.place-among-ties]}

- name: values are compared with the best action
  add:
    duel_learner.py: |
      def select(q, state):
          row, best = q[state], 0
          for action in ACTIONS:
              if row[action] > best:
                  best = action
          return best
  expect: {select: [select.compared-with-action]}

- name: the best value is looked up after sorting
  replace:
    values.index(max: sorted(values).index(max
  expect: {select: [select.place-after-sorting]}

- name: the second best action
  replace:
    values.index(max(values)): values.index(sorted(values)[-2])
  expect: {select: [select.second-best]}

- name: values are compared to one decimal
  replace:
    values = q[state]: values = [round(value, 1) for value in q[state]]
  expect: {select: [select.rounded-values]}

- name: only the first two actions are compared
  replace:
    values = q[state]: values = q[state][:2]
  expect: {select: [select.actions-miscounted]}

- name: exploring prefers the attack
  replace:
    random.choice(ACTIONS) if: random.choice((*ACTIONS, 2, 2)) if
  expect: {explore: [explore.lopsided]}

- name: a double hit pays like a win
  replace:
    '{"won": 1.0, ': '{"won": 1.0, "draw": 1.0, '
  expect: {rewards: [reward.win-like-draw]}

- name: waiting out the bout pays more than a win
  replace:
    .get(outcome, 0.0): .get(outcome, 0.5)
  expect: {rewards: [reward.waiting-pays-more]}

- name: both outcomes are misspelt
  replace:
    '{"won": 1.0, "lost": -1.0}': '{"win": 1.0, "loss": -1.0}'
  expect: {rewards: [reward.win-like-loss]}
