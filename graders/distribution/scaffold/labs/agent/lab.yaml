title: Four ways to learn values
credit: Built with Bellmark and Gymnasium.
files: [agents.py]

checks:
  - id: monte-carlo
    points: 15
    summary: Each entry is the average of the discounted returns from its first visits.
    textbook: [MonteCarlo]  # the whole class, since its constructor may have been changed to suit
  - id: expected-sarsa
    points: 15
    summary: The rule, also with ties, s′ = s and last steps. No other entry changes.
    textbook: [ExpectedSarsa]
  - id: dyna-q
    points: 15
    summary: The real step and the planned ones follow Q-learning. The model is up to date, and all of it is drawn from.
    textbook: [DynaQ]
  - id: tiles
    points: 15
    summary: One tile from each tiling, with a number of its own and the right width. The tilings are shifted in each dimension.
    textbook: [TileCoder]
  - id: linear-td
    points: 10
    summary: The rule, also where s and s′ share tiles, and on last steps. No other weight changes.
    textbook: [LinearTD]
  - id: lake
    points: 6
    summary: How often the agent from `new_monte_carlo` crosses the lake.
    needs: [monte-carlo]
    learning:
      measure: return
      unit: per episode
      best: 1
      budget: 8000
      budget_unit: steps
      thresholds:
        - {value: 0.3, share: 0}
        - {value: 0.9, share: 1}
      runs: &runs {public: 4, pilot: 4, most: 32, settle: 128, standard_error: 0.9}
  - id: cliff
    points: 8
    summary: The return of the agent from `new_expected_sarsa` on the cliff.
    needs: [expected-sarsa]
    learning:
      measure: return
      unit: per episode
      best: -13
      budget: 8000
      budget_unit: steps
      thresholds: &cliff
        - {value: -80, share: 0}
        - {value: -20, share: 1}
      runs: *runs
  - id: planning
    points: 8
    summary: The return of the agent from `new_dyna_q` on the cliff, after far fewer steps.
    needs: [dyna-q]
    learning:
      measure: return
      unit: per episode
      best: -13
      budget: 1500
      budget_unit: steps
      thresholds: *cliff
      runs: *runs
  - id: hills
    points: 8
    summary: How close the estimates of the pair from `new_predictor` come to the true values.
    needs: [tiles, linear-td]
    learning:
      measure: error
      unit: RMS
      best: 0
      budget: 3000
      budget_unit: steps
      thresholds:
        - {value: 0.8, share: 0}
        - {value: 0.4, share: 1}
      runs: *runs

questions:
  - id: routes
    points: 7
    text: Which route along the cliff does expected SARSA learn, and which does Dyna-Q? Why do they differ, and what happens as ε falls?
    rubric:
      - {id: routes, points: 2, text: "Finds that Dyna-Q walks along the edge, and expected SARSA further from it."}
      - {id: targets, points: 3, text: "Says that the expectation counts exploratory falls, and the maximum does not."}
      - {id: limit, points: 2, text: "Says that the two targets are the same at ε = 0."}
  - id: model
    points: 7
    text: Compare 0, 5 and 50 planning steps. What does planning save, and what would go wrong with your model on slippery ice?
    rubric:
      - {id: curves, points: 3, text: "Shows all three curves, each over several runs."}
      - {id: trade, points: 2, text: "Says that planning saves real steps, and costs computation."}
      - {id: slippery, points: 2, text: "Says that a model with only the latest outcome takes luck for certainty."}
  - id: widths
    points: 6
    text: Compare 8 tilings of 6 tiles with 1 tiling of 48, and with 1 of 6. Which learns soonest, which ends best, and why?
    rubric:
      - {id: curves, points: 2, text: "Shows all three curves, each over several runs."}
      - {id: width, points: 2, text: "Says that the width of a tile sets how far a step generalises."}
      - {id: resolution, points: 2, text: "Says that shifted tilings add resolution without giving that up."}
