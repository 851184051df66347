# Learners that are told nothing about the task. What they earn is the luck floor.

- name: random rewards
  add:
    line_follower.py: |
      def reward(move, memory):
          return random.gauss(0, 1)
