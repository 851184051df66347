title: Which arm pays best?
credit: Built with Bellmark and Gymnasium.
files: [bandits.py]

checks:
  - id: best-arm
    points: 10
    summary: An arm with the highest value, also with negative values and ties. No value changes.
    textbook: [best_arm]
  - id: estimates
    points: 20
    summary: The sample average, and the constant step size. No other arm's estimate changes.
    textbook: [Agent.update, UCB.choose]  # choose too, since it may go by a clock that the student's update keeps
  - id: explore
    points: 15
    summary: Greedy at ε = 0, every arm can be tried, and the rate of random picks follows ε.
    needs: [best-arm]
    textbook: [EpsilonGreedy.choose]
  - id: bonus
    points: 17
    summary: Once every arm has been pulled, UCB takes the one with the highest estimate plus bonus.
    needs: [best-arm]
    textbook: [UCB.choose]
  - id: untried
    points: 8
    summary: UCB pulls every arm once before it pulls any twice.
    needs: [bonus]
    textbook: [UCB.choose]
  - id: greedy-regret
    points: 15
    summary: The regret of the agent from `new_epsilon_greedy`.
    needs: [best-arm, estimates, explore]
    learning:
      measure: regret
      unit: in all
      best: 0
      budget: 500
      budget_unit: pulls
      thresholds:
        - {value: 450, share: 0}
        - {value: 230, share: 1}
      runs: {public: 4, pilot: 4, most: 32, settle: 128, standard_error: 0.9}
  - id: ucb-regret
    points: 15
    summary: The regret of the agent from `new_ucb`.
    needs: [best-arm, estimates, bonus]
    learning:
      measure: regret
      unit: in all
      best: 0
      budget: 500
      budget_unit: pulls
      thresholds:
        - {value: 400, share: 0}
        - {value: 160, share: 1}
      runs: {public: 4, pilot: 4, most: 32, settle: 128, standard_error: 0.9}

questions:
  - id: epsilon
    points: 8
    text: Compare the regret curves for ε = 0, 0.1 and 0.5. Why is each a straight line in the end, and what sets its slope?
    rubric:
      - {id: curves, points: 3, text: "Shows all three curves, each over several runs."}
      - {id: greedy, points: 2, text: "Says that ε = 0 can settle on a poor arm for good."}
      - {id: slope, points: 3, text: "Says that exploring costs ε times the mean gap to the best arm, at every pull."}
      - {id: one-run, points: -1, text: "Draws conclusions from a single run."}
  - id: optimism
    points: 6
    text: Try ε = 0 with `initial=5`, first with the sample average and then with `step_size=0.1`. Explain the difference.
    rubric:
      - {id: explores, points: 2, text: "Says that every pull disappoints, so a greedy agent tries every arm."}
      - {id: average, points: 2, text: "Says that the average forgets the initial value after one pull."}
      - {id: constant, points: 2, text: "Says that a constant step lets it fade slowly, so exploring lasts longer."}
  - id: drift
    points: 6
    text: Suppose that the arms' means drifted slowly. Which step size would you use, and how would UCB fare?
    rubric:
      - {id: step, points: 3, text: "Chooses a constant step, since it weighs recent rewards most."}
      - {id: bonus, points: 3, text: "Says that UCB's bonus takes old pulls for certainty, so it returns to an arm too seldom."}
