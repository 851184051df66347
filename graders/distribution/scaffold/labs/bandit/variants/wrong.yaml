# Mistakes, each with the check that should catch it and the ids that should name it. Model-labelled.

- name: the value in place of the arm
  replace: {"return random.choice([arm for arm, value in enumerate(values) if value == highest])": return highest}
  expect: {best-arm: [select.value-for-action]}
- name: a search that starts from 0
  replace:
    "highest = max(values)": highest = max(0, max(values))
    "if value == highest])": if value == highest] or [0])
  expect: {best-arm: [select.max-seeded-with-zero]}

- name: counted after the step, with a clock that UCB goes by
  replace:
    "self.arms = arms": "self.arms = arms\n        self.t = 0"
    "self.counts[arm] += 1": self.t += 1
    "(reward - self.q[arm])": "(reward - self.q[arm])\n        self.counts[arm] += 1"
    "counts.sum()": self.t
  expect: {estimates: [average.count-off-by-one]}
- name: divided by the pulls of all arms
  replace: {"1 / self.counts[arm]": 1 / self.counts.sum()}
  expect: {estimates: [average.wrong-count]}
- name: the step size is ignored
  replace: {" if self.step_size is None else self.step_size": ""}
  expect: {estimates: [average.step-size-ignored]}
- name: the reward in place of the error
  replace: {"(reward - self.q[arm])": reward}
  expect: {estimates: [average.old-value-not-subtracted]}
- name: = for +=
  replace: {"self.q[arm] += step": "self.q[arm] = step"}
  expect: {estimates: [average.old-value-underweighted]}
- name: only the average counts its pulls
  replace: {"self.counts[arm] += 1": "self.counts[arm] += self.step_size is None"}
  expect: {estimates: [average.pulls-not-counted]}
- name: two mistakes in update
  replace: {"1 / self.counts[arm] if self.step_size is None else self.step_size": "1 / (self.counts[arm] + 1) if self.step_size is None else 1 / self.counts[arm]"}
  expect: {estimates: [average.count-off-by-one, average.step-size-ignored]}

- name: epsilon is the chance of being greedy
  replace: {"random.random() < self.epsilon": random.random() > self.epsilon}
  expect: {explore: [explore.inverted]}
- name: randint includes its end
  replace: {"random.randrange(self.arms)": "random.randint(0, self.arms)"}
  expect: {explore: [explore.action-out-of-range]}
- name: NumPy's randint does not
  replace: {"random.randrange(self.arms)": "np.random.randint(0, self.arms - 1)"}
  expect: {explore: [explore.action-unreachable]}
- name: a normal draw decides
  replace: {"random.random() < self.epsilon": np.random.randn() < self.epsilon}
  expect: {explore: [explore.not-greedy-at-zero]}

- name: no square root
  replace: {"np.sqrt(math.log(pulls) / counts)": math.log(pulls) / self.counts}
  expect: {bonus: [ucb.no-root]}
- name: no logarithm
  replace: {"math.log(pulls)": pulls}
  expect: {bonus: [ucb.no-log]}
- name: base 10
  replace: {"math.log(pulls)": math.log10(pulls)}
  expect: {bonus: [ucb.log-base]}
- name: c under the root
  replace: {"self.c * np.sqrt(": "np.sqrt(self.c * "}
  expect: {bonus: [ucb.c-misplaced]}
- name: the 2 of another book
  replace: {"math.log(pulls)": 2 * math.log(pulls)}
  expect: {bonus: [ucb.other-constant]}
- name: 1 added to each count
  replace: {"/ counts))": / (self.counts + 1)))}
  expect: {bonus: [ucb.count-off-by-one]}
- name: the arm's own count for t
  replace: {"math.log(pulls)": np.log(self.counts)}
  expect: {bonus: [ucb.wrong-t]}
- name: the count above the line
  replace: {"math.log(pulls) / counts": math.log(pulls) * self.counts}
  expect: {bonus: [ucb.upside-down]}
- name: a lower bound
  replace: {"self.q + self.c": self.q - self.c}
  expect: {bonus: [ucb.bonus-subtracted]}
- name: the bonus is added to the estimates themselves
  replace: {"return best_arm(self.q + self.c * np.sqrt(math.log(pulls) / counts))": "self.q += self.c * np.sqrt(math.log(pulls) / self.counts)\n        return best_arm(self.q)"}
  expect: {bonus: [choice.changes-table]}

- name: no thought for untried arms
  replace: {"if 0 in counts:": "if False:"}
  expect: {untried: [ucb.untried-not-first]}
- name: untried arms count as pulled once
  replace: {"if 0 in counts:": "if not self.counts.any():", "/ counts))": "/ np.maximum(self.counts, 1)))"}
  expect: {untried: [ucb.untried-not-first]}
- name: an estimate of 0 means untried
  replace: {"if 0 in counts:": "if 0 in self.q:", "int(counts.argmin())": list(self.q).index(0)}
  expect: {untried: [ucb.zero-taken-for-untried]}
