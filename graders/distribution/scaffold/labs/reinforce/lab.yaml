title: REINFORCE with a baseline
credit: After Williams, "Simple statistical gradient-following algorithms for connectionist reinforcement learning" (1992).
files: [reinforce.py]
libraries: [torch]

checks:
  - id: network
    points: 10
    summary: A logit for each action, from each observation alone. Every layer can be trained.
    textbook: [Policy]
  - id: select
    points: 10
    summary: Each action is drawn as often as the softmax of the logits says.
    textbook: [select_action]
  - id: returns
    points: 10
    summary: The discounted return from each step on, with the value of the last state.
    textbook: [discounted_returns]
  - id: policy
    points: 15
    summary: The value and the gradients of the policy's loss, on small batches.
    textbook: [policy_loss]
  - id: baseline
    points: 10
    summary: The value and the gradients of the baseline's loss.
    textbook: [baseline_loss]
  - id: step
    points: 10
    summary: Each call takes one step down the gradient of its own batch, for both networks.
    needs: [policy, baseline]
    textbook: [update]
  - id: loop
    points: 10
    summary: The loop learns once from each episode as it really happened, and tells truncation from termination.
    needs: [network, select, returns, policy, baseline, step]
    textbook: [train]
  - id: learning
    points: 25
    summary: The average length of the last 20 training episodes.
    needs: [network, select, returns, policy, baseline, step, loop]
    learning:
      measure: average episode length
      unit: steps
      best: 200
      budget: 30000
      budget_unit: training steps
      thresholds:
        - {value: 45, share: 0}
        - {value: 130, share: 1, name: solved}
      runs: {public: 4, pilot: 4, most: 12, settle: 32}

questions:
  - id: variance
    points: 12
    text: Train with and without subtracting the baseline. Show several runs of each, and explain the difference.
  - id: bias
    points: 8
    text: Why does subtracting the baseline leave the expected gradient as it is? Would that hold if it depended on the action?
