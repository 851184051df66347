# Model answers, for staff only.
design: >-
  Edges lie close together near upright, where the best push changes, and far apart where the pole is as good as lost.
  The angular velocity is needed to tell a pole that is falling from one that is coming back. The position only matters
  once games last long enough to reach a wall, and it multiplies the states. The only reward comes at the end, dozens of
  steps after the push that caused it, so gamma has to be near 1. p starts low so that every push is tried, and rises so
  that the states of long games are visited at all.
graphs: >-
  At least three representations, each averaged over several runs, on one pair of axes. Expect to read that small
  tables rise first but vary widely between runs, that larger ones need more games, and that curves can fall again:
  with alpha = 1/(1 + visits), old experience weighs as much as new, and a bin mixes situations whose share changes
  with p. Conclusions drawn from one run of each design earn at most half.
