# Unusual ways of being right. None may lose a rule point. Model-labelled.

- name: one number for a state
  replace: {"return distance, pose": "return 5 * (distance - 1) + pose"}
- name: recovering shares a number with a guard one place further off
  replace: {"return distance, pose": "return 4 * distance + pose"}
- name: everything far away is one state
  replace: {"return distance, pose": "return 'far' if distance > 3 else f'{distance}{pose}'"}
- name: both openings are one state
  replace: {"return distance, pose": "return distance <= 2, (0, 1, 2, 2, 0)[pose]"}
- name: the pose alone
  replace: {"return distance, pose": "return pose"}
- name: a three-dimensional array
  replace: {"values.index(max(values))": "np.argmax(values)", "return distance, pose": "return distance - 1, pose"}
  add: {duel_learner.py: "import numpy as np\ndef new_table():\n    return np.zeros((8, 5, 5), np.float32)"}
- name: huge rewards, and a cost for distance
  replace: {'{"won": 1.0, "lost": -1.0}.get(outcome, 0.0)': '{"won": 10**7, "lost": -10**7, "draw": -10**6}.get(outcome, -1000 * distance)'}
- name: no reward above 0
  replace: {'{"won": 1.0, "lost": -1.0}.get(outcome, 0.0)': '{"won": 0, "ongoing": -0.1}.get(outcome, -3)'}
- name: every step costs the same, the winning one too
  replace: {'{"won": 1.0, "lost": -1.0}.get(outcome, 0.0)': '{"lost": -100, "draw": -100}.get(outcome, -1)'}
- name: only a win counts
  replace: {'{"won": 1.0, "lost": -1.0}.get(outcome, 0.0)': 'outcome == "won"'}
- name: random starting values, and the last of a tie
  replace:
    "[0.0] * len(ACTIONS)": "[random.uniform(0, 0.1) for _ in ACTIONS]"
    "values.index(max(values))": "max(reversed(ACTIONS), key=values.__getitem__)"
- name: the weighted form, with constants of its own
  replace:
    "q[state][action] += alpha * (target - q[state][action])": "q[state][action] = 0.9 * q[state][action] + 0.1 * target"
    "reward + gamma * max": "reward + GAMMA * max"
    "max(0.02, 0.3 * 0.997**bout)": "0.1"
