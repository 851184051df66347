# Agents that are told nothing about the arms. What they earn is the luck floor.

- name: random rewards
  replace: {"self.counts[arm] += 1": "self.counts[arm] += 1\n        reward = reward if self.arms != 10 else random.gauss(0, 1)"}
