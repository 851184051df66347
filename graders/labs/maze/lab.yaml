title: A robot in a maze
credit: After a Q-learning demonstration by Alexandre Lhuillier and Pascal Nunes.
files: [maze_learner.py]

checks:
  - id: state
    points: 17
    summary: States are hashable and repeatable, and differ whenever the position or the remaining hearts differ.
  - id: count
    points: 5
    summary: The number of states of a maze, with or without its walls.
  - id: select
    points: 6
    summary: A best action, also with negative values, ties and new states. No value changes.
    textbook: [select]
  - id: explore
    points: 7
    summary: Greedy at ε = 0, every action can be tried, and the rate of random picks follows ε.
    needs: [select]
    textbook: [choose_action]
  - id: update
    points: 20
    summary: The rule, on steps that do not end the episode, s′ = s included. No other entry changes.
    textbook: [update]
  - id: terminal
    points: 5
    summary: The step onto an exit or a hazard is learnt from, and nothing follows it.
    needs: [update]
    textbook: [update]
  - id: learning
    points: 40
    summary: How close the greedy route comes to the best possible, in mazes that you have not seen.
    needs: [state, update]
    learning:
      measure: share of the optimum
      unit: per cent
      best: 100
      budget: 96000
      budget_unit: training steps in each maze
      thresholds:
        - {value: 35, share: 0}
        - {value: 80, share: 0.6}
        - {value: 99, share: 1}
      runs: {public: 4, pilot: 8, most: 48, settle: 384, standard_error: 0.9}
      twin_runs: {pilot: 32, most: 1024, settle: 4096, standard_error: 0.48} # making a run's mazes takes 15 ms

questions:
  - id: position
    points: 8
    text: Draw a maze in which a robot that knows only its position cannot take the best route. Why can it not?
  - id: growth
    points: 6
    text: How do the states, and the episodes needed to learn, grow as you add hearts? Show your measurements.
  - id: rewards
    points: 6
    text: Negate the rewards, and then change one of them at a time. What does the robot do, and why?
