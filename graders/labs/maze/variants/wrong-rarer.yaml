# Rarer mistakes: endings, special values, and what depends on earlier calls. Model-labelled.

- name: select and choose_action share a search that starts from 0
  add:
    maze_learner.py: |
      def best(row):
          return row.index(max(row)) if max(row) > 0 else 0
      def select(q, state):
          return best(q[state])
      def choose_action(q, state, epsilon):
          return random.choice(ACTIONS) if random.random() < epsilon else best(q[state])
  expect: {select: [select.max-seeded-with-zero]}

- name: select and choose_action share a search for the worst
  add:
    maze_learner.py: |
      def best(row):
          return row.index(min(row))
      def select(q, state):
          return best(q[state])
      def choose_action(q, state, epsilon):
          return random.choice(ACTIONS) if random.random() < epsilon else best(q[state])
  expect: {select: [select.worst-action]}

- name: a shared search for the worst, and epsilon inverted
  add:
    maze_learner.py: |
      def best(row):
          return row.index(min(row))
      def select(q, state):
          return best(q[state])
      def choose_action(q, state, epsilon):
          return random.choice(ACTIONS) if random.random() > epsilon else best(q[state])
  expect: {select: [select.worst-action], explore: [explore.inverted]}

- name: the maze is taken for a square
  replace:
    (maze.height * maze.width - len(maze.walls)) * 2 ** len(maze.hearts): maze.width**2 * 2 ** len(maze.hearts)
  expect: {count: [count.cells-miscounted]}

- name: the walls are taken off last
  replace:
    (maze.height * maze.width - len(maze.walls)) * 2 ** len(maze.hearts): maze.height * maze.width * 2 ** len(maze.hearts) - len(maze.walls)
  expect: {count: [count.walls-outside-bracket]}

- name: entries are counted for states
  replace:
    (maze.height * maze.width - len(maze.walls)) * 2 ** len(maze.hearts): (maze.height * maze.width - len(maze.walls)) * 2 ** len(maze.hearts) * len(ACTIONS)
  expect: {count: [count.actions-counted]}

- name: a bump ends the future
  replace:
    reward if terminated else: reward if terminated or state == next_state else
  expect: {update: [update.self-loop-as-end]}

- name: a cost ends the future
  replace:
    reward if terminated else: reward if terminated or reward < 0 else
  expect: {update: [update.reward-taken-for-end]}

- name: the exit's reward is dropped
  replace:
    reward if terminated else: 0 if terminated else
  expect: {terminal: [terminal.reward-dropped]}
