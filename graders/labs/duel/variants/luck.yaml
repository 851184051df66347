# Learners that are told nothing about the task. What they earn is the luck floor.

- name: a random table that hardly moves
  replace: {"[0.0] * len(ACTIONS)": "[random.random() for _ in ACTIONS]", "max(0.02, 0.3 * 0.997**bout)": "1e-12"}
