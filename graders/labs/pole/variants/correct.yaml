# Unusual ways of being right. None may lose a rule point. Model-labelled.

- name: NumPy tables with pair indices
  add:
    pole_learner.py: |
      import numpy as np
      def new_tables(states):
          return np.zeros((states, 5), np.float32), np.zeros((states, 5), int)
      def update(q, visits, s, a, r, s2, failed, gamma):
          visits[s, a] += 1
          alpha = 1 / (1 + visits[s, a])
          q[s, a] = (1 - alpha) * q[s, a] + alpha * (r + (0 if failed else gamma * q[s2].max()))
      def select(q, state):
          return q[state].argmax()
- name: the first alpha is 1
  replace: {"    alpha = 1 / (1 + visits[state][action])": "    alpha = 1 / visits[state][action]"}
- name: the penalty in place of the mask
  replace: {"reward if failed else reward + gamma": "reward + gamma"}
- name: reads GAMMA itself
  replace: {"reward + gamma * max": "reward + GAMMA * max"}
- name: ties broken at random
  replace: {"values.index(max(values))": "random.choice([a for a in ACTIONS if values[a] == max(values)])"}
- name: the random pick leaves the best action out
  replace: {"    return random.choice(ACTIONS)\n    # STARTER": "    return (select(q, state) + random.randrange(1, 5)) % 5\n    # STARTER"}
- name: designs as dicts in degrees, with the position as the first digit
  add:
    pole_learner.py: |
      from math import degrees
      DESIGNS = {"mine": {"x": [-10, 10], "angle": [-20, -10, -5, 0, 5, 10, 20], "spin": [-40, -10, 0, 10, 40]}}
      def state_number(observation, design):
          number = 0
          for name, value in (("x", observation[0]), ("spin", degrees(observation[3])), ("angle", degrees(observation[2]))):
              number = number * (len(design[name]) + 1) + sum(value > edge for edge in design[name])
          return number
      def state_count(design):
          return 3 * 8 * 6
- name: states from 1, and a spare row
  replace:
    "return number * (len(position_edges) + 1)": "return 1 + number * (len(position_edges) + 1)"
    "return (len(angle_edges) + 1)": "return 1 + (len(angle_edges) + 1)"
- name: the rule and the choice written into the loop
  add:
    pole_learner.py: |
      def train_game(world, q, visits, design, p):
          s, steps, failed = state_number(world.reset(), design), 0, False
          while steps < 500 and not failed:
              a = q[s].index(max(q[s])) if random.random() < p else random.randrange(5)
              observation, r, failed = world.step(a)
              t = state_number(observation, design)
              visits[s][a] += 1
              q[s][a] += (r + GAMMA * max(q[t]) * (not failed) - q[s][a]) / (1 + visits[s][a])
              s, steps = t, steps + 1
          return steps
- name: no state after a failure, and a spare reset
  replace:
    "next_state = state_number(observation, design)": "next_state = None if failed else state_number(observation, design)"
    "            break\n": "            world.reset()\n            break\n"
- name: the failing step is not counted as survived
  replace:
    "steps += 1": "steps += not failed"
    "select(q, state_number(observation, design))": "choose_action(q, state_number(observation, design), p=1)"
- name: nested stretches, games from 1, and a first look
  add:
    pole_learner.py: |
      def experiment(world, design, games, every):
          q, visits = new_tables(state_count(design))
          curve = [(0, evaluate(world, q, design))]
          for stretch in range(games // every):
              for game in range(stretch * every + 1, (stretch + 1) * every + 1):
                  train_game(world, q, visits, design, greedy_chance(game, games))
              curve.append((game, evaluate(world, q, design)))
          return curve
- name: the rule and the loop in a helper module
  add:
    rules.py: |
      def learn(q, visits, state, action, reward, next_state, failed, gamma):
          visits[state][action] += 1
          target = reward + (0 if failed else gamma * max(q[next_state]))
          q[state][action] += (target - q[state][action]) / (visits[state][action] + 1)
      def play(world, q, visits, number, choose):
          state = number(world.reset())
          for _ in range(500):
              action = choose(state)
              observation, reward, failed = world.step(action)
              learn(q, visits, state, action, reward, state := number(observation), failed, 0.95)
              if failed:
                  break
    pole_learner.py: |
      from rules import learn as update, play
      def train_game(world, q, visits, design, p):
          play(world, q, visits, lambda o: state_number(o, design), lambda s: choose_action(q, s, p))
- name: text keys, whose entries only the update makes
  add:
    pole_learner.py: |
      def new_tables(states):
          return {}, {}
      def row(q, state):
          return [q.get(f"{state}/{action}", 0.0) for action in ACTIONS]
      def select(q, state):
          return row(q, state).index(max(row(q, state)))
      def update(q, visits, state, action, reward, next_state, failed, gamma):
          key = f"{state}/{action}"
          visits[key] = visits.get(key, 0) + 1
          target = reward if failed else reward + gamma * max(row(q, next_state))
          q[key] = q.get(key, 0.0) + (target - q.get(key, 0.0)) / (1 + visits[key])
- name: state_number calls state_count
  add:
    pole_learner.py: |
      def state_count(design):
          return 1 if not design else (len(design[0]) + 1) * state_count(design[1:])
      def state_number(observation, design):
          readings = observation[2], observation[3], observation[0]
          return sum(bin_of(design[n], readings[n]) * state_count(design[n + 1 :]) for n in range(3))
