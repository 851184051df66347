# Other ways to be right. Model-labelled.

- name: NumPy throughout, with the first of the best, and a generator of its own
  replace:
    "return random.choice([arm for arm, value in enumerate(values) if value == highest])": return np.argmax(values)
    "self.epsilon = epsilon": "self.epsilon = epsilon\n        self.rng = np.random.default_rng()"
    "random.random() < self.epsilon": self.rng.random() < self.epsilon
    "random.randrange(self.arms)": self.rng.integers(self.arms)
    "np.full(arms, float(initial))": np.full(arms, initial, dtype=np.float32)
- name: lists, sums of rewards, and the arms in turn at first
  replace:
    "np.full(arms, float(initial))": "[initial] * arms\n        self.sums = [0] * arms"
    "np.zeros(arms, dtype=int)": "[0] * arms"
    "self.q[arm] += step * (reward - self.q[arm])": |-
      self.sums[arm] += reward
              mean = self.sums[arm] / self.counts[arm]
              self.q[arm] = (1 - step) * self.q[arm] + step * reward if self.step_size else mean
    "if 0 in counts:": "if sum(self.counts) < self.arms:"
    "int(counts.argmin())": sum(self.counts)
    "counts.sum()": sum(self.counts)
    "self.q + self.c * np.sqrt(math.log(pulls) / counts)": "[q + self.c * (math.log(pulls) / n) ** 0.5 for q, n in zip(self.q, self.counts)]"
- name: a clock that choose keeps, and a random pick that leaves the best arm out
  replace:
    "self.c = c": "self.c = c\n        self.t = 0"
    "if 0 in counts:": "self.t += 1\n        if 0 in self.counts:"
    "counts.sum()": self.t
    "return random.randrange(self.arms)": return (best_arm(self.q) + random.randrange(1, self.arms)) % self.arms
- name: a clock that update keeps, and a tiny number in place of a count of 0
  replace:
    "self.arms = arms": "self.arms = arms\n        self.t = 0"
    "self.counts[arm] += 1": "self.counts[arm] += 1\n        self.t += 1"
    "if 0 in counts:": "if False:"
    "counts.sum()": self.t + 1
    "/ counts))": / (self.counts + 1e-5)))
- name: other usual settings
  replace: {"epsilon=0.1)": "epsilon=0.05)", "c=1.0)": "c=2.0)"}
- name: an abstract base class
  replace:
    "class Agent:": "import abc\n\n\nclass Agent(abc.ABC):"
    "    def update(": "    @abc.abstractmethod\n    def choose(self): ...\n\n    def update("
