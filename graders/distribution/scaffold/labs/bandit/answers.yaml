# Model answers, for staff only.
epsilon: >-
  With ε = 0 the agent keeps the first arm that looks good. On many bandits that is not the best, and the gap is then
  paid at every pull. With ε above 0 it finds the best arm sooner or later, but still pulls at random ε of the time. That
  costs ε times the mean gap, which is about 1.5 here: a slope of 0.15 for ε = 0.1, and 0.77 for ε = 0.5.
optimism: >-
  Every real reward is below 5, so the arm just pulled looks worse than the others, and a greedy agent tries them all.
  The sample average replaces the 5 with the first reward, so each arm is sure of only one pull, and one unlucky reward
  can rule the best arm out. With a step of 0.1, the 5 keeps a weight of 0.9 to the power of the arm's pulls. Each arm is
  then pulled many times, which costs more at first, and finds the best arm more often.
drift: >-
  A constant step size, since it weighs recent rewards most, while the average ends by hardly moving. UCB's bonus shrinks
  with all of an arm's pulls, however old, and grows only with ln t. So it is slow to notice that a poor arm has become
  the best. Counting only recent pulls would mend that.
