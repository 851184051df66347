- name: terminated is ignored
  replace:
    "0.0 if terminated else values[next_state]": "values[next_state]"
  expect: {lookahead: [lookahead.future-after-end]}

- name: terminated is reversed
  replace:
    "0.0 if terminated": "0.0 if not terminated"
  expect: {lookahead: [lookahead.end-reversed]}

- name: endings are skipped
  replace:
    "probability * (reward + gamma * future)": "probability * (reward + gamma * future) * (not terminated)"
  expect: {lookahead: [lookahead.last-reward-lost]}

- name: no future
  replace:
    "probability * (reward + gamma * future)": "probability * reward"
  expect: {lookahead: [lookahead.no-future]}

- name: no reward
  replace:
    "probability * (reward + gamma * future)": "probability * gamma * future"
  expect: {lookahead: [lookahead.no-reward]}

- name: the state's own value
  replace:
    "values[next_state]": "values[state]"
  expect: {lookahead: [lookahead.own-value]}

- name: gamma on the reward
  replace:
    "probability * (reward + gamma * future)": "probability * gamma * (reward + future)"
  expect: {lookahead: [lookahead.discounted-reward]}

- name: no gamma
  replace:
    "probability * (reward + gamma * future)": "probability * (reward + future)"
  expect: {lookahead: [lookahead.no-discount]}

- name: no probabilities
  replace:
    "probability * (reward + gamma * future)": "reward + gamma * future"
  expect: {lookahead: [lookahead.unweighted]}

- name: no brackets
  replace:
    "probability * (reward + gamma * future)": "probability * reward + gamma * future"
  expect: {lookahead: [lookahead.half-weighted]}

- name: each outcome overwrites
  replace:
    "worth[action] +=": "worth[action] ="
  expect: {lookahead: [lookahead.one-outcome]}

- name: outcomes by next state
  replace:
    "terminated in outcomes": "terminated in {one[1]: one for one in outcomes}.values()"
  expect: {lookahead: [lookahead.repeats-lost]}

- name: an ending overwrites a move
  add:
    planning.py: |
      def action_values(P, values, state, gamma):
          chances, rewards = np.zeros((2, len(P[0]), len(P)))
          for action, outcomes in P[state].items():
              for probability, next_state, reward, terminated in outcomes:
                  at = action, next_state
                  rewards[at] += probability * reward
                  chances[at] = probability * (not terminated)
          return rewards.sum(axis=1) + gamma * chances @ values
  expect: {lookahead: [lookahead.repeats-lost]}

- name: matrices of rewards and endings, filled with =
  add:
    planning.py: |
      def action_values(P, values, state, gamma):
          chances, rewards, going_on = np.zeros((3, len(P[0]), len(P)))
          for action, outcomes in P[state].items():
              for probability, next_state, reward, terminated in outcomes:
                  at = action, next_state
                  chances[at] += probability
                  rewards[at] = reward
                  going_on[at] = not terminated
          return (chances * (rewards + gamma * going_on * values)).sum(axis=1)
  expect: {lookahead: [lookahead.repeats-lost]}

- name: an integer array
  replace:
    "np.zeros(len(P[state]))": "np.array([0] * len(P[state]))"
  expect: {lookahead: [values.whole-numbers]}

- name: a wrong helper that every function calls
  replace:
    "0.0 if terminated else values[next_state]": "values[next_state]"
    "def action_values(": "def backup("
    "argmax(action_values": "argmax(backup"
    "[action_values(P, values": "[backup(P, values"
    "[action_values(P, previous": "[backup(P, previous"
  add:
    planning.py: |
      def action_values(P, values, state, gamma):
          return backup(P, values, state, gamma)
  expect: {lookahead: [lookahead.future-after-end]}

- name: argmin
  replace:
    "np.argmax": "np.argmin"
  expect: {greedy: [greedy.worst-action]}

- name: max for argmax
  replace:
    "np.argmax": "np.max"
  expect: {greedy: [greedy.value-as-action]}

- name: the best action must beat 0
  replace:
    "np.argmax(action_values(P, values, state, gamma))": "np.argmax(action_values(P, values, state, gamma).clip(0))"
  expect: {greedy: [best.starts-at-zero]}

