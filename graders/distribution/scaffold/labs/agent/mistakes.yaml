# Those of linear_rule.py. The other checks bring their own.

linear.step-not-shared:
  name: The step is not divided among the tiles
  why: The value is the sum of n weights. If each moves by the whole step, the value moves n times too far, and can diverge.
linear.step-shared-wrongly:
  name: The step is divided by the wrong number
  why: It is shared among the active tiles, of which there is one for each tiling.
linear.error-changes-on-the-way:
  name: The error is worked out again for each weight
  why: Each write changes the value, so later weights see another error. Work it out once, before any weight moves.
linear.wrong-weights:
  name: The wrong weights move
  why: A step tells you about the state just left. All of its active tiles learn, and no others.
linear.weights-replaced:
  name: The weights are replaced by the step
  why: The step has to be added, or each visit forgets all the earlier ones.
linear.wrong-gradient:
  name: The step is multiplied by the weight
  why: The gradient of the value is the feature, which is 1 for an active tile. A weight that starts at 0 would never move.
linear.mean-for-sum:
  name: The weights are averaged
  why: A state's value is the sum of its active weights. It is the step that is divided by their number.
linear.weight-for-value:
  name: One weight stands in for the state's value
  why: The error compares the target with the sum of the active weights, and is the same for all of them.
linear.future-from-old-state:
  name: The future is read from the old state
  why: What a step leads to is the value of the next state's tiles.
