# Written without sight of the diagnosis code, and model-labelled.
- name: the tutorial prints the angle in degrees over three lines, and the side engines respond to the angle alone
  add:
    tutorial_controller.py: |
      import math


      class TutorialController(TutorialController):
          def tick(self, current_time):
              angle = self.angle.get_value()
              print(f"Tilt: {math.degrees(angle):.1f} degrees")
              print(f"Sideways: {self.vx.get_value():.2f}")
              print(f"Down: {self.vy.get_value():.2f}")
              self.left_engine.set_bursting(angle < -0.1)
              self.right_engine.set_bursting(angle > 0.1)

- name: the tutorial writes csv in scientific notation every fiftieth tick, and holds its height with hysteresis on y
  add:
    tutorial_controller.py: |
      import sys


      class TutorialController(TutorialController):
          def tick(self, current_time):
              if current_time % 50 == 49:
                  sys.stdout.write("%d,%.4e,%.4e,%.4e\n" % (current_time, self.vy.get_value(), self.vx.get_value(), self.angle.get_value()))
              if self.y.get_value() > -700:
                  self.middle_engine.set_bursting(True)
              elif self.y.get_value() < -750:
                  self.middle_engine.set_bursting(False)

- name: three actions with no off action and no middle engine, using left plus right for lift
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          NUM_ACTIONS = 3

          def perform_action(self, action):
              self.middle_engine.set_bursting(0)
              self.left_engine.set_bursting(2 - action)
              self.right_engine.set_bursting(action)

- name: seven actions with duplicates from a flag enum in a helper module, turning everything on and then some off
  add:
    q_learning_controller.py: |
      from thrust_plan import PLAN, Burn


      class QLearningController(QLearningController):
          NUM_ACTIONS = len(PLAN)

          def perform_action(self, action):
              engines = {Burn.LEFT: self.left_engine, Burn.MIDDLE: self.middle_engine, Burn.RIGHT: self.right_engine}
              for engine in engines.values():
                  engine.set_bursting(True)
              for flag, engine in engines.items():
                  if flag not in PLAN[action]:
                      engine.set_bursting(False)
    thrust_plan.py: |
      from enum import Flag, auto


      class Burn(Flag):
          LEFT = auto()
          MIDDLE = auto()
          RIGHT = auto()
      PLAN = (~Burn(0), Burn.RIGHT | Burn.MIDDLE, Burn(0), Burn.MIDDLE, Burn.LEFT | Burn.MIDDLE, Burn(0), Burn.MIDDLE)

- name: every one of six actions deliberately switches one engine on or off and leaves the others
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          NUM_ACTIONS = 6
          REPEAT_ACTION_MAX = 8

          def perform_action(self, action):
              index, on = divmod(action, 2)
              (self.left_engine, self.middle_engine, self.right_engine)[index].set_bursting(bool(on))

- name: the first visit only creates the entry, and later ones use the convex form in float32
  add:
    q_learning_controller.py: |
      import numpy as np


      class QLearningController(QLearningController):
          def update(self, state, action, reward, new_state):
              key = state, action
              if key not in self.q_table:
                  self.q_table[key], self.n_table[key] = np.float32(0), 0
                  return
              self.n_table[key] = self.n_table.get(key, 0) + 1
              rate = self.alpha(self.n_table[key])
              target = reward + self.GAMMA_DISCOUNT_FACTOR * self.get_max_action_q_value(new_state)
              self.q_table[key] = np.float32((1 - rate) * self.q_table[key] + rate * target)

- name: gamma and the action count are set per task on the instance, and alpha is a power law with a floor
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def __init__(self, rocket, task):
              super().__init__(rocket, task)
              self.GAMMA_DISCOUNT_FACTOR = 0.85 if task == "angle" else 0.97
              self.NUM_ACTIONS = 3 if task == "angle" else 4

          def alpha(self, n):
              return max(0.02, n**-0.6)

          def perform_action(self, action):
              self.left_engine.set_bursting(action in (0, 2))
              self.middle_engine.set_bursting(False)
              self.right_engine.set_bursting(action in (1, 2))

- name: the tables are a defaultdict and a counter, and reading the maximum creates entries
  add:
    q_learning_controller.py: |
      from collections import Counter, defaultdict


      class QLearningController(QLearningController):
          def __init__(self, rocket, task):
              super().__init__(rocket, task)
              self.q_table, self.n_table = defaultdict(float), Counter()

          def get_max_action_q_value(self, state):
              return max(self.q_table[state, action] for action in range(self.NUM_ACTIONS))

          def update(self, state, action, reward, new_state):
              self.n_table.update([(state, action)])
              error = reward + self.GAMMA_DISCOUNT_FACTOR * self.get_max_action_q_value(new_state) - self.q_table[state, action]
              self.q_table[state, action] += self.alpha(self.n_table[state, action]) * error

