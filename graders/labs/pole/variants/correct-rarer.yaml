# Rarer ways of being right: tables, constants and endings. Model-labelled.

- name: both tables are dicts keyed by pairs
  add:
    pole_learner.py: |
      from collections import defaultdict
      def new_tables(states):
          return defaultdict(float), defaultdict(int)
      def update(q, visits, s, a, reward, s2, failed, gamma):
          visits[s, a] += 1
          best = 0 if failed else max(q[s2, b] for b in ACTIONS)
          q[s, a] += (reward + gamma * best - q[s, a]) / (1 + visits[s, a])
      def select(q, state):
          return max(ACTIONS, key=lambda action: q[state, action])
