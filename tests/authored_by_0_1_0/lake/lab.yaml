title: "Q-learning on FrozenLake-v1"
credit: Built with Bellmark and Gymnasium.
files: [agent.py]

checks:
  - id: select
    points: 10
    summary: A best action, also with negative values, ties and new states. No value changes.
    textbook: [select]
  - id: explore
    points: 10
    summary: Greedy at ε = 0, every action can be tried, and the rate of random picks follows ε.
    needs: [select]
    textbook: [choose_action]
  - id: update
    points: 25
    summary: The rule, on steps that do not end the episode, s′ = s included. No other entry changes.
    textbook: [update]
  - id: terminal
    points: 10
    summary: The step that ends an episode is learnt from, with no future term.
    needs: [update]
    textbook: [update]
  - id: discounting
    points: 5
    summary: The discounted sum of a list of rewards.
  - id: learning
    points: 40
    summary: The average return of the trained table, always taking its best action.
    needs: [update]
    learning:
      measure: average return
      unit: per episode
      budget: 5000
      budget_unit: training steps
      # In 16 runs, the reference's average return (per episode) is 1 every time. Chance, as in the untrained
      # reference, reaches 0.01638. Points should start at 0.11 and be full at 0.9.
      thresholds:
        - {value: 0.11, share: 0}
        - {value: 0.9, share: 1}
      runs: {public: 4, pilot: 8, most: 64, settle: 256, standard_error: 0.9}

questions:
  - id: schedules
    points: 20
    text: Which schedules for α and ε did you try, and what happened? Show the curves.
