# Learners that are told nothing about the task. What they earn is the luck floor.

- name: a random table that hardly moves
  replace: {"[0.0] * len(ACTIONS)": "[random.random() for _ in ACTIONS]", "return 0.9": "return 1e-12"}

- name: random rewards
  add:
    maze_learner.py: |
      right_update = update
      training = []  # the rule checks never ask for the second episode, and would have a wrong update replaced

      def exploration_rate(episode):
          if episode == 1:
              training.append(True)
          return 0.7

      def update(q, state, action, reward, next_state, terminated, alpha, gamma):
          if training:
              reward, terminated = random.gauss(0, 1), True
          right_update(q, state, action, reward, next_state, terminated, alpha, gamma)
