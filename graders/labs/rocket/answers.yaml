# Model answers, for staff only.
design: >-
  Bins are finest around angle 0 and vy 0, where the right action changes, and their product is kept small. The reward
  peaks at the goal and slopes towards it. In the update, the reward plus the discounted best next value is a new
  estimate, the difference from the old value is the error, and alpha weighs it, less with each visit. A Q-value is
  the expected discounted sum of rewards after taking that action and then acting greedily; with gamma = 0.95 it is
  about 20 times the mean reward.
exploration: >-
  With positive rewards, the first action tried in a state gets a value above the untried ones' 0, and is then chosen
  for ever. The rocket typically keeps one engine pattern and spins or falls. With negative rewards, untried actions
  look best, so it explores a little by itself and may still learn. Either observation earns full marks if explained.
