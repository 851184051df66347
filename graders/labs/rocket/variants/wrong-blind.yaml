# Written without sight of the diagnosis code, and model-labelled.
- name: the tutorial prints vy under both velocity labels and never vx
  add:
    tutorial_controller.py: |
      class TutorialController(TutorialController):
          def tick(self, current_time):
              angle, vx, vy = self.angle.get_value(), self.vy.get_value(), self.vy.get_value()
              print(f"angle {angle:.3f} vx {vx:.3f} vy {vy:.3f}")
              self.middle_engine.set_bursting(vy > 0)
  expect: {tutorial: [tutorial.readings-not-printed]}

- name: the tutorial assigns to set_bursting on itself instead of calling the engine, so nothing fires
  add:
    tutorial_controller.py: |
      class TutorialController(TutorialController):
          def tick(self, current_time):
              print(self.angle.get_value(), self.vx.get_value(), self.vy.get_value())
              if self.vy.get_value() > 0.5:
                  self.set_bursting = True
              else:
                  self.set_bursting = False
  expect: {tutorial: [tutorial.engines-ignore-sensors]}

- name: the lift pattern is number four while there are only four actions
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          NUM_ACTIONS = 4

          def perform_action(self, action):
              self.reset_rockets()
              if action == 1:
                  self.left_engine.set_bursting(True)
              elif action == 2:
                  self.right_engine.set_bursting(True)
              elif action == 4:
                  self.middle_engine.set_bursting(True)
  expect: {actions: [actions.beyond-count, actions.no-lift]}

- name: the handlers are numbered from one, so action zero leaves the engines as they were
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          NUM_ACTIONS = 5

          def perform_action(self, action):
              patterns = {1: (False, False, False), 2: (True, False, False), 3: (False, False, True), 4: (True, True, True)}
              for engine, on in zip((self.left_engine, self.middle_engine, self.right_engine), patterns.get(action, ())):
                  engine.set_bursting(on)
  expect: {actions: [actions.no-handler]}

- name: one branch sets the left engine twice and leaves the middle one as it was
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          NUM_ACTIONS = 4

          def perform_action(self, action):
              if action == 0:
                  self.reset_rockets()
              elif action == 2:
                  self.left_engine.set_bursting(False)
                  self.left_engine.set_bursting(False)
                  self.right_engine.set_bursting(True)
              else:
                  self.left_engine.set_bursting(True)
                  self.middle_engine.set_bursting(action == 3)
                  self.right_engine.set_bursting(action == 3)
  expect: {actions: [actions.engines-left-as-they-were]}

- name: the test action == 1 or 3 is always true, so the left engine never stops and one turn is missing
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          NUM_ACTIONS = 4

          def perform_action(self, action):
              self.left_engine.set_bursting(bool(action == 1 or 3))
              self.middle_engine.set_bursting(action == 3)
              self.right_engine.set_bursting(action in (2, 3))
  expect: {actions: [actions.turn-missing]}

- name: the visit count is read with the state alone, so it is always one
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def update(self, state, action, reward, new_state):
              key = state, action
              self.n_table[key] = self.n_table.get(state, 0) + 1
              old = self.q_table.get(key, 0.0)
              target = reward + self.GAMMA_DISCOUNT_FACTOR * self.get_max_action_q_value(new_state)
              self.q_table[key] = old + self.alpha(self.n_table[key]) * (target - old)
  expect: {update: [update.visits-not-counted]}

- name: the maximum is looked up under a state and action pair, so it is always zero
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def update(self, state, action, reward, new_state):
              key, new_key = (state, action), (new_state, action)
              self.n_table[key] = self.n_table.get(key, 0) + 1
              old = self.q_table.get(key, 0.0)
              target = reward + self.GAMMA_DISCOUNT_FACTOR * self.get_max_action_q_value(new_key)
              self.q_table[key] = old + self.alpha(self.n_table[key]) * (target - old)
  expect: {update: [update.future-ignored]}

- name: a bracket closes early, so the old value is subtracted outside alpha and cancels
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def update(self, state, action, reward, new_state):
              key = state, action
              self.n_table[key] = self.n_table.get(key, 0) + 1
              old, best = self.q_table.get(key, 0.0), self.get_max_action_q_value(new_state)
              self.q_table[key] = old + self.alpha(self.n_table[key]) * (reward + self.GAMMA_DISCOUNT_FACTOR * best) - old
  expect: {update: [update.old-value-dropped]}

- name: the maximum over next actions stops one short and misses the last action
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def get_max_action_q_value(self, state):
              keys = [(state, action) for action in range(self.NUM_ACTIONS - 1)]
              return max((self.q_table[key] for key in keys if key in self.q_table), default=0.0)
  expect: {update: [update.max-misses-an-action]}

