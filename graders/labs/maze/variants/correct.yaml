# Unusual ways of being right. None may lose a rule point. Model-labelled.

- name: the arguments as they come
  add: {maze_learner.py: "def encode(maze, position, hearts):\n    return position, hearts"}
- name: the set of remaining hearts
  add: {maze_learner.py: "def encode(maze, position, hearts):\n    return position, frozenset(p for p, h in zip(maze.hearts, hearts) if h)"}
- name: padded digits without separators
  add: {maze_learner.py: "def encode(maze, position, hearts):\n    return '%02d%02d' % position + ''.join('01'[h] for h in hearts)"}
- name: numbered as they are met
  add: {maze_learner.py: "SEEN = {}\ndef encode(maze, position, hearts):\n    return SEEN.setdefault((position, hearts), len(SEEN))"}
- name: walls counted as cells
  replace: {" - len(maze.walls)": ""}
- name: only cells that the robot moves on from
  replace: {" - len(maze.walls)": " - len(maze.walls | maze.hazards | maze.exits)"}
- name: no mask, with a table of zeros
  replace: {"reward if terminated else reward + gamma": "reward + gamma"}
- name: optimistic values, and ties at random
  replace:
    "[0.0] * len(ACTIONS)": "[60.0] * len(ACTIONS)"
    "values.index(max(values))": "random.choice([a for a in ACTIONS if values[a] == max(values)])"
- name: a NumPy table in single precision
  replace: {"values.index(max(values))": "values.argmax()"}
  add: {maze_learner.py: "import numpy as np\ndef new_table():\n    return np.zeros((5000, 4), np.float32)"}
- name: a plain dict keyed by pairs
  add:
    maze_learner.py: |
      def new_table():
          return {}
      def select(q, state):
          return max(ACTIONS, key=lambda a: q.get((state, a), 0.0))
      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          future = 0.0 if terminated else max(q.get((next_state, a), 0.0) for a in ACTIONS)
          q[state, action] = (1 - alpha) * q.get((state, action), 0.0) + alpha * (reward + gamma * future)
- name: the given functions deleted
  add: {maze_learner.py: "del new_table, learning_rate, exploration_rate, GAMMA"}
