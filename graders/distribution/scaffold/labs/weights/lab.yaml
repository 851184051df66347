title: Swing up a pendulum, and hand in the weights
credit: Built with Bellmark and Gymnasium.
files: [policy.py]
weights: [policy.npz]

checks:
  - id: network
    points: 15
    summary: The torques of networks of several sizes, for one observation and for many.
    textbook: [act]
  - id: layout
    points: 10
    summary: Each number of the vector lands in its place.
    textbook: [unflatten]
  - id: rollout
    points: 15
    summary: The mean return of short episodes, from one start and from several.
    needs: [network]
    textbook: [mean_return]
  - id: sampling
    points: 10
    summary: Independent normal numbers, each with its own mean and standard deviation.
    textbook: [sample]
  - id: elite
    points: 10
    summary: The mean and the standard deviation of the best candidates.
    textbook: [refit]
  - id: swing-up
    points: 40
    summary: Your weights, played by your own `act` on secret episodes of Pendulum-v1.
    needs: [network]
    learning:
      measure: mean return
      unit: reward
      budget: 25
      budget_unit: episodes
      runs: {public: 4, pilot: 4, most: 32, settle: 128}
      thresholds:
        - {value: -900, share: 0}
        - {value: -400, share: 0.6, name: swings up}
        - {value: -220, share: 1, name: swings up and balances}

questions:
  - id: noise
    points: 10
    text: Train with and without the noise that is added to the standard deviation. Plot both runs, and explain the difference.
    rubric:
      - {id: plot, points: 4, text: "Plots the return against the generation, for both runs."}
      - {id: collapse, points: 6, text: "Says that the elite's spread shrinks each generation, so the search stops too soon."}
  - id: starts
    points: 10
    text: Why should the candidates of one generation play from the same starts, and the next generation from new ones?
    rubric:
      - {id: same, points: 5, text: "Says that the start changes the return much, so the elite would be the lucky ones."}
      - {id: new, points: 5, text: "Says that weights would fit fixed starts, and the grader's are others."}
