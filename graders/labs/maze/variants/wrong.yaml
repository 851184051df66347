# Mistakes, each with the check that should catch it and the ids that should name it. Model-labelled.

- name: position only
  add: {maze_learner.py: "def encode(maze, position, hearts):\n    return position"}
  expect: {state: [state.position-only], learning: [learning.route-needs-memory]}
- name: number of hearts only
  add: {maze_learner.py: "def encode(maze, position, hearts):\n    return position, sum(hearts)"}
  expect: {state: [state.heart-count-only]}
- name: whether any heart is left
  add: {maze_learner.py: "def encode(maze, position, hearts):\n    return position, any(hearts)"}
  expect: {state: [state.any-heart-only]}
- name: the row twice
  add: {maze_learner.py: "def encode(maze, position, hearts):\n    return position[0], position[0], hearts"}
  expect: {state: [state.position-missing]}
- name: rows as long as the height
  replace: {"row * maze.width + column": "row * maze.height + column"}
  expect: {state: [state.shared-key]}
- name: hearts added to the cell's number
  replace: {"2 * state + is_there": "state + is_there"}
  expect: {state: [state.shared-key]}
- name: digits run together
  add: {maze_learner.py: "def encode(maze, position, hearts):\n    return f'{position[0]}{position[1]}{hearts}'"}
  expect: {state: [state.shared-key]}
- name: a generator in the state
  add: {maze_learner.py: "def encode(maze, position, hearts):\n    return position, (int(h) for h in hearts)"}
  expect: {state: [state.not-repeatable]}
- name: counts the cells alone
  replace: {" * 2 ** len(maze.hearts)": ""}
  expect: {count: [count.hearts-ignored]}
- name: exclusive or for a power
  replace: {"2 ** len(maze.hearts)": "2 ^ len(maze.hearts)"}
  expect: {count: [count.not-exponential]}
- name: cells plus combinations
  replace: {" * 2 ** len(maze.hearts)": " + 2 ** len(maze.hearts)"}
  expect: {count: [count.added]}
- name: bumps are not learnt
  replace: {"    target = reward if": "    if next_state == state:\n        return\n    target = reward if"}
  expect: {update: [update.self-loop-skipped]}
- name: bootstraps from an optimistic table
  replace: {"reward if terminated else reward + gamma": "reward + gamma", "[0.0] * len(ACTIONS)": "[50.0] * len(ACTIONS)"}
  expect: {terminal: [terminal.bootstraps]}
- name: a short-sighted robot
  replace: {"GAMMA = DISCOUNT": "GAMMA = 0.1"}
  expect: {learning: [learning.short-sighted]}

- name: old value never subtracted
  replace: {"alpha * (target - q[state][action])": "alpha * target"}
  expect: {update: [update.old-value-not-subtracted]}
- name: maximum taken at the old state
  replace: {"max(q[next_state])": "max(q[state])"}
  expect: {update: [update.max-at-old-state]}
- name: maximum seeded with 0
  replace: {"max(q[next_state])": "max(0, *q[next_state])"}
  expect: {update: [update.max-seeded-with-zero]}
- name: the last step is skipped
  replace: {"    target = reward if": "    if terminated:\n        return\n    target = reward if"}
  expect: {terminal: [terminal.not-learnt]}
- name: the best value for its action
  replace: {"values.index(max(values))": "int(max(values))"}
  expect: {select: [select.value-for-action]}
- name: epsilon as the chance of being greedy
  replace: {"random.random() < epsilon": "random.random() > epsilon"}
  expect: {explore: [explore.inverted]}
