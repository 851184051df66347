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
    rubric:
      - {id: maze, points: 3, text: Draws a maze whose best route passes a cell twice}
      - {id: one-action, points: 3, text: Explains that a table over positions has one best action for each cell}
      - {id: markov, points: 2, text: "Sees that the reward depends on the past, so position is no Markov state"}
    comments:
      - In this maze the best route visits no cell twice, so position is enough.
  - id: growth
    points: 6
    text: How do the states, and the episodes needed to learn, grow as you add hearts? Show your measurements.
    rubric:
      - {id: states, points: 2, text: Each heart doubles the states}
      - {id: episodes, points: 2, text: Says how the episodes needed grow}
      - {id: three-counts, points: 1, text: Measures at least three numbers of hearts}
      - {id: several-runs, points: 1, text: Makes more than one run of each}
    comments:
      - Runs differ a lot, so measure each number of hearts several times.
  - id: rewards
    points: 6
    text: Negate the rewards, and then change one of them at a time. What does the robot do, and why?
    rubric:
      - {id: negated, points: 2, text: "With negated rewards, sees the robot walk into a wall for ever"}
      - {id: why, points: 1, text: Explains that by the discounted sum of rewards}
      - {id: one-at-a-time, points: 2, text: "Changes single rewards, and explains each outcome"}
      - {id: same-code, points: 1, text: Concludes that behaviour comes from the rewards alone}
    comments:
      - Work out what each choice is worth to the robot, with the discount.
