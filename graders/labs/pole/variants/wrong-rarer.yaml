# Rarer mistakes: endings, special values, and what depends on earlier calls. Model-labelled.

- name: the cart's velocity for the pole's
  replace:
    bin_of(spin_edges, angular_velocity): bin_of(spin_edges, velocity)
  expect: {state: [state.variable-unseen]}

- name: the angle in degrees, against edges in radians
  replace:
    bin_of(angle_edges, angle): bin_of(angle_edges, 57.3 * angle)
  expect: {state: [state.degrees]}

- name: the visit is counted for the next state
  replace:
    visits[state][action] += 1: visits[next_state][action] += 1
  expect: {update: [update.visits-not-counted]}

- name: new visit counts for every game
  replace:
    train_game(world, q, visits, design, greedy: train_game(world, q, new_tables(240)[1], design, greedy
  expect: {schedule: [schedule.tables-renewed]}

- name: p is handed over for gamma
  replace:
    failed, GAMMA): failed, p)
  expect: {game: [loop.wrong-gamma]}

- name: the tables are swapped in the call
  replace:
    update(q, visits, state, action, reward, next_state, failed, GAMMA): update(visits, q, state, action, reward, next_state, failed, GAMMA)
  expect: {game: [loop.wrong-tables]}

- name: the loop counts the visit too
  replace:
    update(q, visits, state, action, reward, next_state, failed, GAMMA): "visits[state][action] += 1\n        update(q, visits, state, action, reward, next_state, failed, GAMMA)"
  expect: {game: [loop.visits-counted-twice]}

- name: the loop's condition is inverted
  replace:
    'for _ in range(MAX_STEPS):': "failed = False\n    while failed:"
  expect: {game: [loop.never-runs]}

- name: the evaluation keeps the first observation
  replace:
    observation, _, failed = world: _, _, failed = world
  expect: {evaluation: [loop.state-not-advanced]}

- name: the evaluation is printed
  replace:
    return total / EVALUATION_GAMES: print(total / EVALUATION_GAMES)
  expect: {evaluation: [code.no-return]}

- name: greedy_chance gets its arguments swapped
  replace:
    design, greedy_chance(game, games)): design, greedy_chance(games, game))
  expect: {schedule: [schedule.wrong-p]}

- name: all states share their visit counts
  replace:
    '[[0 for _ in ACTIONS] for _ in range(states)]': '[[0] * 5] * states'
  expect: {update: [table.shared-rows]}

- name: all states share their values
  replace:
    '[[0.0 for _ in ACTIONS] for _ in range(states)]': '[[0.0] * 5] * states'
  expect: {update: [table.shared-rows]}

- name: one table for values and visits
  add:
    pole_learner.py: |
      def new_tables(states):
          table = [[0.0] * 5 for _ in range(states)]
          return table, table
  expect: {update: [table.one-for-both]}

- name: alpha lacks its bracket
  replace:
    '    alpha = 1 / (1 + visits[state][action])': '    alpha = 1 / 1 + visits[state][action]'
  expect: {update: [update.step-size]}

- name: the failing step's reward is dropped
  replace:
    reward if failed else: 0 if failed else
  expect: {terminal: [terminal.reward-dropped]}

- name: p is the chance of a random action, with a schedule to match
  replace:
    random.random() < p: random.random() > p
    min(0.9, 0.3 + game / games): 1 - min(0.9, 0.3 + game / games)
  expect: {explore: [explore.inverted]}
