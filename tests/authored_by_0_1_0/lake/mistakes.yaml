return.first-reward-discounted:
  name: The first reward is discounted
  why: The first step's reward counts in full, so the powers of gamma start at 0.
