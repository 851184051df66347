title: Two fencers learn by fighting
credit: After a Q-learning demonstration by Alexandre Lhuillier and Pascal Nunes.
files: [duel_learner.py]

checks:
  - id: state
    points: 10
    summary: States are hashable and repeatable, and show a wind-up and a lunge within reach for what they are.
  - id: rewards
    points: 10
    summary: Always a finite number. Winning is better than losing, than a double hit and than never ending the bout, and nothing pays more.
  - id: select
    points: 6
    summary: A best action, also with negative values, ties and new states. No value changes.
    textbook: [select]
  - id: explore
    points: 9
    summary: Greedy at ε = 0, every action can be tried, and the rate of random picks follows ε.
    needs: [select]
    textbook: [choose_action]
  - id: update
    points: 20
    summary: The rule, on steps that do not end the bout, s′ = s included. No other entry changes.
    textbook: [update]
  - id: terminal
    points: 5
    summary: A hit is learnt from, with no future term.
    needs: [update]
    textbook: [update]
  - id: learning
    points: 40
    summary: The score against five scripted opponents, after self-play.
    needs: [state, rewards, update]
    learning:
      measure: score against the panel
      unit: per cent
      best: 100
      budget: 3000
      budget_unit: bouts of self-play
      thresholds:
        - {value: 50, share: 0}
        - {value: 75, share: 0.5}
        - {value: 92, share: 1}
      runs: {public: 4, pilot: 8, most: 96, settle: 384, standard_error: 0.9}

questions:
  - id: tactics
    points: 8
    text: Describe your fencer's tactics from its table. Which entries matter, and which are arbitrary?
    rubric:
      - {id: parry, points: 2, text: Parries a wind-up within reach}
      - {id: attack, points: 2, text: "Attacks a lunge or an empty parry, and says why that works"}
      - {id: guard, points: 1, text: Does not attack a fencer on guard}
      - {id: close-in, points: 1, text: Closes in when out of reach}
      - {id: arbitrary, points: 2, text: "Names the entries that are arbitrary, and why they are"}
    comments:
      - Point to the entries of your table that show this.
  - id: partner
    points: 6
    text: What happens to the bouts, and to the result against the panel, when ε falls to 0 early? Why?
    rubric:
      - {id: pattern, points: 2, text: Sees that two greedy fencers settle on one pattern}
      - {id: panel, points: 2, text: "Explains that entries stay unlearnt, and the panel exploits them"}
      - {id: spread, points: 1, text: Notes that results vary widely between runs}
      - {id: experience, points: 1, text: Sees that one fencer's exploration is the other's experience}
    comments:
      - Say what each fencer no longer gets to see once ε is 0.
  - id: shaping
    points: 6
    text: Try one other reward, such as one for closing in or a cost for each step. What changed? Show the curves.
    rubric:
      - {id: change, points: 2, text: "Tries another reward, and says what changed"}
      - {id: curves, points: 2, text: Shows curves over several runs}
      - {id: optimises, points: 2, text: "Explains that the fencer optimises the reward, and not the grade"}
    comments:
      - Runs differ a lot, so compare rewards over several runs each.