- name: the maximum is seeded with zero although every reward is negative
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def get_max_action_q_value(self, state):
              best = 0.0
              for action in range(self.NUM_ACTIONS):
                  if (state, action) in self.q_table:
                      best = max(best, self.q_table[state, action])
              return best
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_angle(angle, vx, vy):
              return -abs(angle)

          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return -2 * abs(angle) - abs(vy)
  expect: {update: [update.max-seeded-with-zero]}

- name: the new value is stored under the new state instead of the old one
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def update(self, state, action, reward, new_state):
              key = state, action
              self.n_table[key] = self.n_table.get(key, 0) + 1
              old = self.q_table.setdefault(key, 0.0)
              target = reward + self.GAMMA_DISCOUNT_FACTOR * self.get_max_action_q_value(new_state)
              self.q_table[new_state, action] = old + self.alpha(self.n_table[key]) * (target - old)
  expect: {update: [update.wrong-entry]}

- name: the angle bins span 180 degrees either way while the angle is in radians, so all tilts share the middle bin
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_angle(angle, vx, vy):
              return f"angle {StateAndReward.discretize2(angle, 9, -180, 180)}"
  expect: {angle-design: [state.one-bin]}

- name: the angle state's side label is the same in both branches, so left and right look alike
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_angle(angle, vx, vy):
              if angle < 0:
                  return f"left {StateAndReward.discretize2(-angle, 5, 0, 1.5)}"
              return f"left {StateAndReward.discretize2(angle, 5, 0, 1.5)}"
  expect: {angle-design: [state.sign-lost]}

- name: the angle reward lacks the absolute value, so it is best upside down to the left
  add:
    state_and_reward.py: |
      import math


      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_angle(angle, vx, vy):
              return math.pi - angle
  expect: {angle-design: [reward.peak-elsewhere]}

- name: the angle reward is a logarithm that is infinite when exactly upright
  add:
    state_and_reward.py: |
      import numpy as np


      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_angle(angle, vx, vy):
              return float(-np.log(abs(angle) / np.pi))
  expect: {angle-design: [reward.not-finite]}

- name: the angle reward takes the cosine of degrees, so it has equal peaks all round the circle
  add:
    state_and_reward.py: |
      import math


      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_angle(angle, vx, vy):
              return 1 + math.cos(math.degrees(angle))
  expect: {angle-design: [reward.peak-elsewhere]}

- name: the hover state bins vx twice and never vy
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              tilt = StateAndReward.discretize(angle, 6, -0.2, 0.2)
              side = StateAndReward.discretize(vx, 3, -0.5, 0.5)
              fall = StateAndReward.discretize(vx, 4, -0.3, 0.3)
              return f"angle {tilt}, vx {side}, vy {fall}"
  expect: {hover-design: [state.variable-unseen]}

- name: the hover key adds the bin numbers before making a string, so different cells share a key
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              tilt = StateAndReward.discretize(angle, 8, -0.3, 0.3)
              fall = StateAndReward.discretize(vy, 5, -0.6, 0.6)
              return "hover " + str(tilt + fall)
  expect: {hover-design: [state.shared-key]}

- name: the hover reward multiplies two factors that both go negative, so a fast tilted fall pays most
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return (1 - abs(angle) / 0.4) * (1 - abs(vy))
  expect: {hover-design: [reward.peak-elsewhere]}

- name: the hover reward's bracket puts the comparison inside abs, so any climb counts as still and pays more the faster it is
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_hover(angle, vx, vy):
              reward = max(0.0, 1 - abs(angle) / 0.5)
              if abs(vy < 1.0):
                  reward += 1 - vy
              return reward
  expect: {hover-design: [reward.peak-elsewhere]}

- name: reset_rockets is named but not called so engines never stop, and gamma is left out of the update
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          NUM_ACTIONS = 4

          def perform_action(self, action):
              self.reset_rockets
              if action in (1, 3):
                  self.left_engine.set_bursting(True)
              if action in (2, 3):
                  self.right_engine.set_bursting(True)

          def update(self, state, action, reward, new_state):
              key = state, action
              self.n_table[key] = self.n_table.get(key, 0) + 1
              old = self.q_table.get(key, 0.0)
              self.q_table[key] = old + self.alpha(self.n_table[key]) * (reward + self.get_max_action_q_value(new_state) - old)
  expect: {actions: [actions.no-handler, actions.engines-left-as-they-were], update: [update.gamma-ignored]}

- name: the angle reward is the tilt itself, and the hover state has low and high swapped with vy cut only at terminal speed
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_angle(angle, vx, vy):
              return abs(angle)

          @staticmethod
          def get_state_hover(angle, vx, vy):
              tilt = StateAndReward.discretize(angle, 6, -0.2, 0.2)
              fall = StateAndReward.discretize(vy, 7, 5.0, -5.0)
              return f"angle {tilt}, vy {fall}"
  expect: {angle-design: [reward.peak-elsewhere], hover-design: [state.range-swapped]}
