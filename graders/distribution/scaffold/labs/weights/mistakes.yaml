network.not-scaled:
  name: The torque is not scaled
  why: tanh lies between −1 and 1, so the motor works at half its strength.
network.not-squashed:
  name: The output does not go through tanh
  why: tanh keeps the torque in range smoothly. Without it, or with a clip, the same weights are another policy.
network.scaled-inside:
  name: The torque is scaled before tanh
  why: tanh then brings it back to between −1 and 1. Scale its result.
network.hidden-activation:
  name: The hidden layer does not use tanh
  why: Weights mean something only with their activation. With none, two layers can do no more than one.
network.bias-left-out:
  name: A bias is left out
  why: Each layer adds its bias before its tanh.
layout.by-columns:
  name: w1 is filled column by column
  why: The vector has it row by row, which is how reshape fills it.
layout.other-order:
  name: The parts are cut in another order
  why: The vector has w1, then b1, then w2, then b2.
layout.numbers-reused:
  name: Some numbers are used twice
  why: Each part begins where the one before it ended. Otherwise some weights are tied together, and others never used.
layout.fixed-size:
  name: The size is fixed
  why: Cut the vector by the argument hidden, and not by HIDDEN or by a number that you worked out from it.
rollout.last-reward-only:
  name: Only the last reward counts
  why: Each step's reward must be added to the total, not put in its place.
rollout.mean-of-steps:
  name: The rewards are averaged over the steps
  why: A return is the sum over the steps. The mean is over the episodes only.
rollout.sum-of-episodes:
  name: The episodes are added up
  why: The result then grows with the number of starts. Take their mean.
rollout.one-episode:
  name: Only one episode counts
  why: The result must be the mean over all the starts.
rollout.sign:
  name: The sign is flipped
  why: The rewards are negative already, and the search looks for the highest return.
rollout.discounted:
  name: The rewards are discounted
  why: The return is the plain sum here. A discount would favour a quick start over staying up.
rollout.state-kept:
  name: The pendulums never move
  why: step returns the next states and leaves its argument alone. Carry them into the next step.
rollout.observation-kept:
  name: The policy sees only the first observation
  why: Observe the new states, and act on them, at every step.
rollout.other-length:
  name: The episodes have another length
  why: Play exactly as many steps as the argument says.
sampling.one-candidate:
  name: All candidates are the same
  why: The search can only choose among candidates that differ. Draw new numbers for each.
sampling.mean-left-out:
  name: The mean is left out
  why: The candidates stay around 0, so nothing carries over from one generation to the next.
sampling.mean-scaled:
  name: The mean is scaled too
  why: Only the noise is multiplied by the standard deviation. The mean is added afterwards.
sampling.not-normal:
  name: The noise is not normal
  why: The mean and the standard deviation that refit finds describe a normal distribution.
sampling.variance:
  name: Variance and standard deviation are mixed up
  why: Standard normal noise is multiplied by the standard deviation itself, not by its square or its root.
sampling.one-std:
  name: All numbers share one standard deviation
  why: Each has its own, so that the search can settle some weights while it still explores others.
sampling.shared-noise:
  name: A candidate's numbers share their noise
  why: The candidates then lie on one line. Draw a number for each weight of each candidate.
elite.worst:
  name: The worst candidates are kept
  why: argsort puts the lowest return first, so the elite is at its end.
elite.everyone:
  name: The fit uses all the candidates
  why: Both the mean and the standard deviation come from the elite alone, or the search does not narrow down.
elite.other-count:
  name: The elite has another size
  why: It has exactly elite_count candidates.
elite.not-ranked:
  name: The elite is chosen by position
  why: The candidates come in no order. Rank them by their returns first.
elite.no-axis:
  name: The axis is missing
  why: Without one, mean and std take in the whole array. Each column is one weight, so work down the rows.
elite.variance:
  name: The variance is returned
  why: sample needs the standard deviation, which is its square root.