- name: tick takes the reward from the new readings, and select_action tries untried actions first and decays exploration
  add:
    q_learning_controller.py: |
      import random


      class QLearningController(QLearningController):
          REPEAT_ACTION_MAX = 12

          def select_action(self, state):
              actions = random.sample(range(self.NUM_ACTIONS), self.NUM_ACTIONS)
              if self.explore:
                  self.explore_chance *= 0.99995
                  untried = [action for action in actions if (state, action) not in self.n_table]
                  if untried or random.random() < self.explore_chance:
                      return (untried or actions)[0]
              return max(actions, key=lambda action: self.q_table.get((state, action), 0.0))

          def tick(self, current_time):
              readings = self.angle.get_value(), self.vx.get_value(), self.vy.get_value()
              state = getattr(StateAndReward, "get_state_" + self.task)(*readings)
              self.ticks_since_decision += 1
              if state == self.previous_state and self.ticks_since_decision < self.REPEAT_ACTION_MAX:
                  return
              if self.previous_state is not None:
                  reward = getattr(StateAndReward, "get_reward_" + self.task)(*readings)
                  self.update(self.previous_state, self.previous_action, reward, state)
              self.previous_state, self.previous_action = state, self.select_action(state)
              self.ticks_since_decision = 0
              self.perform_action(self.previous_action)

- name: new entries start optimistically at twenty, with a constant alpha
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          OPTIMISM = 20.0

          def alpha(self, n):
              return 0.1

          def get_max_action_q_value(self, state):
              tried = [self.q_table[state, a] for a in range(self.NUM_ACTIONS) if (state, a) in self.q_table]
              return max(tried, default=self.OPTIMISM)

          def update(self, state, action, reward, new_state):
              key = state, action
              self.n_table[key] = self.n_table.get(key, 0) + 1
              target = reward + self.GAMMA_DISCOUNT_FACTOR * self.get_max_action_q_value(new_state)
              old = self.q_table.get(key, self.OPTIMISM)
              self.q_table[key] = old + self.alpha(self.n_table[key]) * (target - old)

- name: the hover state is nested, seeing vy only while roughly upright and vx only while also slow
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              if abs(angle) > 0.35:
                  return "tipping clockwise" if angle > 0 else "tipping anticlockwise"
              state = f"{StateAndReward.discretize(angle, 4, -0.1, 0.1)}/{StateAndReward.discretize(vy, 4, -0.3, 0.3)}"
              if abs(vy) < 0.3:
                  state += "/east" if vx > 0 else "/west"
              return state

- name: the hover state bins the diagonal of angle plus sideways speed, and the reward is a negative distance from rest
  add:
    state_and_reward.py: |
      import math


      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              lean = StateAndReward.discretize(angle + 0.1 * max(-2.0, min(2.0, vx)), 6, -0.2, 0.2)
              return f"{lean}:{StateAndReward.discretize(vy, 4, -0.25, 0.25)}"

          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return -math.hypot(3 * angle, 0.3 * vx, vy)

- name: hover keys have no separators but are unique, with twelve angle bins followed by single digits
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              tilt = StateAndReward.discretize(angle, 12, -0.4, 0.4)
              return str(tilt) + str(StateAndReward.discretize2(vx, 2, -1, 1)) + str(StateAndReward.discretize(vy, 4, -0.3, 0.3))

- name: states are one letter each, from a clock face that wraps at upside down and from a mixed-radix sum for hover
  add:
    state_and_reward.py: |
      import math


      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_angle(angle, vx, vy):
              return chr(ord("a") + math.floor(angle / (math.pi / 8)) % 16)

          @staticmethod
          def get_state_hover(angle, vx, vy):
              tilt = StateAndReward.discretize(angle, 6, -0.2, 0.2)
              fall = StateAndReward.discretize(vy, 4, -0.3, 0.3)
              return chr(ord("A") + tilt + 6 * fall)

- name: rewards are stepped powers of ten on their own grid, multiplied for hover up to ten million
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_angle(angle, vx, vy):
              return 10 ** sum(abs(angle) < limit for limit in (2.0, 0.9, 0.33, 0.07))

          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return StateAndReward.get_reward_angle(angle, vx, vy) * 10 ** sum(abs(vy) < limit for limit in (1.5, 0.55, 0.17))

- name: eight sign-only hover states, with numpy rewards below zero that peak at the slight lean which cancels the skewed thrust
  add:
    state_and_reward.py: |
      import numpy as np


      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return "".join("-+"[int(value >= 0)] for value in (angle, vx, vy))

          @staticmethod
          def get_reward_angle(angle, vx, vy):
              return np.cos(angle + 0.0175) - 5

          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return np.exp(-np.abs([4 * (angle + 0.0175), 0.5 * vx, 2 * vy])).sum() - 10

# Written as a mistake, but it is alpha = 10 / (9 + n), and any schedule is accepted.
- name: alpha is taken before the visit is counted
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def update(self, state, action, reward, new_state):
              key = state, action
              visits, old = self.n_table.get(key, 0), self.q_table.get(key, 0.0)
              target = reward + self.GAMMA_DISCOUNT_FACTOR * self.get_max_action_q_value(new_state)
              self.q_table[key] = old + self.alpha(visits) * (target - old)
              self.n_table[key] = visits + 1
