# Mistakes, each with the check that should catch it and the ids that should name it. Model-labelled.

- name: distance only
  replace: {"return distance, pose": "return distance"}
  expect: {state: [state.pose-unseen]}
- name: distance plus pose
  replace: {"return distance, pose": "return distance + pose"}
  expect: {state: [state.shared-key]}
- name: only whether the opponent is on guard
  replace: {"return distance, pose": "return distance, pose == 0"}
  expect: {state: [state.shared-key]}
- name: a new object each time
  replace: {"return distance, pose": "return iter((distance, pose))"}
  expect: {state: [state.not-repeatable]}
- name: the opponent's outcome
  replace: {'{"won": 1.0, "lost": -1.0}': '{"won": -1.0, "lost": 1.0}'}
  expect: {rewards: [reward.inverted]}
- name: a condition that is always true
  replace: {'{"won": 1.0, "lost": -1.0}.get(outcome, 0.0)': '1.0 if outcome == "won" or "draw" else -1.0'}
  expect: {rewards: [reward.win-like-loss]}
- name: a misspelt outcome, so that a win pays nothing
  replace: {'"won": 1.0': '"win": 1.0'}
  expect: {rewards: [reward.win-like-waiting]}
- name: everything but losing pays the same
  replace: {".get(outcome, 0.0)": ".get(outcome, 1.0)"}
  expect: {rewards: [reward.win-like-waiting]}
- name: staying alive pays best
  replace: {".get(outcome, 0.0)": ".get(outcome, 2.0)"}
  expect: {rewards: [reward.peak-elsewhere]}
- name: keeping away pays best
  replace: {".get(outcome, 0.0)": ".get(outcome, distance / 4)"}
  expect: {rewards: [reward.peak-elsewhere]}
- name: losing is infinitely bad
  replace: {'"lost": -1.0': '"lost": -float("inf")'}
  expect: {rewards: [reward.not-finite]}
- name: bootstraps through a hit
  replace: {"reward if terminated else reward + gamma": "reward + gamma"}
  expect: {terminal: [terminal.bootstraps]}
- name: waiting is never tried
  replace: {"random.choice(ACTIONS) if": "random.randrange(4) if"}
  expect: {explore: [explore.action-unreachable]}

- name: old value never subtracted
  replace: {"alpha * (target - q[state][action])": "alpha * target"}
  expect: {update: [update.old-value-not-subtracted]}
- name: maximum taken at the old state
  replace: {"max(q[next_state])": "max(q[state])"}
  expect: {update: [update.max-at-old-state]}
- name: maximum seeded with 0
  replace: {"max(q[next_state])": "max(0, *q[next_state])"}
  expect: {update: [update.max-seeded-with-zero]}
- name: the last step is skipped
  replace: {"    target = reward if": "    if terminated:\n        return\n    target = reward if"}
  expect: {terminal: [terminal.not-learnt]}
- name: the best value for its action
  replace: {"values.index(max(values))": "int(max(values))"}
  expect: {select: [select.value-for-action]}
- name: epsilon as the chance of being greedy
  replace: {"random.random() < epsilon": "random.random() > epsilon"}
  expect: {explore: [explore.inverted]}
- name: standing within reach pays more than winning
  replace: {".get(outcome, 0.0)": ".get(outcome, 0.2 if distance <= 2 and outcome == 'ongoing' else 0.0)"}
  expect: {rewards: [reward.waiting-pays-more]}
