# Learners that are told nothing about the task. What they earn is the luck floor.

- name: a random table that hardly moves
  replace: {"[0.0] * len(ACTIONS)": "[random.random() for _ in ACTIONS]", "max(0.02, 0.3 * 0.997**bout)": "1e-12"}

- name: random rewards
  replace:
    'return {"won": 1.0, "lost": -1.0}.get(outcome, 0.0)': return random.gauss(0, 1)
    "GAMMA = 0.9": GAMMA = 0.0
