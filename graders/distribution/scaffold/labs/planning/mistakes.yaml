lookahead.future-after-end:
  name: A future after the end
  why: When terminated is true, nothing follows. The value of next_state must then be left out, since it need not be 0.
lookahead.end-reversed:
  name: The test for the end is the wrong way round
  why: The future counts when terminated is false, and is left out when it is true.
lookahead.last-reward-lost:
  name: The last reward is lost
  why: An outcome that ends the episode still pays its reward. Only what would follow it is left out.
lookahead.no-future:
  name: Only the next reward counts
  why: An action is also worth the discounted value of where it leads.
lookahead.no-reward:
  name: The reward is left out
  why: An action is worth its own reward as well as the value of where it leads.
lookahead.own-value:
  name: The value of this state, not of the next
  why: The future of an outcome is the value of its next_state.
lookahead.discounted-reward:
  name: The reward is discounted too
  why: The reward comes at once, so gamma applies only to the value of the next state.
lookahead.no-discount:
  name: The future counts as much as the reward
  why: The next state comes one step later, so gamma multiplies its value, and nothing else.
lookahead.unweighted:
  name: The probabilities are not used
  why: A likely outcome has to count for more than an unlikely one.
lookahead.half-weighted:
  name: The probability weighs only one term
  why: It applies to the reward and to the future alike. Look at your brackets.
lookahead.one-outcome:
  name: Only one outcome counts
  why: An action can have several outcomes, which have to be added up. Look for an = that should be +=, or for a [0].
lookahead.repeats-lost:
  name: Outcomes with the same next state replace each other
  why: A next_state can be listed twice, and both entries count.
values.whole-numbers:
  name: Values are cut to whole numbers
  why: An array of integers drops the fraction of whatever is stored in it. np.zeros_like(policy) makes such an array.
best.starts-at-zero:
  name: The search for the best starts at 0
  why: Where every action is worth less than 0, none beats that start. Start from the first action, or from minus infinity.
greedy.value-as-action:
  name: The best value in place of the best action
  why: A policy holds the number of the action, which argmax gives. max gives what that action is worth.
greedy.worst-action:
  name: The worst action
  why: A greedy policy takes the action with the highest value.
greedy.last-action-missed:
  name: The last action is never considered
  why: The actions go from 0 to len(P[state]) − 1, and range already leaves its end out.
sweep.best-action:
  name: The best action in place of the policy's
  why: That gives the optimal values. A policy is worth what its own actions earn, good or bad.
sweep.worst-action:
  name: The worst action
  why: These are the values of an agent that always takes the action with the lowest value.
sweep.all-actions:
  name: All actions are added up or averaged
  why: A state is worth what one action earns. That is the policy's in evaluation, and the best in value iteration.
sweep.same-action:
  name: The same action in every state
  why: Which action counts depends on the state. Look for a fixed index, or a value that each action overwrites.
sweep.action-as-value:
  name: The best action in place of its value
  why: argmax gives the number of an action. The state's value is what that action is worth, which max gives.
stop.at-once:
  name: The sweeps stop at once
  why: >-
    A value travels only a step or so in each sweep, so it takes many. If the old and the new values are one array under
    two names, they never seem to differ. Look also for a return inside the loop, or a test that is the wrong way round.
stop.signed-change:
  name: The change is measured with its sign
  why: Values can fall as well as rise, so take the absolute change. Yours are right only where they all move one way.
stop.one-state:
  name: One settled state ends the sweeps
  why: Go on until the largest change of any state is small. A terminal state, such as the last, never changes at all.
stop.too-soon:
  name: The sweeps stop too soon
  why: With gamma close to 1, it takes hundreds. Stop by the tolerance that you are given, and not by a number of your own.
iteration.policy-not-greedy:
  name: Right values, but the policy does not follow them
  why: Work the policy out from the final values, with the same gamma.
iteration.policies-missing:
  name: The policies on the way are missing
  why: >-
    The list must hold each policy in turn. If you change one array in place and append it each time, every entry is
    that same array: append a copy.
iteration.not-an-improvement:
  name: A policy is not greedy for the one before it
  why: Each round evaluates the latest policy to the end, and then takes a best action in every state by those values.
iteration.one-round:
  name: It stops after one round
  why: >-
    A new policy has new values, which may call for another change. Stop only when every state keeps its action. See
    that you evaluate the new policy, and that the two which you compare are not one array under two names.
iteration.stops-early:
  name: It stops while the policy still changes
  why: Stop only when the action is the same as before in every state.
iteration.other-values:
  name: The values are not those of the last policy
  why: Return what the last evaluation gave, at the tolerance that you were given.
