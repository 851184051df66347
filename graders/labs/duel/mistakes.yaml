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
reward.win-like-waiting:
  name: Winning pays no more than waiting
  why: The fencer then has no reason to risk an attack. The outcomes are spelt "won", "lost", "draw" and "ongoing".
reward.win-like-draw:
  name: A draw pays as much as a win
  why: Getting hit while hitting scores only a half, but the fencer has no reason to avoid it.
reward.waiting-pays-more:
  name: Never ending the bout pays more than winning it
  why: A win ends the payments for each step. Pay nothing for a step that ends nothing, or let it cost a little.
reward.peak-elsewhere:
  name: Something pays more than winning
  why: The fencer goes for whatever pays most, not for what you meant.
reward.not-finite:
  name: The reward is not a finite number
  why: One infinite or undefined reward spreads through the whole table.

learning.draws:
  name: The fencer settles for draws
  why: A draw scores only a half. See that a win pays clearly more than a draw or a long bout, and that it explores enough to find one.
learning.paid-to-wait:
  name: Dragging a bout out pays about as well as winning, or better
  why: A win ends the payments for each step, and an attack is a risk. Pay nothing for a step that ends nothing, or let it cost a little.
