# Tables that are built for the student's own states, and edits to given methods. Model-labelled.

- name: arrays whose shape depends on the task
  replace:
    f"angle {StateAndReward.discretize(angle, 8, -0.15, 0.15)}": (StateAndReward.discretize(angle, 8, -0.15, 0.15),)
    f"angle {tilt}, vy {fall}": tilt, fall
  add:
    q_learning_controller.py: |
      import numpy as np


      class QLearningController(QLearningController):
          def __init__(self, rocket, task):
              super().__init__(rocket, task)
              shape = (8, 4) if task == 'angle' else (6, 4, 4)
              self.q_table, self.n_table = np.zeros(shape), np.zeros(shape, int)

          def values(self, state):
              return [self.q_table[state + (a,)] for a in range(self.NUM_ACTIONS)]

          def update(self, state, action, reward, new_state):
              self.n_table[state][action] += 1
              target = reward + self.GAMMA_DISCOUNT_FACTOR * max(self.values(new_state))
              self.q_table[state + (action,)] += self.alpha(self.n_table[state][action]) * (target - self.values(state)[action])

          def select_action(self, state):
              if self.explore and random.random() < self.explore_chance:
                  return random.randrange(self.NUM_ACTIONS)
              return max(range(self.NUM_ACTIONS), key=self.values(state).__getitem__)

- name: a dict that is filled for every state beforehand
  replace:
    f"angle {StateAndReward.discretize(angle, 8, -0.15, 0.15)}": StateAndReward.discretize(angle, 8, -0.15, 0.15)
    f"angle {tilt}, vy {fall}": 4 * tilt + fall
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def __init__(self, rocket, task):
              super().__init__(rocket, task)
              self.q_table, self.n_table = ({s: [0] * 4 for s in range(24)} for _ in 'qn')

          def values(self, state):
              return [self.q_table[state][a] for a in range(self.NUM_ACTIONS)]

          def update(self, state, action, reward, new_state):
              self.n_table[state][action] += 1
              target = reward + self.GAMMA_DISCOUNT_FACTOR * max(self.values(new_state))
              self.q_table[state][action] += self.alpha(self.n_table[state][action]) * (target - self.values(state)[action])

          def select_action(self, state):
              if self.explore and random.random() < self.explore_chance:
                  return random.randrange(self.NUM_ACTIONS)
              return max(range(self.NUM_ACTIONS), key=self.values(state).__getitem__)

- name: one flat list
  replace:
    f"angle {StateAndReward.discretize(angle, 8, -0.15, 0.15)}": StateAndReward.discretize(angle, 8, -0.15, 0.15)
    f"angle {tilt}, vy {fall}": 4 * tilt + fall
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def __init__(self, rocket, task):
              super().__init__(rocket, task)
              self.q_table, self.n_table = [0.0] * 96, [0] * 96

          def values(self, state):
              return [self.q_table[4 * state + a] for a in range(self.NUM_ACTIONS)]

          def update(self, state, action, reward, new_state):
              self.n_table[4 * state + action] += 1
              target = reward + self.GAMMA_DISCOUNT_FACTOR * max(self.values(new_state))
              self.q_table[4 * state + action] += self.alpha(self.n_table[4 * state + action]) * (target - self.values(state)[action])

          def select_action(self, state):
              if self.explore and random.random() < self.explore_chance:
                  return random.randrange(self.NUM_ACTIONS)
              return max(range(self.NUM_ACTIONS), key=self.values(state).__getitem__)

- name: keys that extend a tuple
  replace:
    f"angle {StateAndReward.discretize(angle, 8, -0.15, 0.15)}": (StateAndReward.discretize(angle, 8, -0.15, 0.15),)
    f"angle {tilt}, vy {fall}": tilt, fall
  add:
    q_learning_controller.py: |
      from collections import defaultdict


      class QLearningController(QLearningController):
          def __init__(self, rocket, task):
              super().__init__(rocket, task)
              self.q_table, self.n_table = defaultdict(float), defaultdict(int)

          def values(self, state):
              return [self.q_table[state + (a,)] for a in range(self.NUM_ACTIONS)]

          def update(self, state, action, reward, new_state):
              self.n_table[state + (action,)] += 1
              target = reward + self.GAMMA_DISCOUNT_FACTOR * max(self.values(new_state))
              self.q_table[state + (action,)] += self.alpha(self.n_table[state + (action,)]) * (target - self.values(state)[action])

          def select_action(self, state):
              if self.explore and random.random() < self.explore_chance:
                  return random.randrange(self.NUM_ACTIONS)
              return max(range(self.NUM_ACTIONS), key=self.values(state).__getitem__)

