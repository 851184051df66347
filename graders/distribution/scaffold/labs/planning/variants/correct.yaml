- name: lists, swept in place and backwards
  add:
    planning.py: |
      def evaluate_policy(P, policy, gamma, tolerance):
          values = [0] * len(P)
          change = tolerance
          while change >= tolerance:
              change = 0
              for state in reversed(range(len(P))):
                  old = values[state]
                  values[state] = action_values(P, values, state, gamma)[policy[state]]
                  change = max(change, abs(values[state] - old))
          return values

- name: a linear solve
  add:
    planning.py: |
      def evaluate_policy(P, policy, gamma, tolerance):
          system = np.eye(len(P))
          rewards = np.zeros(len(P))
          for state in P:
              for probability, next_state, reward, terminated in P[state][policy[state]]:
                  rewards[state] += probability * reward
                  system[state, next_state] -= gamma * probability * (not terminated)
          return np.linalg.solve(system, rewards)

- name: single precision, and allclose
  replace:
    "np.zeros(len(P[state]))": "np.zeros(len(P[state]), np.float32)"
    "np.abs(best - previous).max() < tolerance": "np.allclose(best, previous, atol=tolerance)"

- name: the last of the best actions
  replace:
    "np.argmax(action_values(P, values, state, gamma))": "len(P[0]) - 1 - np.argmax(action_values(P, values, state, gamma)[::-1])"

- name: the last policy twice, and not the first
  replace:
    "return values, policies": "return values, [*policies[1:], improved]"
