# Mistakes, each with the check that should catch it and the ids that should name it. Model-labelled.

- name: the tutorial prints the sensors, not their values
  replace:
    f"angle {angle:+.3f}   vx {vx:+.3f}   vy {vy:+.3f}": self.angle, self.vx, self.vy
  expect: {tutorial: [tutorial.readings-not-printed]}

- name: the tutorial always fires
  replace:
    vy > 0.5: 'True'
  expect: {tutorial: [tutorial.engines-ignore-sensors]}

- name: a fifth pattern with four actions
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          NUM_ACTIONS = 4

          def perform_action(self, action):
              engines = ['', 'L', 'R', 'M', 'LR'][action]
              self.left_engine.set_bursting('L' in engines)
              self.middle_engine.set_bursting('M' in engines)
              self.right_engine.set_bursting('R' in engines)
  expect: {actions: [actions.beyond-count]}

- name: six actions, four handlers
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          NUM_ACTIONS = 6

          def perform_action(self, action):
              if action < 4:
                  super().perform_action(action)
  expect: {actions: [actions.no-handler]}

- name: engines are only ever turned on, except by one action
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def perform_action(self, action):
              if action == 0:
                  self.reset_rockets()
              else:
                  (self.left_engine, self.right_engine, self.middle_engine)[action - 1].set_bursting(True)
  expect: {actions: [actions.engines-left-as-they-were]}

- name: an else that belongs to the last if
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def perform_action(self, action):
              self.reset_rockets()
              if action == 1:
                  self.left_engine.set_bursting(True)
              if action == 2:
                  self.right_engine.set_bursting(True)
              else:
                  self.left_engine.set_bursting(False)
                  self.middle_engine.set_bursting(action == 3)
  expect: {actions: [actions.turn-missing]}

- name: bits of the action, with four actions
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def perform_action(self, action):
              self.left_engine.set_bursting(action & 1)
              self.middle_engine.set_bursting(action & 2)
              self.right_engine.set_bursting(action & 4)
  expect: {actions: [actions.turn-missing]}

- name: no lift
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          NUM_ACTIONS = 3

          def perform_action(self, action):
              engines = ['', 'L', 'R'][action]
              self.left_engine.set_bursting('L' in engines)
              self.middle_engine.set_bursting('M' in engines)
              self.right_engine.set_bursting('R' in engines)
  expect: {actions: [actions.no-lift]}

- name: old value never subtracted
  replace:
    old + self.alpha(visits) * (target - old): old + self.alpha(visits) * target
  expect: {update: [update.old-value-not-subtracted]}

- name: gamma also multiplies the old value
  replace:
    old + self.alpha(visits) * (target - old): old + self.alpha(visits) * (target - self.GAMMA_DISCOUNT_FACTOR * old)
  expect: {update: [update.gamma-on-old-value]}

- name: maximum taken at the old state
  replace:
    self.get_max_action_q_value(new_state): self.get_max_action_q_value(state)
  expect: {update: [update.max-at-old-state]}

- name: maximum taken under a wrong key
  replace:
    self.get_max_action_q_value(new_state): self.get_max_action_q_value(new_state + str(action))
  expect: {update: [update.future-ignored]}

- name: the same action's next value
  replace:
    self.get_max_action_q_value(new_state): self.q_table.get((new_state, action), 0.0)
  expect: {update: [update.one-next-action]}

- name: the next action is chosen with exploration
  replace:
    self.get_max_action_q_value(new_state): self.q_table.get((new_state, self.select_action(new_state)), 0.0)
  expect: {update: [update.one-next-action]}

- name: maximum seeded with 0
  replace:
    ? '        best = None

      '
    : |2
              best = 0.0
  expect: {update: [update.max-seeded-with-zero]}

- name: the given maximum edited into a minimum
  replace:
    value > best: value < best
  expect: {update: [update.min-for-max]}

- name: alpha from the clock
  replace:
    self.alpha(visits): self.alpha(self.clock)
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          clock = 1

          def tick(self, current_time):
              self.clock += 1
              super().tick(current_time)
  expect: {update: [update.alpha-from-clock]}

- name: alpha from the number of updates
  replace:
    visits = self.n_table[key] = self.n_table.get(key, 0) + 1: visits = self.n_table[0] = self.n_table.get(0, 0) + 1
  expect: {update: [update.alpha-from-clock]}

- name: visits counted per state
  replace:
    visits = self.n_table[key] = self.n_table.get(key, 0) + 1: visits = self.n_table[state] = self.n_table.get(state, 0) + 1
  expect: {update: [update.visits-per-state]}

- name: the count is never stored
  replace:
    visits = self.n_table[key] = self.n_table.get(key, 0) + 1: visits = self.n_table.get(key, 0) + 1
  expect: {update: [update.visits-not-counted]}

