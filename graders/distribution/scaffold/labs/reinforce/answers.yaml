# Model answers, for staff only.
variance: >-
  Several runs of each, with curves. Every return here is positive, so without a baseline each action taken is made more
  likely, and only the differences between large numbers carry information. Expect slower and more scattered runs, and
  some that collapse. Conclusions drawn from one run of each earn at most half.
bias: >-
  In a given state, the sum over actions of π(a|s)·∇log π(a|s) is the gradient of the sum of the probabilities, which is
  the gradient of 1, and so 0. A factor b(s) can be taken out of that sum. A factor that depends on the action cannot,
  so it would change the expected gradient.
