tutorial.readings-not-printed:
  name: A reading is not printed
  why: Print the values that get_value() returns. Seeing their sizes is how you choose bins later.
tutorial.engines-ignore-sensors:
  name: The engines do not respond to the sensors
  why: Compare a reading with a threshold that the rocket can cross, and set an engine on either side of it.

actions.no-handler:
  name: An action does nothing
  why: The engines stay as the previous action left them, so its effect keeps changing, and its Q-value means nothing.
actions.engines-left-as-they-were:
  name: An action does not set all three engines
  why: An engine stays as it was last set, and the state does not show it. The same action then has different effects.
actions.beyond-count:
  name: A pattern lies beyond NUM_ACTIONS
  why: The controller only tries the actions from 0 to NUM_ACTIONS − 1. Raise the count, or remove the pattern.
actions.turn-missing:
  name: The rocket cannot turn both ways
  why: A turn needs one side engine without the other. Look for a branch that fires the wrong engine, or that a later one overrides.
actions.no-lift:
  name: No action lifts the rocket
  why: To hold its height without turning, it needs the middle engine, or both side engines.

update.alpha-out-of-range:
  name: The step size is not between 0 and 1
  why: At 0 nothing is learnt, and above 1 every step overshoots. Watch for // where / was meant.
update.gamma-out-of-range:
  name: The discount is not between 0 and 1
  why: A flight has no end, so values grow for ever unless the future counts for less.

state.range-swapped:
  name: Low and high are swapped
  why: The binning helpers take (value, nr_values, low, high). With low above high, only two bins are left, split off-centre.
state.variable-twice:
  name: One reading is used twice
  why: The second copy adds nothing, and stands where another reading was probably meant.
reward.ignores-speed:
  name: The reward does not care about falling or climbing
  why: The agent has no reason to hover. Make the reward highest at vy = 0.
reward.not-repeatable:
  name: The same readings give different rewards
  why: The agent can only learn to seek what the reward depends on.
