# Model answers, for staff only.
position: >-
  Any maze with a heart at the end of a side corridor, worth more than the detour costs. The robot stands on the
  corridor's cells twice, and must go in the first time and out the second. A table over positions has one best action
  for each cell, so it skips the heart, or gets stuck in the corridor. Position alone is not a Markov state, since the
  reward on the heart's cell depends on the past.
growth: >-
  Each heart doubles the states, cells times 2 to the number of hearts, although only a few of the combinations lie on
  the best route. The episodes until the route is optimal roughly double too, with a wide spread between runs. Full
  marks need at least three numbers of hearts, and more than one run of each.
rewards: >-
  With all rewards negated, a bump pays 5 at every step, which is worth 100 at a discount of 0.95, so the robot walks
  into a wall for ever. It shuns hearts and the exit, and prefers the wall to a hazard's single 30. A cheap heart is not
  fetched, a positive floor reward keeps the robot from leaving, and a very costly floor makes a near hazard attractive.
  The code is the same throughout: behaviour comes from the rewards alone.
