# Rarer ways of being right: tables, constants and endings. Model-labelled.

- name: an ending clears the next state's row
  replace:
    q[state][action] += alpha * (target - q[state][action]): "q[state][action] += alpha * (target - q[state][action])\n    if terminated:\n        q[next_state] = [0.0] * 4"