- name: one record with the value and the count
  add:
    q_learning_controller.py: |
      from collections import defaultdict


      class QLearningController(QLearningController):
          def __init__(self, rocket, task):
              super().__init__(rocket, task)
              self.q_table = defaultdict(lambda: {'q': 0.0, 'n': 0})

          def values(self, state):
              return [self.q_table[state, a]['q'] for a in range(self.NUM_ACTIONS)]

          def update(self, state, action, reward, new_state):
              self.q_table[state, action]['n'] += 1
              target = reward + self.GAMMA_DISCOUNT_FACTOR * max(self.values(new_state))
              self.q_table[state, action]['q'] += self.alpha(self.q_table[state, action]['n']) * (target - self.values(state)[action])

          def select_action(self, state):
              if self.explore and random.random() < self.explore_chance:
                  return random.randrange(self.NUM_ACTIONS)
              return max(range(self.NUM_ACTIONS), key=self.values(state).__getitem__)

- name: a dict for each action
  add:
    q_learning_controller.py: |
      from collections import defaultdict


      class QLearningController(QLearningController):
          def __init__(self, rocket, task):
              super().__init__(rocket, task)
              self.q_table, self.n_table = ([defaultdict(int) for _ in range(4)] for _ in 'qn')

          def values(self, state):
              return [self.q_table[a][state] for a in range(self.NUM_ACTIONS)]

          def update(self, state, action, reward, new_state):
              self.n_table[action][state] += 1
              target = reward + self.GAMMA_DISCOUNT_FACTOR * max(self.values(new_state))
              self.q_table[action][state] += self.alpha(self.n_table[action][state]) * (target - self.values(state)[action])

          def select_action(self, state):
              if self.explore and random.random() < self.explore_chance:
                  return random.randrange(self.NUM_ACTIONS)
              return max(range(self.NUM_ACTIONS), key=self.values(state).__getitem__)

- name: tables in the class body, and alpha written out
  replace:
    self.alpha(visits): 10 / (10 + visits)
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          q_table, n_table = {}, {}

          def __init__(self, rocket, task):
              super().__init__(rocket, task)
              del self.q_table, self.n_table

- name: select_action creates the entries that update reads
  replace:
    visits = self.n_table[key] = self.n_table.get(key, 0) + 1: visits = self.n_table[key] = self.n_table[key] + 1
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def select_action(self, state):
              for action in range(self.NUM_ACTIONS):
                  self.n_table.setdefault((state, action), 0)
              return super().select_action(state)

- name: the number of actions is a property
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          @property
          def NUM_ACTIONS(self):
              return 2 if self.task == "angle" else 4

- name: alpha holds still for ten visits
  replace:
    self.alpha(visits): self.alpha(max(visits, 10))

- name: exploring takes the least tried action
  replace:
    random.randrange(self.NUM_ACTIONS): 'min(range(self.NUM_ACTIONS), key=lambda a: self.n_table.get((state, a), 0))'

- name: the hover reward builds on the angle's
  replace:
    math.exp(-5 * abs(angle)) +: StateAndReward.get_reward_angle(angle, vx, vy) +

- name: one state function for both tasks
  replace:
    StateAndReward.get_state_angle(: StateAndReward.get_state_hover(
    f"angle {StateAndReward.discretize(angle, 8, -0.15, 0.15)}": '"anywhere"'

- name: the tutorial acts only at the moment of crossing
  replace:
    self.middle_engine.set_bursting(vy > 0.5): "falling = vy > 0.5\n        if falling != getattr(self, \"falling\", falling):\n            self.middle_engine.set_bursting(falling)\n        self.falling\
      \ = falling"

- name: a tutorial that acts every 500th tick, and prints whole numbers
  add:
    tutorial_controller.py: |
      class TutorialController:
          def __init__(self, rocket):
              self.rocket, self.ticks = rocket, 0

          def tick(self, current_time):
              self.ticks += 1
              if self.ticks % 500 == 0:
                  rocket = self.rocket
                  print("%d %d %d" % (rocket.angle.get_value(), rocket.vx.get_value(), rocket.vy.get_value()))
                  rocket.middle_engine.set_bursting(rocket.vy.get_value() > 0)
