# Learners that are told nothing about the task. What they earn is the luck floor.

- name: random rewards
  add:
    q_learning.py: |
      def shape_reward(observation, reward, terminated):
          return random.gauss(0, 1)
