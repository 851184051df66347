title: Deep Q-learning
credit: After Mnih and others, "Human-level control through deep reinforcement learning" (2015).
files: [dqn.py]
libraries: [torch]

checks:
  - id: network
    points: 10
    summary: A value of any size and sign for each action, from each observation alone. Every layer can be trained.
    textbook: [QNetwork]
  - id: select
    points: 10
    summary: The best action, or with probability ε any action.
    textbook: [select_action]
  - id: replay
    points: 10
    summary: Batches of whole transitions, drawn at random from the latest.
    textbook: [ReplayBuffer]
  - id: loss
    points: 20
    summary: The value and the gradients of the loss, on small batches.
    textbook: [td_loss]
  - id: step
    points: 10
    summary: Each call takes one step down the gradient of its own batch.
    needs: [loss]
    textbook: [update]
  - id: loop
    points: 15
    summary: The loop learns from what really happened, tells truncation from termination, and refreshes the target network.
    needs: [network, select, replay, loss, step]
    textbook: [train]
  - id: learning
    points: 25
    summary: The average return of the network's best actions.
    needs: [network, select, replay, loss, step, loop]
    learning:
      measure: average return
      unit: per episode
      best: 1
      budget: 8000
      budget_unit: training steps
      thresholds:
        - {value: 0.2, share: 0}
        - {value: 0.75, share: 1, name: solved}
      runs: {public: 4, pilot: 4, most: 12, settle: 32}

questions:
  - id: ablation
    points: 12
    text: Train with a COPY_EVERY of 1 and of 2,000, and with a CAPACITY of 64. Show several runs of each, and explain them.
  - id: truncation
    points: 8
    text: What would the values learn if the time limit were stored as termination? In which kind of world would that matter most?
