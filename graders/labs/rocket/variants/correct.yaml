# Unusual but correct code, with the whole accept list. None may lose a rule point, or be flagged.

- name: (1 - alpha) form
  replace:
    old + self.alpha(visits) * (target - old): (1 - self.alpha(visits)) * old + self.alpha(visits) * target

- name: float32 values
  replace:
    old + self.alpha(visits) * (target - old): np.float32(old + self.alpha(visits) * (target - old))
  add:
    q_learning_controller.py: |
      import numpy as np

- name: first visit only creates the entry
  replace:
    old + self.alpha(visits) * (target - old): old + self.alpha(visits) * (target - old) if visits > 1 else 0.0

- name: alpha and gamma written out
  replace:
    self.alpha(visits): 10 / (10 + visits)
    'self.GAMMA_DISCOUNT_FACTOR * ': '0.9 * '

- name: a constant alpha
  replace:
    self.alpha(visits): '0.1'

- name: alpha = 1 / n, another gamma and repeat limit
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          GAMMA_DISCOUNT_FACTOR = 0.9
          REPEAT_ACTION_MAX = 12

          @staticmethod
          def alpha(n):
              return 1 / n

- name: the reward from the new readings
  replace:
    get_reward_angle(*self.previous_readings): get_reward_angle(angle, vx, vy)
    get_reward_hover(*self.previous_readings): get_reward_hover(angle, vx, vy)

- name: exploration that decays
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def begin_flight(self):
              super().begin_flight()
              self.explore_chance = max(0.1, 0.99 * self.explore_chance)

- name: ties at random, NumPy actions
  replace:
    return values.index(max(values)): return np.random.choice(np.flatnonzero(np.equal(values, max(values))))
  add:
    q_learning_controller.py: |
      import numpy as np

- name: optimistic values, created by reading
  replace:
    self.q_table = {}: 'self.q_table = defaultdict(lambda: 20.0)'
    old = self.q_table.get(key, 0.0): old = self.q_table[key]
  add:
    q_learning_controller.py: |
      from collections import defaultdict

- name: random initial values
  replace:
    self.q_table.get((state, action), 0.0) for: self.q_table.setdefault((state, action), random.random()) for

- name: string keys, as in Java
  replace:
    key = state, action: key = state + str(action)
    self.q_table.get((state, action)): self.q_table.get(state + str(action))
    self.q_table.get((state, action), 0.0) for: self.q_table.get(state + str(action), 0.0) for

- name: all eight patterns, in another order
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          NUM_ACTIONS = 8

          def perform_action(self, action):
              engines = ['LMR', 'R', '', 'LM', 'M', 'L', 'MR', 'LR'][action]
              self.left_engine.set_bursting('L' in engines)
              self.middle_engine.set_bursting('M' in engines)
              self.right_engine.set_bursting('R' in engines)

- name: duplicates, and left + right for lift
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          NUM_ACTIONS = 6

          def perform_action(self, action):
              engines = ['L', 'R', '', 'LR', '', 'L'][action]
              self.left_engine.set_bursting('L' in engines)
              self.middle_engine.set_bursting('M' in engines)
              self.right_engine.set_bursting('R' in engines)

- name: no off action
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          NUM_ACTIONS = 3

          def perform_action(self, action):
              engines = ['L', 'R', 'M'][action]
              self.left_engine.set_bursting('L' in engines)
              self.middle_engine.set_bursting('M' in engines)
              self.right_engine.set_bursting('R' in engines)

- name: seven patterns by their bits
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          NUM_ACTIONS = 7

          def perform_action(self, action):
              self.left_engine.set_bursting(action & 1)
              self.middle_engine.set_bursting(action & 2)
              self.right_engine.set_bursting(action & 4)

- name: each action switches one engine
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          NUM_ACTIONS = 6

          def perform_action(self, action):
              (self.left_engine, self.middle_engine, self.right_engine)[action // 2].set_bursting(action % 2 == 0)

- name: fewer actions for the angle task
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def __init__(self, rocket, task):
              super().__init__(rocket, task)
              self.NUM_ACTIONS = 2 if task == 'angle' else 4

- name: 'sign-only bins: eight hover states'
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_angle(angle, vx, vy):
              return str(angle > 0)

          @staticmethod
          def get_state_hover(angle, vx, vy):
              return f"{angle > 0} {vx > 0} {vy > 0}"

- name: uneven, mildly asymmetric bins
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_angle(angle, vx, vy):
              return str(sum(angle > edge for edge in (-1.2, -0.2, 0.01, 0.15, 1.0)))

- name: nested bins
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return f"tipping {angle > 0}" if abs(angle) > 0.4 else f"{bins(angle, 6, -0.2, 0.2)} {bins(vy, 4, -0.3, 0.3)}"

- name: unique keys without separators
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return f"{bins(angle, 6, -0.2, 0.2)}{bins(vy, 4, -0.3, 0.3)}"

- name: tuples as states
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return bins(angle, 6, -0.2, 0.2), bins(vy, 4, -0.3, 0.3)

- name: bins inside the controller
  replace:
    state = StateAndReward.get_state_angle(angle, vx, vy): state = str(StateAndReward.discretize(angle, 8, -0.3, 0.3))
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_angle(angle, vx, vy):
              return "anywhere"

- name: negative rewards
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_angle(angle, vx, vy):
              return -abs(angle)

          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return -3 * abs(angle) - abs(vy) - 0.1 * abs(vx)

- name: a product, with a peak of ten million
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return 1 / ((abs(angle) + 0.01) * (abs(vy) + 0.001) * (abs(vx) + 0.01))

- name: steps on another grid, and a constant
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_angle(angle, vx, vy):
              return 100 + 5 - abs(bins(angle, 11, -1, 1) - 5)

          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return (abs(angle) < 0.25) + 2 * (abs(vy) < 0.7)

- name: a small gamma
  replace:
    GAMMA_DISCOUNT_FACTOR = 0.95: GAMMA_DISCOUNT_FACTOR = 0.5

- name: prints, a helper module, a dataclass and type hints
  replace:
    'self.q_table[key] = ': "print(Visit(state, action))\n        self.q_table[key] = "
  add:
    q_learning_controller.py: |
      from records import Visit
    records.py: |
      from dataclasses import dataclass

      @dataclass
      class Visit:
          state: str
          action: int

- name: the tutorial prints degrees, and fires by height
  replace:
    angle {angle:+.3f}: angle {angle * 57.296:.0f}
    vy > 0.5: self.y.get_value() > 0

- name: the tutorial prints twice a second, by the clock
  replace:
    "        if current_time % 100 == 0:\n": "        import time\n        self.last = getattr(self, 'last', time.time())\n        if time.time() - self.last > 0.5:\n            self.last = time.time()\n"
