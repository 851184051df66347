title: Every kind of learner
credit: Bellmark's tests
files: [agent.py]
checks:
  - id: sarsa
    points: 10
    summary: A test.
    learning:
      {measure: return, unit: reward, budget: 200, budget_unit: steps, runs: {pilot: 4, most: 16},
       thresholds: [{value: 0.7, share: 0}, {value: 1, share: 1}]}
  - id: monte-carlo
    textbook: [Sarsa.update]
    points: 10
    summary: A test.
    learning:
      {measure: return, unit: reward, budget: 60, budget_unit: episodes, runs: {pilot: 4, most: 16},
       thresholds: [{value: 0.7, share: 0}, {value: 0.9, share: 1}]}
  - id: bandit
    points: 10
    summary: A test.
    learning:
      {measure: regret, unit: reward, budget: 40, budget_unit: pulls, runs: {pilot: 4, most: 16},
       thresholds: [{value: 20, share: 0}, {value: 5, share: 1}]}
  - id: prediction
    points: 10
    summary: A test.
    learning:
      {measure: error, unit: reward, budget: 80, budget_unit: episodes, runs: {pilot: 4, most: 16},
       thresholds: [{value: 0.4, share: 0}, {value: 0.25, share: 1}]}
  - id: loop
    points: 10
    summary: A test.
    learning:
      {measure: return, unit: reward, budget: 100, budget_unit: steps, runs: {pilot: 4, most: 16},
       thresholds: [{value: 0.7, share: 0}, {value: 1, share: 1}]}
  - id: hidden-loop
    points: 10
    summary: A test.
    learning:
      {measure: return, unit: reward, budget: 100, budget_unit: steps, runs: {pilot: 4, most: 16},
       thresholds: [{value: 0.7, share: 0}, {value: 1, share: 1}]}
  - id: paused-loop
    points: 10
    summary: A test.
    learning:
      {measure: return, unit: reward, budget: 400, budget_unit: steps, runs: {pilot: 4, most: 16},
       thresholds: [{value: 0.7, share: 0}, {value: 1, share: 1}]}
  - id: loop-return
    points: 10
    summary: A test.
    learning:
      {measure: return, unit: reward, budget: 100, budget_unit: steps, runs: {pilot: 4, most: 16},
       thresholds: [{value: 0.7, share: 0}, {value: 0.85, share: 1}]}
  - id: aim
    points: 10
    summary: A test.
    learning:
      {measure: return, unit: reward, budget: 80, budget_unit: episodes, runs: {pilot: 4, most: 16},
       thresholds: [{value: -0.4, share: 0}, {value: -0.2, share: 1}]}
  - id: pole
    points: 10
    summary: A test.
    learning:
      {measure: return, unit: reward, budget: 150, budget_unit: steps, runs: {pilot: 4, most: 16},
       thresholds: [{value: 2, share: 0}, {value: 9, share: 1}]}
