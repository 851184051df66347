- name: single precision, and the sample's standard deviation
  replace:
    "np.tanh(observations @": "np.tanh(observations.astype(np.float32) @"
    "elite.std(axis=0)": "elite.astype(np.float32).std(axis=0, ddof=1)"

- name: lists and loops
  add:
    policy.py: |
      import random

      def sample(mean, std, count, rng):
          return [[random.gauss(m, s) for m, s in zip(mean, std)] for _ in range(count)]

      def mean_return(weights, starts, steps):
          total = 0
          for start in starts:
              state = start[None]
              for _ in range(steps):
                  state, reward = step(state, act(weights, observe(state)).tolist())
                  total += reward[0]
          return total / len(starts)
