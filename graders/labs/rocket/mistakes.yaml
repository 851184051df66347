tutorial.readings-not-printed:
  name: A reading is not printed
  why: Print the values that get_value() returns. Seeing their sizes is how you choose bins later.
tutorial.sensor-for-value:
  name: A sensor is used in place of its reading
  why: self.vy is the sensor. self.vy.get_value(), with the brackets, is the number.
tutorial.read-once:
  name: The sensors are read only once
  why: A number does not follow the sensor that it came from. Call get_value() in every tick.
tutorial.never-stops:
  name: The engines are never stopped
  why: An engine stays as it was last set. Turn it off again on the other side of the threshold.
tutorial.engines-ignore-sensors:
  name: The engines do not respond to the sensors
  why: Compare a reading with a threshold that the rocket can cross, and set an engine on either side of it.

actions.no-handler:
  name: An action does nothing
  why: The engines stay as the previous action left them, so its effect keeps changing, and its Q-value means nothing.
actions.engines-left-as-they-were:
  name: An action does not set all three engines
  why: An engine stays as it was last set, and the state does not show it. The same action then has different effects.
actions.missing-pattern:
  name: An action has no pattern
  why: The controller tries every action from 0 to NUM_ACTIONS − 1. Lower the count, or add the pattern.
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
update.alpha-rises:
  name: The step size rises with the visits
  why: An entry settles on an average only if later visits count for less, or no more.
update.entry-missing:
  name: It reads an entry that is not there yet
  why: Both tables start empty, and the next state may never have been met. Read with get and a default.
update.zero-visits:
  name: It divides by a count of 0
  why: Count this visit before you work out its step size.
update.visits-of-another-state:
  name: Visits are not counted under the entry's own state
  why: The count belongs to the state in which the action was taken, and that action.
update.visits-skipped:
  name: Some visits are not learnt from
  why: Every call of update applies the rule.
update.gamma-out-of-range:
  name: The discount is not between 0 and 1
  why: A flight has no end, so values grow for ever unless the future counts for less.

tick.other-task:
  name: tick calls the other task's function
  why: Each task has its own state and reward. Look at the branches on self.task.
tick.readings-out-of-order:
  name: tick passes the readings in another order
  why: The function then takes one reading for another.
tick.wrong-step:
  name: tick does not pass the step to update
  why: update needs the previous decision's state and action, and the state that followed. Call it before you overwrite them.

state.range-swapped:
  name: Low and high are swapped
  why: The binning helpers take (value, nr_values, low, high). With low above high, only two bins are left, split off-centre.
state.variable-twice:
  name: One reading is used twice
  why: The second copy adds nothing, and stands where another reading was probably meant.
state.helper-without-class:
  name: A helper is not called through the class
  why: A static method has no self, and does not see its neighbours by name. Write StateAndReward.discretize(…).
reward.readings-cancel:
  name: Two readings cancel in the reward
  why: A positive one makes up for a negative one. Take the size of each before you add them.
reward.ignores-speed:
  name: The reward does not care about falling or climbing
  why: The agent has no reason to hover. Make the reward highest at vy = 0.
reward.not-repeatable:
  name: The same readings give different rewards
  why: The agent can only learn to seek what the reward depends on.
