- name: the torque is not scaled
  replace: {"return MAX_TORQUE * np.tanh(": "return np.tanh("}
  expect: {network: [network.not-scaled]}

- name: the torque is clipped
  replace: {'MAX_TORQUE * np.tanh(hidden @ weights["w2"] + weights["b2"])': 'np.clip(hidden @ weights["w2"] + weights["b2"], -2, 2)'}
  expect: {network: [network.not-squashed]}

- name: the hidden layer is a ReLU
  replace: {"hidden = np.tanh(": "hidden = np.maximum(0, "}
  expect: {network: [network.hidden-activation]}

- name: the output has no bias
  replace: {' + weights["b2"])': ")"}
  expect: {network: [network.bias-left-out]}

- name: w1 is transposed
  replace: {"w1.reshape(3, hidden)": "w1.reshape(hidden, 3).T"}
  expect: {layout: [layout.by-columns]}

- name: w2 repeats b1
  replace: {"w2.reshape(hidden, 1)": "b1.reshape(hidden, 1)"}
  expect: {layout: [layout.numbers-reused]}

- name: w2 stays flat
  replace: {"w2.reshape(hidden, 1)": "w2"}
  expect: {layout: [code.shape]}

- name: only the last reward counts
  replace: {"returns += rewards": "returns = rewards"}
  expect: {rollout: [rollout.last-reward-only]}

- name: the returns are added up
  replace: {"return returns.mean()": "return returns.sum()"}
  expect: {rollout: [rollout.sum-of-episodes]}

- name: the states are dropped
  replace: {"states, rewards = step(": "_, rewards = step("}
  expect: {rollout: [rollout.state-kept]}

- name: always 200 steps
  replace: {"range(steps)": "range(STEPS)"}
  expect: {rollout: [rollout.other-length]}

- name: one noise for each candidate
  replace: {"(count, len(mean)))": "(count, 1))"}
  expect: {sampling: [sampling.shared-noise]}

- name: the noise is scaled by the variance
  replace: {"mean + std * rng": "mean + std**2 * rng"}
  expect: {sampling: [sampling.variance]}

- name: the noise is uniform
  replace: {"rng.standard_normal(": "rng.uniform(-1, 1, "}
  expect: {sampling: [sampling.not-normal]}

- name: the worst are kept
  replace: {"[-elite_count:]": "[:elite_count]"}
  expect: {elite: [elite.worst]}

- name: the spread is everyone's
  replace: {"elite.std(axis=0)": "candidates.std(axis=0)"}
  expect: {elite: [elite.everyone]}

- name: the spread is a variance
  replace: {"elite.std(axis=0)": "elite.var(axis=0)"}
  expect: {elite: [elite.variance]}

- name: the spread has no axis
  replace: {"elite.std(axis=0)": "elite.std()"}
  expect: {elite: [elite.no-axis]}

- name: the vector is cut by HIDDEN
  replace: {"[3 * hidden, 4 * hidden, 5 * hidden]": "[3 * HIDDEN, 4 * HIDDEN, 5 * HIDDEN]"}
  expect: {layout: [layout.fixed-size]}
