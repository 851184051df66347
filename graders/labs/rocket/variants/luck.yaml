# Learners that are told nothing about hovering. What they earn is the luck floor.

- name: an angle-only controller entered for hover
  add:
    state_and_reward.py: |
      class StateAndReward(StateAndReward):
          @staticmethod
          def get_state_hover(angle, vx, vy):
              return StateAndReward.get_state_angle(angle, vx, vy)

          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return StateAndReward.get_reward_angle(angle, vx, vy)

- name: random rewards
  add:
    state_and_reward.py: |
      import random

      class StateAndReward(StateAndReward):
          @staticmethod
          def get_reward_angle(angle, vx, vy):
              return random.random()

          @staticmethod
          def get_reward_hover(angle, vx, vy):
              return random.random()
