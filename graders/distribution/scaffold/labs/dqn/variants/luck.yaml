# A learner whose rewards say nothing about the task. What it earns is the luck floor.

- name: random rewards
  replace:
    "buffer.add(observation, action, reward,": "buffer.add(observation, action, random.gauss(0, 1),"
