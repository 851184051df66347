state.pose-unseen:
  name: The state leaves out the opponent's pose
  why: The pose is the only warning of an attack, and the only sign of an opening. Without it, a fencer can only guess.
state.shared-key:
  name: Situations that need different actions share a state
  why: A wind-up within reach calls for a parry, and a lunge for an attack. Use a tuple, or multiply the distance by the number of poses, which is 5.

reward.inverted:
  name: Losing pays more than winning
  why: The outcome is the learner's own. With this reward, it learns to get hit.
reward.win-like-loss:
  name: Winning and losing pay the same
  why: Nothing then tells the fencer which of the two you want.
reward.peak-elsewhere:
  name: Something pays more than winning
  why: The fencer goes for whatever pays most, not for what you meant.
reward.not-finite:
  name: The reward is not a finite number
  why: One infinite or undefined reward spreads through the whole table.
