# Learners whose rewards say nothing about the task. What the first earns is the luck floor.

- name: random rewards, with gamma 0
  replace:
    GAMMA = 0.999: GAMMA = 0.0
  add:
    q_learning.py: |
      def shape_reward(observation, reward, terminated):
          return random.gauss(0, 1)

# This one is no luck. The maximum of noisy values is positive, and a fall ends that stream, so it learns to avoid falls.
- name: random rewards, with the reference's gamma
  add:
    q_learning.py: |
      def shape_reward(observation, reward, terminated):
          return random.gauss(0, 1)
