# Learners that are told nothing about the task. What they earn is the luck floor.

- name: a random table that hardly moves
  replace: {"[0.0] * len(ACTIONS)": "[random.random() for _ in ACTIONS]", "return 0.9": "return 1e-12"}
