title: Q-learning for a hovering rocket
credit: After lab 5 of TDDC17 at Linköping University, by Per Nyblom and Olov Andersson.
files: [tutorial_controller.py, state_and_reward.py, q_learning_controller.py]
staff_only: [perform_action]
limits: {run_cpu_seconds: 1440}

checks:
  - id: tutorial
    points: 5
    summary: It prints the three readings, and the engines respond to some sensor.
    files: [tutorial_controller.py]
  - id: actions
    points: 10
    summary: Each action sets all three engines, whatever they were. Both turns and some lift can be chosen.
    files: [q_learning_controller.py]
    textbook: [perform_action]
  - id: update
    points: 25
    summary: The rule, for any γ and α. Visits are counted for each state and action. An edited `select_action` still finds the best action.
    files: [q_learning_controller.py]
    textbook: [update]
  - id: angle-design
    points: 5
    summary: Different bins give different strings, left differs from right, and the reward is finite and best near upright.
    files: [state_and_reward.py]
  - id: angle
    points: 20
    summary: The tilt that the angle controller learns to keep.
    files: [state_and_reward.py, q_learning_controller.py]
    needs: [actions, update, angle-design]
    learning:
      measure: tilt
      unit: rad
      best: 0
      budget: 1600000
      least_budget: 5000
      estimate_budget: 200000
      budget_unit: training ticks
      thresholds:
        - {value: 1.0, share: 0}
        - {value: 0.4, share: 1}
      runs: {public: 4, pilot: 8, most: 16, settle: 256, standard_error: 0.6}
      twin_runs: {pilot: 16, most: 2048, settle: 8192, standard_error: 0.25}
      trial_runs: 4
  - id: hover-design
    points: 5
    summary: Different bins give different strings, the state sees vy, and the reward prefers standing still.
    files: [state_and_reward.py]
  - id: hover
    points: 30
    summary: The drift that the hover controller learns to keep.
    files: [state_and_reward.py, q_learning_controller.py]
    needs: [actions, update, hover-design]
    learning:
      measure: drift
      unit: units a tick
      best: 0
      budget: 6000000
      least_budget: 25000
      estimate_budget: 500000
      budget_unit: training ticks
      thresholds:
        - {value: 2.0, share: 0}
        - {value: 1.2, share: 0.7}
        - {value: 0.5, share: 1}
      runs: {public: 4, pilot: 8, most: 8, settle: 192, standard_error: 0.8}
      twin_runs: {pilot: 16, most: 2048, settle: 8192, standard_error: 0.42, caution: 1.5}
      trial_runs: 2

questions:
  - id: design
    points: 12
    text: Explain your choices of states and rewards. What does each part of the update do, and what does a Q-value stand for?
    rubric:
      - {id: states, points: 3, text: "Argues for the bins: finest near the goal, and few in all"}
      - {id: reward, points: 3, text: Argues for a reward that peaks at the goal and slopes towards it}
      - {id: update, points: 3, text: "Explains the new estimate, the error and alpha in the update"}
      - {id: q-value, points: 3, text: Says that a Q-value is an expected discounted sum of rewards}
    comments:
      - A Q-value is not the next reward. It includes all later ones, discounted.
      - You say what you chose. Say why, too.
  - id: exploration
    points: 8
    text: Train with exploration off from the start. What happens, and why?
    rubric:
      - {id: observed, points: 3, text: Reports what the rocket does without exploration}
      - {id: untried, points: 3, text: Explains it by the values of tried and untried actions}
      - {id: sign, points: 2, text: Connects that to the sign of their rewards}
    comments:
      - Compare a tried action's value with the 0 of an untried one.
