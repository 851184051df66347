# Plausible hover designs, coarse to fine. They show how scores move between seeds, and that designs are ranked right.

- name: '4 states: signs only'
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return f"{angle > 0} {vy > 0}"

- name: '8 states: a narrow angle, the sign of vy'
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return f"{bins(angle, 4, -0.05, 0.05)} {vy > 0}"

          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return max(0, 1 - abs(angle) / 0.5) + max(0, 1 - abs(vy))

- name: 16 states
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return f"{bins(angle, 4, -0.1, 0.1)} {bins(vy, 4, -0.2, 0.2)}"

          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return max(0, 1 - abs(angle) / 0.5) + max(0, 1 - abs(vy))

- name: 25 states, with no edge at 0
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return f"{bins(angle, 5, -0.3, 0.3)} {bins(vy, 5, -0.6, 0.6)}"

          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return 2 * (1 - abs(angle) / math.pi) ** 4 + 1 / (1 + abs(vy)) + 0.5 / (1 + abs(vx))

          @staticmethod
          def get_state_angle(angle, vx, vy):
              return str(bins(angle, 5, -1, 1))

- name: 48 states, wide bins
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return f"{bins(angle, 8, -0.9, 0.9)} {bins(vy, 6, -1, 1)}"

          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return 2 * (1 - abs(angle) / math.pi) ** 4 + 1 / (1 + abs(vy)) + 0.5 / (1 + abs(vx))

- name: 72 states, with vx
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return f"{bins(angle, 6, -0.2, 0.2)} {bins(vx, 3, -0.5, 0.5)} {bins(vy, 4, -0.3, 0.3)}"

          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return 2 * (1 - abs(angle) / math.pi) ** 4 + 1 / (1 + abs(vy)) + 0.5 / (1 + abs(vx))

- name: 240 states
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return f"{bins(angle, 10, -0.4, 0.4)} {bins(vx, 4, -0.5, 0.5)} {bins(vy, 6, -0.6, 0.6)}"

          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return 2 * (1 - abs(angle) / math.pi) ** 4 + 1 / (1 + abs(vy)) + 0.5 / (1 + abs(vx))

          @staticmethod
          def get_state_angle(angle, vx, vy):
              return str(bins(angle, 16, -3, 3))

          @staticmethod
          def get_reward_angle(angle, vx, vy):
              return math.pi - abs(angle)

- name: 960 states
  add:
    state_and_reward.py: |
      bins = StateAndReward.discretize

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return f"{bins(angle, 16, -0.7, 0.7)} {bins(vx, 6, -0.5, 0.5)} {bins(vy, 10, -1, 1)}"

          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return max(0, 1 - abs(angle) / 0.5) + max(0, 1 - abs(vy))
