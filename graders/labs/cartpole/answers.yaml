# Model answers, for staff only.
experiments: >-
  At least three designs compared over several runs each, with curves. Expect to read that the angle and the angular
  velocity matter most, that the cart's variables multiply the states for little gain within this budget, that too
  many bins show up as known states that keep rising, and that a high constant epsilon caps the training curve even
  when the table is good. Conclusions drawn from one run of each design earn at most half.
behaviour: >-
  It pushes towards the side to which the pole is falling, with the angular velocity outweighing the angle near
  upright. Without the cart's position it drifts, and long episodes end at the edge of the track. A full answer ties
  this to the picture of the policy, and notes that seldom-visited states hold arbitrary actions.
