title: Q-learning on CartPole
credit: After lab 6 of CI-2600 at the University of Costa Rica, by Markus Eger.
files: [q_learning.py]

checks:
  - id: state
    points: 10
    summary: States are hashable and repeatable, cover the whole range, tell left from right, and recur.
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
    points: 5
    summary: A fall is learnt from, with no future term. A penalty for falling is accepted instead.
    needs: [update]
    textbook: [update]
  - id: learning
    points: 40
    summary: The average episode length late in training or in the greedy test, whichever is higher.
    needs: [state, update]
    learning:
      measure: average episode length
      unit: steps
      best: 500
      budget: 100000
      budget_unit: training steps
      thresholds:
        - {value: 30, share: 0}
        - {value: 40, share: 0.3, name: good}
        - {value: 50, share: 0.5, name: great}
        - {value: 100, share: 0.8}
        - {value: 195, share: 1, name: solved}
      runs: {public: 4, pilot: 8, most: 1280, settle: 4096, standard_error: 0.9, caution: 2}
      twin_runs: {pilot: 32, most: 4096, settle: 16384, standard_error: 0.48}

questions:
  - id: experiments
    points: 12
    text: Which bins, schedules and omitted variables did you try, and what happened? Show the curves.
    rubric:
      - {id: designs, points: 3, text: Compares at least three designs}
      - {id: curves, points: 3, text: Shows a learning curve for each design}
      - {id: variables, points: 2, text: Shows over several runs which variables matter}
      - {id: bins, points: 2, text: Shows over several runs what too many bins do}
      - {id: schedule, points: 2, text: Shows over several runs what the schedule for ε does}
    comments:
      - Runs differ a lot, so compare designs over several runs each.
      - Say why the curves differ, and not only which is higher.
  - id: behaviour
    points: 8
    text: What does your agent end up doing? Sum up its policy in your own words.
    rubric:
      - {id: pushes, points: 3, text: Says that the agent pushes towards the side to which the pole falls}
      - {id: velocity, points: 2, text: Sees that the angular velocity outweighs the angle near upright}
      - {id: ends, points: 1, text: "Says how long episodes end, such as by drifting off the track"}
      - {id: picture, points: 1, text: Ties the description to the picture of the policy}
      - {id: rare-states, points: 1, text: Notes that seldom-visited states hold arbitrary actions}
    comments:
      - This describes the algorithm. The question is what the trained agent does.
