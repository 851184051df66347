title: Deep Q-learning for a line-following car
credit: After CarSimulator by Bodobolero, an Arduino car trained in simulation. The motor measurements are that project's.
files: [line_follower.py]
staff_only:
  [fit_line, make_state, ReplayBuffer, td_targets, td_errors, new_target, soft_update, exploration_rate, should_stop,
   add_noise, calibrate, rescale]
limits: {run_cpu_seconds: 180}

checks:
  - id: motion
    points: 4
    summary: The least-squares line, on measurements that you have not seen.
    textbook: [fit_line]
  - id: state
    points: 6
    summary: One length throughout. It tells a line lost to the left from one lost to the right.
    textbook: [make_state]
  - id: reward
    points: 10
    summary: Over an episode, following the line earns more than wiggling, turning back or leaving.
  - id: buffer
    points: 7
    summary: It holds the latest transitions, keeps each one's parts together, and samples at random.
    textbook: [ReplayBuffer]
  - id: targets
    points: 9
    summary: One target and one error for each transition, by the rule. Double DQN and errors clipped to ±1 are accepted.
    textbook: [td_targets, td_errors]
  - id: target-network
    points: 6
    summary: It starts as a copy of its own, and each update moves all of it a share τ towards the online one.
    textbook: [new_target, soft_update]
  - id: explore
    points: 4
    summary: Greedy at ε = 0, every action can be tried, and the rate of random picks follows ε.
    textbook: [choose_action]
  - id: schedule
    points: 3
    summary: ε stays from 0 to 1, the settings are in range, ε is not always 1, and training does not stop after a single episode, even a completed one.
    textbook: [exploration_rate, should_stop]
  - id: noise
    points: 2
    summary: The noise is random, at times moves a reading by over 1% of the range, and leaves the line visible. Whether it is enough shows in `real`.
    textbook: [add_noise]
  - id: calibration
    points: 4
    summary: In any light, the floor comes out near 30 (from −400 to 250) and the line near 900 (from 680 to 1,800).
    textbook: [calibrate, rescale]
  - id: clean
    points: 25
    summary: The share of new tracks that your trained car completes on the clean floor.
    needs: &needs [motion, state, reward, buffer, targets, target-network]
    learning:
      measure: completion rate
      unit: per cent
      best: 100
      budget: &budget 40000
      budget_unit: training steps
      thresholds:
        - {value: 10, share: 0}
        - {value: 60, share: 0.5}
        - {value: 90, share: 1}
      runs: &runs {public: 4, pilot: 8, most: 24, settle: 256, standard_error: 0.7}
  - id: real
    points: 20
    summary: The same for the same car on the real floor.
    needs: *needs
    learning:
      measure: completion rate
      unit: per cent
      best: 100
      budget: *budget # the runs are those of `clean`
      budget_unit: training steps
      thresholds:
        - {value: 10, share: 0}
        - {value: 60, share: 0.5}
        - {value: 85, share: 1}
      runs: *runs

questions:
  - id: gaming
    points: 8
    text: Train with a reward that can be gamed. What does the car do, why does that pay, and how does your own reward prevent it?
    rubric:
      - {id: behaviour, points: 2, text: Describes how the car games the reward}
      - {id: totals, points: 3, text: "Compares the total rewards, to show why that pays"}
      - {id: replay, points: 1, text: Shows a GIF or a replay}
      - {id: own-reward, points: 2, text: Explains how their own reward prevents it}
    comments:
      - Add up what an episode pays with the trick, and without it.
  - id: history
    points: 5
    text: Train with HISTORY = 0. Where does the car fail, and why can no amount of training help?
    rubric:
      - {id: where, points: 1, text: Finds that the car fails at the slippery spots}
      - {id: same-state, points: 2, text: Sees that the sensors read the same on both sides of the line}
      - {id: function, points: 2, text: "Explains that one state gets one action, however long the training"}
    comments:
      - More training cannot help here. Ask what the car can know after a skid.
  - id: gap
    points: 7
    text: Measure the real floor with and without calibration, and with and without noise. Which of the floor's effects does each deal with?
    rubric:
      - {id: measured, points: 2, text: "Measures with and without calibration, and with and without noise"}
      - {id: calibration, points: 2, text: Shows over several runs that calibration undoes what is constant during a drive}
      - {id: noise, points: 2, text: Shows over several runs that noise covers what changes along the way}
      - {id: slip, points: 1, text: Notes that neither deals with wheel slip}
    comments:
      - Runs differ a lot, so compare designs over several runs each.
