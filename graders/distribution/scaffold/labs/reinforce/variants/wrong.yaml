# Mistakes, each with the check that should catch it and the ids that should name it. Model-labelled.

- name: the policy ends in a softmax
  replace: {"return self.layers(observations)": "return self.layers(observations).softmax(dim=-1)"}
  expect: {network: [network.probabilities]}

- name: the most likely action is always taken
  replace: {"torch.multinomial(logits.softmax(dim=1), 1)": "logits.argmax()"}
  expect: {select: [sample.always-best]}

- name: the returns are summed from the first step
  replace: {"reversed(rewards)": "rewards", "returns[::-1]": "returns"}
  expect: {returns: [returns.summed-forwards]}

- name: no minus sign
  replace: {"-(taken * advantages)": "(taken * advantages)"}
  expect: {policy: [loss.sign]}

- name: the baseline is not detached
  replace: {".detach()": ""}
  expect: {policy: [loss.not-detached]}

- name: the baseline's values stay a column
  replace: {"values = baseline(observations).squeeze(1)": "values = baseline(observations)"}
  expect: {baseline: [loss.broadcast]}

- name: no zero_grad
  replace: {"    optimizer.zero_grad()\n": ""}
  expect: {step: [step.no-zero-grad]}

- name: the time limit is taken for a fall
  replace: {"0.0 if terminated else": "0.0 if terminated or truncated else"}
  expect: {loop: [loop.truncation-as-termination]}