- name: whole-number division in alpha
  replace:
    self.LEARNING_RATE_CONSTANT / (: self.LEARNING_RATE_CONSTANT // (
  expect: {update: [update.alpha-out-of-range]}

- name: no learning rate
  replace:
    old + self.alpha(visits) * (target - old): target
  expect: {update: [update.alpha-ignored]}

- name: no discount
  replace:
    'self.GAMMA_DISCOUNT_FACTOR * ': ''
  expect: {update: [update.gamma-ignored]}

- name: the step replaces the entry
  replace:
    old + self.alpha(visits) * (target - old): self.alpha(visits) * (target - old)
  expect: {update: [update.old-value-dropped]}

- name: the reward is subtracted
  replace:
    target = reward +: target = -reward +
  expect: {update: [update.wrong-sign]}

- name: stored under the state alone
  replace:
    'self.q_table[key] = ': 'self.q_table[state, -1] = '
  expect: {update: [update.wrong-entry]}

- name: the future is added outside alpha
  replace:
    old + self.alpha(visits) * (target - old): old + self.alpha(visits) * (reward - old) + target - reward
  expect: {update: [update.outside-alpha]}

- name: half the error
  replace:
    old + self.alpha(visits) * (target - old): old + self.alpha(visits) * (target - old) / 2
  expect: {update: [update.unlisted-formula]}

- name: the old value is discounted too
  replace:
    old + self.alpha(visits) * (target - old): self.GAMMA_DISCOUNT_FACTOR * old + self.alpha(visits) * (target - old)
  expect: {update: [update.unlisted-formula]}

- name: its own alpha, and the old value never subtracted
  replace:
    old + self.alpha(visits) * (target - old): old + 10 / (10 + visits) * target
  expect: {update: [update.old-value-not-subtracted]}

- name: absolute angle
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_angle(angle, vx, vy):
              return str(bins(abs(angle), 6, 0, 1))
  expect: {angle-design: [state.sign-lost]}

- name: the raw angle as the state
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_angle(angle, vx, vy):
              return str(angle)
  expect: {angle-design: [state.never-recurs]}

- name: the helper's arguments in the wrong order
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_angle(angle, vx, vy):
              return str(bins(6, angle, -1, 1))
  expect: {angle-design: [state.sign-lost]}

- name: low and high swapped
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_angle(angle, vx, vy):
              return str(bins(angle, 8, 1, -1))
  expect: {angle-design: [state.range-swapped]}

- name: edges in degrees
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_angle(angle, vx, vy):
              return str(bins(angle, 10, -40, 40))
  expect: {angle-design: [state.degrees]}

- name: a list of names, and index n
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_angle(angle, vx, vy):
              return "abcdef"[int((angle + math.pi) / (2 * math.pi) * 6)]
  expect: {angle-design: [state.range-ends]}

- name: a list of names, and index -1
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_angle(angle, vx, vy):
              return "abcdef"[min(5, bins(angle, 8, -1.5, 1.5) - 1)]
  expect: {angle-design: [state.range-ends]}

- name: vx for the angle
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_angle(angle, vx, vy):
              return str(bins(vx, 6, -1, 1))
  expect: {angle-design: [state.variable-unseen]}

- name: a reward for the signed angle
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_angle(angle, vx, vy):
              return math.pi - angle
  expect: {angle-design: [reward.peak-elsewhere]}

- name: a reward that is also best upside down
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_angle(angle, vx, vy):
              return math.cos(angle) ** 2
  expect: {angle-design: [reward.peak-elsewhere]}

- name: a wide test hides the narrow ones
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_angle(angle, vx, vy):
              return 1 if abs(angle) < 1.5 else 10 if abs(angle) < 0.2 else 0
  expect: {angle-design: [reward.flat]}

- name: one over the angle
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_angle(angle, vx, vy):
              return 1 / abs(angle)
  expect: {angle-design: [reward.not-finite]}

- name: keys without separators that collide
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return f"{bins(angle, 14, -0.6, 0.6)}{bins(vy, 14, -1, 1)}"
  expect: {hover-design: [state.shared-key]}

- name: vy twice and vx never
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return f"a{bins(angle, 6, -0.2, 0.2)} x{bins(vy, 4, -1, 1)} y{bins(vy, 4, -1, 1)}"
  expect: {hover-design: [state.variable-twice]}

- name: the speed for vy
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return f"{bins(angle, 6, -0.2, 0.2)} {bins(abs(vy), 4, 0, 1)}"
  expect: {hover-design: [state.sign-lost]}

- name: no vy
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return f"{bins(angle, 6, -0.2, 0.2)} {bins(vx, 4, -1, 1)}"
  expect: {hover-design: [state.variable-unseen]}

- name: a reward for climbing
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return 5 - abs(angle) - vy
  expect: {hover-design: [reward.peak-elsewhere]}

- name: the angle's reward for hover
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return math.pi - abs(angle)
  expect: {hover-design: [reward.ignores-speed]}

- name: a wide speed test hides the narrow ones
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return math.cos(angle) + (1 if abs(vy) < 3 else 5 if abs(vy) < 0.3 else 0)
  expect: {hover-design: [reward.flat]}

- name: one over the speed
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return 1 / math.hypot(vx, vy) - abs(angle)
  expect: {hover-design: [reward.not-finite]}

- name: the hover reward is still a stub
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return 0.0
  expect: {hover-design: [code.stub]}

- name: no exploration
  replace:
    explore_chance = 0.5: explore_chance = 0.0
  expect: {hover: [learning.exploration-dies]}

- name: far too many hover states
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return f"{bins(angle, 80, -3, 3)} {bins(vx, 40, -4, 4)} {bins(vy, 40, -4, 4)}"
  expect: {hover: [learning.states-rarely-recur]}

- name: hand-written steering
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def select_action(self, state):
              if self.task == 'angle':
                  return 0 if self.angle.get_value() < 0 else 1
              return super().select_action(state)
  expect: {angle: [learning.not-learnt]}

- name: a pre-filled table
  add:
    q_learning_controller.py: |
      class QLearningController(QLearningController):
          def __init__(self, rocket, task):
              super().__init__(rocket, task)
              if task == 'angle':
                  self.alpha = lambda n: 1e-9
                  for tilt in range(-300, 300):
                      self.q_table[StateAndReward.get_state_angle(tilt / 100, 0, 0), int(tilt >= 0)] = 1000.0
  expect: {angle: [learning.not-learnt]}
