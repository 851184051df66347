# Rarer mistakes: endings, special values, and what depends on earlier calls. Model-labelled.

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
