# A learner whose rewards say nothing about the task. What it earns is the luck floor.

- name: random rewards
  replace:
    "rewards.append(reward)": "rewards.append(np.random.normal())"
