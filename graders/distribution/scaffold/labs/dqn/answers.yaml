# Model answers, for staff only.
ablation: >-
  Several runs of each setting, beside the usual ones. With a copy every 2,000 steps, value spreads back only one step
  for each copy, so learning is slow. With a copy at every step the targets move with the network, which in so small a
  world may do little harm: an honest report of that earns full marks. With 64 transitions, each batch is the last
  episode or two, so the network forgets the rest of the rink. One run of each earns at most half.
truncation: >-
  The observation does not show the time, so some ordinary states would now and then get a target without a future.
  Their values would be pulled towards the one step's reward, and be noisier. It matters most where good play reaches
  the time limit, as in balancing a pole: there the best states would look like failures.
