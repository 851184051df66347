# Mistakes, each with the check that should catch it and the ids that should name it. Model-labelled.

- name: multiplied by the edges, not the bins
  replace: {"number * (len(spin_edges) + 1)": "number * len(spin_edges)"}
  expect: {state: [state.shared-key]}
- name: bins added up
  replace: {"number * (len(spin_edges) + 1)": "number", "number * (len(position_edges) + 1)": "number"}
  expect: {state: [state.shared-key]}
- name: bins counted from -1
  replace: {"number = bin_of(angle_edges, angle)": "number = bin_of(angle_edges, angle) - 1"}
  expect: {state: [state.negative]}
- name: edges in degrees
  replace: {"from math import radians": "radians = float"}
  expect: {state: [state.degrees]}
- name: the angle's sign lost
  replace: {"bin_of(angle_edges, angle)": "bin_of(angle_edges, abs(angle))"}
  expect: {state: [state.sign-lost]}
- name: edges counted for bins
  replace:
    "(len(angle_edges) + 1) * (len(spin_edges) + 1) * (len(position_edges) + 1)": "len(angle_edges) * len(spin_edges) * len(position_edges)"
  expect: {count: [count.too-small]}

- name: old value never subtracted
  replace: {"alpha * (target - q[state][action])": "alpha * target"}
  expect: {update: [update.old-value-not-subtracted]}
- name: maximum taken at the old state
  replace: {"max(q[next_state])": "max(q[state])"}
  expect: {update: [update.max-at-old-state]}
- name: maximum seeded with 0
  replace: {"max(q[next_state])": "max(0, *q[next_state])"}
  expect: {update: [update.max-seeded-with-zero]}
- name: reward discounted
  replace: {"reward + gamma * max(q[next_state])": "gamma * (reward + max(q[next_state]))"}
  expect: {update: [update.reward-discounted]}
- name: visits counted for the state
  replace: {"    alpha = 1 / (1 + visits[state][action])": "    alpha = 1 / (1 + sum(visits[state]))"}
  expect: {update: [update.visits-per-state]}
- name: alpha from all steps so far
  replace: {"    alpha = 1 / (1 + visits[state][action])": "    alpha = 1 / (1 + sum(map(sum, visits)))"}
  expect: {update: [update.alpha-from-clock]}
- name: visits never counted
  replace: {"visits[state][action] += 1": "visits[state][action] = 1"}
  expect: {update: [update.visits-not-counted]}
- name: alpha from the root of the visits
  replace: {"    alpha = 1 / (1 + visits[state][action])": "    alpha = 1 / (1 + visits[state][action]) ** 0.5"}
  expect: {update: [update.step-size]}
- name: update returns at a failure
  replace: {"    visits[state][action] += 1": "    if failed:\n        return\n    visits[state][action] += 1"}
  expect: {terminal: [terminal.not-learnt]}

- name: the worst action selected
  replace: {"values.index(max(values))": "values.index(min(values))"}
  expect: {select: [select.worst-action]}
- name: p used as epsilon
  replace: {"random.random() < p": "random.random() > p"}
  expect: {explore: [explore.inverted]}
- name: the hardest push right is never tried
  replace: {"    return random.choice(ACTIONS)\n    # STARTER": "    return random.randrange(4)\n    # STARTER"}
  expect: {explore: [explore.action-unreachable]}

- name: leaves the loop before the update
  replace: {"        next_state = state_number(observation, design)": "        if failed:\n            break\n        next_state = state_number(observation, design)"}
  expect: {game: [loop.last-step-not-learnt]}
- name: the time limit is a failure
  replace:
    "for _ in range(MAX_STEPS):": "for step in range(MAX_STEPS):"
    "reward, next_state, failed, GAMMA)": "reward, next_state, failed or step == MAX_STEPS - 1, GAMMA)"
  expect: {game: [loop.time-limit-as-failure]}
- name: no step limit
  replace: {"for _ in range(MAX_STEPS):": "while True:"}
  expect: {game: [loop.step-limit]}
- name: one step short
  replace: {"for _ in range(MAX_STEPS):": "for _ in range(1, MAX_STEPS):"}
  expect: {game: [loop.step-limit]}
- name: plays on after a failure
  replace: {"        if failed:\n            break\n": ""}
  expect: {game: [loop.past-failure]}
- name: the state stays the first
  replace: {"        state = next_state\n": ""}
  expect: {game: [loop.state-not-advanced]}
- name: the last game's state is carried over
  replace:
    "    state = state_number(world.reset(), design)": "    first = state_number(world.reset(), design)\n    state = LAST.get('state', first)"
    "        if failed:\n            break\n": "        LAST['state'] = next_state\n        if failed:\n            break\n"
  add: {pole_learner.py: "LAST = {}"}
  expect: {game: [loop.no-reset]}
- name: states swapped in the call
  replace: {"state, action, reward, next_state, failed, GAMMA)": "next_state, action, reward, state, failed, GAMMA)"}
  expect: {game: [loop.wrong-transition]}
- name: trains greedily
  replace: {"action = choose_action(q, state, p)": "action = select(q, state)"}
  expect: {game: [loop.p-not-used]}

- name: evaluates with p = 0.9
  replace: {"select(q, state_number(observation, design))": "choose_action(q, state_number(observation, design), 0.9)"}
  expect: {evaluation: [evaluation.explores]}
- name: evaluates by training
  replace: {"            steps += 1\n": "            steps += 1\n            q[state_number(observation, design)][0] -= 1\n"}
  expect: {evaluation: [evaluation.learns]}
- name: returns the total
  replace: {"return total / EVALUATION_GAMES": "return total"}
  expect: {evaluation: [evaluation.wrong-result]}
- name: adds up the last step's index
  replace: {"total += steps": "total += steps - 1"}
  expect: {evaluation: [evaluation.one-short]}
- name: evaluates on 49 games
  replace: {"range(EVALUATION_GAMES)": "range(1, EVALUATION_GAMES)"}
  expect: {evaluation: [evaluation.game-count]}

- name: evaluates after the first game of each stretch
  replace: {"(game + 1) % every": "game % every"}
  expect: {schedule: [schedule.wrong-moments]}
- name: p starts again after each evaluation
  replace: {"design, greedy_chance(game, games))": "design, greedy_chance(game % every, every))"}
  expect: {schedule: [schedule.wrong-p]}
- name: new tables after each evaluation
  replace: {"results.append(evaluate(world, q, design))": "results.append(evaluate(world, q, design))\n            q, visits = new_tables(state_count(design))"}
  expect: {schedule: [schedule.tables-renewed]}

- name: p falls
  replace: {"min(0.9, 0.3 + game / games)": "0.5 * (1 - game / games)"}
  expect: {learning: [learning.exploration-stays-high]}
