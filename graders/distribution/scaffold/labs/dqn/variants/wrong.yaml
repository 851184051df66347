# Mistakes, each with the check that should catch it and the ids that should name it. Model-labelled.

- name: a ReLU after the last layer
  replace: {"return self.layers(observations)": "return self.layers(observations).relu()"}
  expect: {network: [network.output-squashed]}

- name: epsilon is the chance of the best action
  replace: {"random.random() < epsilon": "random.random() > epsilon"}
  expect: {select: [explore.inverted]}

- name: the latest transitions in place of a sample
  replace: {"random.sample(self.transitions, n)": "list(self.transitions)[-n:]"}
  expect: {replay: [replay.not-random]}

- name: the values stay a column
  replace: {"actions.unsqueeze(1)).squeeze(1)": "actions.unsqueeze(1))"}
  expect: {loss: [loss.broadcast]}

- name: the target is not detached
  replace: {"with torch.no_grad():\n        best_next": "best_next"}
  expect: {loss: [loss.not-detached]}

- name: no zero_grad
  replace: {"    optimizer.zero_grad()\n": ""}
  expect: {step: [step.no-zero-grad]}

- name: the time limit is stored as termination
  replace: {"next_observation, terminated)\n        observation": "next_observation, terminated or truncated)\n        observation"}
  expect: {loop: [loop.truncation-as-termination]}

- name: the target network is no copy
  replace: {"copy.deepcopy(network)": "network"}
  expect: {loop: [target.is-the-network]}
