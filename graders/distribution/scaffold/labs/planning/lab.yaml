title: Planning with a known model
credit: Built with Bellmark and Gymnasium.
files: [planning.py]

checks:
  - id: lookahead
    points: 25
    summary: The value of each action, with several outcomes, repeated next states and steps that end the episode.
    # The other two may share a wrong helper with it, so later checks get stand-ins for all three.
    textbook: [action_values, greedy_policy, evaluate_policy]
  - id: greedy
    points: 15
    summary: A best action in every state, also with negative values and ties.
    needs: [lookahead]
    textbook: [greedy_policy]
  - id: evaluation
    points: 20
    summary: The true values of a policy, with gains, with costs, and with γ close to 1.
    needs: [lookahead]
    textbook: [evaluate_policy]
  - id: policy-iteration
    points: 20
    summary: Each policy is greedy for the one before it, and the last is optimal and comes with its values.
    needs: [greedy, evaluation]
    textbook: [policy_iteration]
  - id: value-iteration
    points: 20
    summary: The optimal values, and a policy that earns them.
    needs: [greedy]
    textbook: [value_iteration]

questions:
  - id: effort
    points: 10
    text: On FrozenLake, count the sweeps that each method makes for γ = 0.5, 0.9 and 0.99. Explain what you see.
    rubric:
      - {id: counts, points: 4, text: "Gives counts for both methods, with the sweeps inside policy evaluation."}
      - {id: gamma, points: 4, text: "Says that a sweep shrinks the error by about γ, so a higher γ needs more."}
      - {id: rounds, points: 2, text: "Notices that policy iteration needs few rounds, but each is costly."}
  - id: detour
    points: 10
    text: In FrozenLake's first state, the best action for γ = 0.99 points away from the goal. Why is that best?
    rubric:
      - {id: slips, points: 5, text: "Says that a move slips to either side, so the agent still gets on."}
      - {id: risk, points: 5, text: "Says that a slow, safe route wins when waiting costs little."}