- name: one action too few
  replace:
    "np.argmax(action_values(P, values, state, gamma))": "np.argmax(action_values(P, values, state, gamma)[:-1])"
  expect: {greedy: [greedy.last-action-missed]}

- name: greedy without the discount
  replace:
    "np.argmax(action_values(P, values, state, gamma))": "np.argmax(action_values(P, values, state, 1))"
  expect: {greedy: [lookahead.no-discount]}

- name: evaluation takes the best action
  replace:
    "gamma)[policy[state]]": "gamma).max()"
  expect: {evaluation: [sweep.best-action]}

- name: evaluation averages
  replace:
    "gamma)[policy[state]]": "gamma).mean()"
  expect: {evaluation: [sweep.all-actions]}

- name: evaluation of action 0
  replace:
    "[policy[state]]": "[0]"
  expect: {evaluation: [sweep.same-action]}

- name: one sweep
  replace:
    "np.abs(updated - values).max()": "0"
  expect: {evaluation: [stop.at-once]}

- name: no absolute value
  replace:
    "np.abs(updated - values).max()": "(updated - values).max()"
  expect: {evaluation: [stop.signed-change]}

- name: only the last state's change
  replace:
    "np.abs(updated - values).max()": "abs(updated - values)[-1]"
  expect: {evaluation: [stop.one-state]}

- name: a tolerance of its own
  replace:
    "np.abs(updated - values).max() < tolerance": "np.abs(updated - values).max() < 0.01"
  expect: {evaluation: [stop.too-soon]}

- name: the best value must beat 0
  replace:
    "gamma).max() for": "gamma).max(initial=0) for"
  expect: {value-iteration: [best.starts-at-zero]}

- name: the least value
  replace:
    "gamma).max() for": "gamma).min() for"
  expect: {value-iteration: [sweep.worst-action]}

- name: argmax for max
  replace:
    "gamma).max() for": "gamma).argmax() for"
  expect: {value-iteration: [sweep.action-as-value]}

- name: the old values are the new
  replace:
    "best = np.array([action": "best[:] = np.array([action"
  expect: {value-iteration: [stop.at-once]}

- name: the smallest change
  replace:
    "np.abs(best - previous).max()": "np.abs(best - previous).min()"
  expect: {value-iteration: [stop.one-state]}

- name: the policy for no values
  replace:
    "greedy_policy(P, best, gamma)": "greedy_policy(P, 0 * best, gamma)"
  expect: {value-iteration: [iteration.policy-not-greedy]}

- name: the first policy is evaluated each time
  replace:
    "evaluate_policy(P, policies[-1]": "evaluate_policy(P, policy"
  expect: {policy-iteration: [iteration.one-round]}

- name: two rounds at most
  replace:
    "np.array_equal(improved, policies[-1])": "np.array_equal(improved, policies[-1]) or len(policies) == 3"
  expect: {policy-iteration: [iteration.stops-early]}

- name: one array in every entry
  replace:
    "policies.append(improved)": "policy[:] = improved\n        policies.append(policy)"
  expect: {policy-iteration: [iteration.policies-missing]}

- name: each round improves only one state
  replace:
    "        policies.append(improved)": "        first = np.argmax(improved != policies[-1])\n        policies.append(np.where(np.arange(len(P)) == first, improved, policies[-1]))"
  expect: {policy-iteration: [iteration.not-an-improvement]}

- name: the first policy's values
  replace:
    "return values, policies": "return evaluate_policy(P, policy, gamma, tolerance), policies"
  expect: {policy-iteration: [iteration.other-values]}

- name: a matrix of moves, filled with =
  add:
    planning.py: |
      def evaluate_policy(P, policy, gamma, tolerance):
          moves = np.zeros((len(P), len(P)))
          rewards = np.zeros(len(P))
          for state in P:
              for probability, next_state, reward, terminated in P[state][policy[state]]:
                  rewards[state] += probability * reward
                  if not terminated:
                      moves[state, next_state] = probability
          return np.linalg.solve(np.eye(len(P)) - gamma * moves, rewards)
  expect: {evaluation: [lookahead.repeats-lost]}

- name: a column of values
  replace:
    "return updated": "return updated[:, None]"
  expect: {evaluation: [code.shape]}
