title: Balancing a pole with nondeterministic Q-learning
credit: After programming assignment 5 of CS 8751 at the University of Minnesota Duluth, by Rich Maclin.
files: [pole_learner.py]
staff_only: [state_count, train_game]

checks:
  - id: state
    points: 10
    summary: Each combination of bins has a whole number of its own, from 0 up. Left is told from right, in the angle and in the angular velocity.
  - id: count
    points: 3
    summary: The table has a row for every state number.
    needs: [state]
    textbook: [state_count]
  - id: update
    points: 14
    summary: The rule, with α = 1/(1 + visits), counted for each state and action. No other entry changes.
    textbook: [update]
  - id: terminal
    points: 2
    summary: The failing step changes the table. Keeping the term with γ there is accepted, with a note.
    needs: [update]
    textbook: [update]
  - id: select
    points: 4
    summary: A best action, also with negative values and ties. No value changes.
    textbook: [select]
  - id: explore
    points: 5
    summary: Greedy with probability p, and otherwise any of the five actions.
    needs: [select]
    textbook: [choose_action]
  - id: game
    points: 12
    summary: One update a step, the failing step included. Nothing is carried over a reset, and it stops at 500 steps.
    textbook: [train_game]
  - id: evaluation
    points: 6
    summary: The average steps of 50 games, always greedy, changing nothing.
  - id: schedule
    points: 4
    summary: One table through all the games, p for each game, and an evaluation at each interval.
  - id: learning
    points: 40
    summary: The steps that greedy play survives after training.
    needs: [state, count, update, game]
    learning:
      measure: greedy game length
      unit: steps
      best: 500
      budget: 500
      budget_unit: training games
      thresholds:
        - {value: 160, share: 0}
        - {value: 260, share: 0.6}
        - {value: 350, share: 1}
      runs: {public: 4, pilot: 8, most: 48, settle: 256, standard_error: 0.9}

questions:
  - id: design
    points: 10
    text: Which representations, discount and schedule for p did you choose, and why?
    rubric:
      - {id: edges, points: 3, text: Argues for edges that lie close together near upright}
      - {id: velocity, points: 2, text: Explains why the angular velocity is needed}
      - {id: position, points: 1, text: Weighs the position's use against the states that it adds}
      - {id: gamma, points: 2, text: Explains why gamma has to be near 1}
      - {id: schedule, points: 2, text: Explains why p starts low and rises}
    comments:
      - You say what you chose. Say why, too.
  - id: graphs
    points: 10
    text: Show the learning curves of your representations in one graph, each over several runs, and discuss them.
    rubric:
      - {id: representations, points: 3, text: Compares at least three representations}
      - {id: one-graph, points: 2, text: Shows their curves on one pair of axes}
      - {id: size, points: 3, text: Shows over several runs how a table's size changes speed and spread}
      - {id: falling, points: 2, text: Explains why a curve over several runs can fall again}
    comments:
      - Runs differ a lot, so average each curve over several.
