# Slips in the counts, in the given methods, and in one task only. Model-labelled.

- name: the tutorial compares the sensor itself
  replace:
    vy > 0.5: self.vy > 0.5
  expect: {tutorial: [tutorial.sensor-for-value]}

- name: the tutorial leaves out the brackets of get_value
  replace:
    vy > 0.5: self.vy.get_value > 0.5
  expect: {tutorial: [tutorial.sensor-for-value]}

- name: the tutorial reads its sensors in __init__
  add:
    tutorial_controller.py: |
      class TutorialController:
          def __init__(self, rocket):
              self.readings = rocket.angle.get_value(), rocket.vx.get_value(), rocket.vy.get_value()
              self.engine = rocket.middle_engine

          def tick(self, current_time):
              print(*self.readings)
              self.engine.set_bursting(self.readings[2] > 0.5)
  expect: {tutorial: [tutorial.read-once]}

- name: a list with one pattern too few
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def perform_action(self, action):
              super().perform_action([0, 1, 3][action])
  expect: {actions: [actions.missing-pattern]}

- name: patterns that never reach the engines
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def perform_action(self, action):
              self.left, self.right, self.middle = action == 0, action == 1, action == 3
  expect: {actions: [actions.no-handler]}

- name: the angle task has one turn only
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def perform_action(self, action):
              super().perform_action(2 * (action % 2) if self.task == "angle" else action)
  expect: {actions: [actions.turn-missing]}

- name: a switch that turns the middle engine on, and none off
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def perform_action(self, action):
              if action == 3:
                  self.middle_engine.set_bursting(True)
              else:
                  self.left_engine.set_bursting(action == 0)
                  self.right_engine.set_bursting(action == 1)
  expect: {actions: [actions.engines-left-as-they-were]}

- name: alpha of 70, whatever the count
  replace:
    self.alpha(visits): self.alpha(70)
  expect: {update: [update.visits-not-counted]}

- name: alpha of 2, whatever the count
  replace:
    self.alpha(visits): self.alpha(2)
  expect: {update: [update.visits-not-counted]}

- name: alpha of the action
  replace:
    self.alpha(visits): self.alpha(action)
  expect: {update: [update.visits-not-counted]}

- name: visits counted for each action alone
  replace:
    visits = self.n_table[key] = self.n_table.get(key, 0) + 1: visits = self.n_table[action] = self.n_table.get(action, 0) + 1
  expect: {update: [update.visits-of-another-state]}

- name: visits counted at the new state
  replace:
    visits = self.n_table[key] = self.n_table.get(key, 0) + 1: visits = self.n_table[new_state, action] = self.n_table.get((new_state, action), 0) + 1
  expect: {update: [update.visits-of-another-state]}

- name: a count that is not there yet
  replace:
    visits = self.n_table[key] = self.n_table.get(key, 0) + 1: visits = self.n_table[key] = self.n_table[key] + 1
  expect: {update: [update.entry-missing]}

- name: a value that is not there yet
  replace:
    self.q_table.get(key, 0.0): self.q_table.get(key)
  expect: {update: [update.entry-missing]}

- name: one over the earlier visits
  replace:
    self.alpha(visits): 1 / (visits - 1)
  expect: {update: [update.zero-visits]}

- name: alpha rises with the visits
  replace:
    return self.LEARNING_RATE_CONSTANT / (: return n / (
  expect: {update: [update.alpha-rises]}

- name: alpha falls below zero in the end
  replace:
    return self.LEARNING_RATE_CONSTANT / (self.LEARNING_RATE_CONSTANT + n): return 1 - n / 100
  expect: {update: [update.alpha-out-of-range]}

- name: every hundredth visit is left out
  replace:
    self.alpha(visits): self.alpha(visits) * (visits % 100 > 0)
  expect: {update: [update.visits-skipped]}

- name: select_action picks the worst
  replace:
    return values.index(max(values)): return values.index(min(values))
  expect: {update: [select.worst-action]}

- name: select_action searches upwards from 0
  replace:
    return values.index(max(values)): return values.index(max(values)) if max(values) > 0 else 0
  expect: {update: [select.max-seeded-with-zero]}

- name: explore_chance as the chance of being greedy
  replace:
    random.random() < self: random.random() > self
  expect: {update: [explore.inverted]}

- name: exploring leaves out the last action
  replace:
    randrange(self.NUM_ACTIONS): randrange(self.NUM_ACTIONS - 1)
  expect: {update: [explore.action-unreachable]}

- name: tick pays the angle task with the hover reward
  replace:
    get_reward_angle(*: get_reward_hover(*
  expect: {angle-design: [tick.other-task]}

- name: tick gives hover the angle's state
  replace:
    StateAndReward.get_state_hover(: StateAndReward.get_state_angle(
  expect: {hover-design: [tick.other-task]}

- name: tick swaps vx and vy
  replace:
    StateAndReward.get_state_hover(angle, vx, vy): StateAndReward.get_state_hover(angle, vy, vx)
  expect: {hover-design: [tick.readings-out-of-order]}

- name: a reward whose test is never true
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_angle(angle, vx, vy):
              return 1 if -0.2 > angle > 0.2 else 0
  expect: {angle-design: [reward.flat]}

- name: the speeds are added before abs
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return -abs(angle) - abs(vx + vy)
  expect: {hover-design: [reward.readings-cancel]}

- name: a state that is never returned
  replace:
    return f"angle {tilt}: state = f"angle {tilt}
  expect: {hover-design: [code.no-return]}

- name: discretize without its class
  replace:
    fall = StateAndReward.: 'fall = '
  expect: {hover-design: [state.helper-without-class]}

- name: the new value is worked out and never stored
  replace:
    self.q_table[key] = old +: old = old +
  expect: {update: [update.not-stored]}
