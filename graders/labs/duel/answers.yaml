# Model answers, for staff only.
tactics: >-
  Within reach, parry a wind-up, and attack a lunge or an empty parry, since the opponent is then helpless for just the
  two ticks that an attack takes. Do not attack a fencer on guard, who can parry and riposte. Out of reach, close in.
  Entries at the largest distances, and choices between waiting and a blocked step, differ by little and vary between runs.
partner: >-
  Two greedy fencers settle on one pattern: either long bouts in which nobody attacks, or both attacking at once. They
  stop meeting the other's wind-ups and openings, so those entries stay unlearnt and the panel exploits them. Results
  vary widely between runs. In self-play, one fencer's exploration is also the other's experience.
shaping: >-
  A small cost for each step or for distance speeds up closing in and changes little else. A large cost makes a quick
  loss better than a patient win, and a payment for each step makes the fencer avoid ending the bout. Full marks need
  curves over several runs, and the insight that the fencer optimises the reward and not the grade.
