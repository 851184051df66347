calls.depend-on-earlier:
  name: The result depends on earlier calls
  why: The same arguments must give the same result. Look for a global, a default argument or a total that is never reset.

motion.swapped:
  name: The slope and the intercept are swapped
  why: Return the slope first. Otherwise the twin moves nothing like the car.
motion.no-intercept:
  name: The line is forced through zero
  why: Motors take time to start, so a short pulse moves the car less than its share. The intercept holds that.
motion.two-points:
  name: Only the first and the last measurement count
  why: Every measurement has an error. Least squares uses them all, so that the errors cancel.
motion.axes-swapped:
  name: The axes are swapped
  why: This line gives the duration from the distance. The twin needs the distance from the duration.
motion.mixed-divisors:
  name: The covariance and the variance have different divisors
  why: np.cov divides by n − 1, and np.var by n. The slope is their ratio only if both do the same.
motion.not-centred:
  name: The slope is that of a line through zero
  why: Take the mean off the durations and off the measurements before you multiply them.
motion.scaled-durations:
  name: The line is for rescaled durations
  why: Polynomial.fit maps the durations onto −1 to 1. Convert the result back to milliseconds.
motion.intercept-wrong:
  name: The slope is right, but the intercept is not
  why: The line passes through the point of the two means. Check the signs when you solve that for the intercept.
motion.rounded:
  name: The slope is rounded
  why: It is multiplied by hundreds of milliseconds, so small digits count. Watch for // where / was meant.
motion.slope-wrong:
  name: The slope is not that of least squares
  why: Your line passes through the two means, as it should. Its slope has to be the covariance over the variance of the durations.
motion.constant:
  name: The measurements are not used
  why: The same function fits both distances and angles, and has to fit the next car's too.

state.no-history:
  name: The state has no history
  why: Off the line, all three sensors read the floor. Only earlier readings say which side the line went, and one state can have only one best action.
state.sides-alike:
  name: Left and right look the same
  why: A sum, a maximum or an absolute difference of the sensors loses which side the line is on.
state.oldest-readings:
  name: The state holds the oldest readings
  why: The newest readings are at the end of the history. Its start never changes.
state.newest-missing:
  name: The current readings are left out
  why: The car then always acts one step late. Check where your slice of the history ends.
state.length-changes:
  name: The state changes its length
  why: A network has a fixed number of inputs. Early in an episode there are too few readings, so fill up, for example with the first.
state.needs-a-long-history:
  name: It fails at the start of an episode
  why: The history then has only one entry. Fill it up, for example with the first.
state.skips-readings:
  name: The latest earlier readings are left out
  why: The side shows only in the step before the line is lost. Check which entries of the history you take.
state.sensor-missing:
  name: One outer sensor is left out
  why: The car then sees the line slip away on one side only. Check the ends of your slice or range.
state.carried-over:
  name: The state keeps readings of the episode before
  why: That was another track. Build the state from history, or clear what you keep when history has one entry.
state.not-finite:
  name: The state breaks down at some readings
  why: One infinite or undefined input spoils every weight. Off the line, the differences from the floor are all 0, so do not divide by their sum.

reward.constant:
  name: The reward is always the same
  why: No drive is then better than another. Look for a condition that is always or never true; readings run from 30 to 900.
reward.carried-over:
  name: The reward remembers earlier episodes
  why: Ground that one episode covered then pays nothing in the next. Keep such things in memory, which is emptied for you.
reward.endings-swapped:
  name: Driving off pays more than finishing
  why: completed is True at the finish, and left_canvas when the episode ends anywhere else.
reward.pays-for-wiggling:
  name: The reward pays for wiggling on the spot
  why: Turning left and right keeps a sensor on the line at no risk, and the payments never end. Pay for progress, not for being on the line.
reward.pays-for-turning-back:
  name: The reward pays for turning back
  why: Finishing ends the payments, while the way back is all new poses on the line. Use the memory to pay only for ground that was never covered.
reward.pays-for-balking:
  name: The reward pays for not finishing
  why: Finishing ends the payments, while every turn on the finish mark earns another. Pay for progress, not for turning on the line.
reward.pays-for-leaving:
  name: The reward pays for leaving the line
  why: The car has no reason to stay on the line if driving off earns as much, or ends a run of fines sooner.

buffer.misaligned:
  name: The parts of a transition come apart
  why: The network then learns that one step's action earned another's reward. Store and pick all five parts with the same index.
buffer.aliased:
  name: Entries share their storage
  why: Two names for one list or array are one thing, as after a = b = np.zeros(…) or [[…]] * n, so each write overwrites the others.
buffer.unshuffled:
  name: Batches are not random
  why: Neighbouring steps are nearly alike, so a batch of them pulls the network towards one moment. Breaking that up is what the buffer is for.
buffer.empty-slots:
  name: It samples slots that are not filled yet
  why: Pick among the transitions that it holds, not among all that it has room for.
buffer.never-forgets:
  name: It grows beyond its capacity
  why: Steps from when the car drove at random then never leave, and crowd out the recent ones.
buffer.wrong-one-dropped:
  name: A full buffer does not drop its oldest transition
  why: The network has to learn from how the car drives now.
buffer.never-sampled:
  name: Some transitions are never sampled
  why: Check the ends of your range, also after the buffer has wrapped round. NumPy's randint and range leave out their upper end.
buffer.rewards-rounded:
  name: Rewards are stored as whole numbers
  why: An array of integers drops the fractions. Give it a float type.
buffer.batch-size:
  name: The batch has another size than was asked for
  why: sample(count) gives count transitions.
buffer.newest-only:
  name: Every batch is the newest transition
  why: The buffer holds the others too. Pick each row of a batch at random among them all.
buffer.one-repeated:
  name: A batch is one transition, repeated
  why: Draw an index for each row of the batch, not one for all.
buffer.stored-twice:
  name: A transition is stored twice
  why: Each call of add keeps one transition, as it was given. A penalty belongs in the reward.
buffer.endings-dropped:
  name: Steps that terminated are not stored
  why: They are the only ones that show what finishing or driving off is worth.
buffer.drops-early:
  name: It drops transitions while it has room
  why: Only a full buffer drops one, and only its oldest. Check the comparison with the capacity.
buffer.no-wrap:
  name: A full buffer cannot take another transition
  why: After the last slot, go back to the first, which holds the oldest.
buffer.flag-inverted:
  name: The buffer inverts terminated
  why: sample gives True for a step that ended the episode, as add got it. td_targets is told so too.
buffer.parts-swapped:
  name: The parts of a transition are in another order
  why: sample gives states, actions, rewards, next_states and terminated, in the order of add's arguments.
buffer.part-changed:
  name: A part of the transition is not kept as it was given
  why: See that add stores each of its five arguments, in an array of a type that can hold it, and that sample gives each back.
buffer.states-rounded:
  name: States are stored as whole numbers
  why: An array of integers drops the fractions. Give it a float type.
buffer.sampling-changes:
  name: Sampling changes the buffer
  why: A transition is learnt from many times, and the oldest has to stay first in line. Do not remove or reorder the stored ones.
buffer.shared:
  name: All buffers share their transitions
  why: A list in the class body, a global or a default argument is made only once. Create it in __init__.
buffer.stores-nothing:
  name: add keeps nothing
  why: See that the transition goes into something that belongs to the buffer. np.append gives a new array, and leaves the old one as it was.
buffer.length:
  name: The length is not what it holds
  why: Training waits until len(buffer) is enough for a batch.

targets.mask-missing:
  name: It bootstraps through the end
  why: Nothing follows a step that terminated, so its target is the reward alone.
targets.mask-inverted:
  name: The terminal mask is inverted
  why: The future then counts only where there is none. terminated is True at the end.
targets.last-reward-masked:
  name: The mask also removes the reward
  why: The last step's reward is what tells finishing from driving off. Mask only the future.
targets.broadcast:
  name: A row and a column make a B × B array
  why: NumPy pairs every entry of a (B,) array with every entry of a (B, 1) array, and values[:, actions] picks every action for every row. Print the shapes.
targets.batch-axis:
  name: The maximum runs over the batch
  why: Each transition needs the best action of its own next state, which is the maximum along axis 1.
targets.index-for-value:
  name: The best action's index is used as its value
  why: argmax says which action is best. The target needs what that action is worth.
targets.not-the-maximum:
  name: The next state is not valued by its best action
  why: Q-learning assumes that the car acts as well as it can from then on.
targets.future-ignored:
  name: The next state's value is left out
  why: A turn pays nothing at once. Only what it leads to can show that it was right.
targets.gamma-misplaced:
  name: Gamma is missing or misplaced
  why: It multiplies the next state's value, and nothing else.
targets.gamma-ignored:
  name: A fixed number stands in for gamma
  why: Use the argument, so that the setting GAMMA has its effect.
targets.mask-on-the-reward:
  name: The mask is on the reward, not on the future
  why: A step that terminated keeps its reward, and has no future.
targets.reward-only-at-the-end:
  name: The reward counts only at the end
  why: Every step's target has its reward in it. Only the future depends on terminated.
targets.mask-of-integers:
  name: The mask is −1 or −2
  why: On integers, ~ flips every bit. Use it on the booleans, or subtract from 1.
targets.mask-of-the-batch:
  name: One mask serves the whole batch
  why: Each transition has its own terminated. any and all make one answer of them.
targets.array-as-condition:
  name: A whole array is used as one value
  why: if, not and Python's max take one value at a time. For a batch, use np.where, ~ and the array's own max along an axis.
targets.wrong-sign:
  name: A sign in the target is wrong
  why: The target adds the reward and the discounted future.
targets.reward-ignored:
  name: The reward is left out
  why: Rewards are the only thing that values are learnt from.
targets.rounded:
  name: The targets are whole numbers
  why: An array of integers drops the fractions. Give it a float type.
targets.clipped:
  name: The targets are clipped
  why: Values add up many rewards, so they go beyond ±1. It is the errors that may be clipped.
targets.all-zero:
  name: The result is always zero
  why: See that what you work out is stored in the array that you return.
targets.one-for-each-action:
  name: There is a number for each action
  why: A transition has one target, from the best next action, and one error, for the action that was taken.
targets.one-for-the-batch:
  name: There is one number for the whole batch
  why: Give one for each transition. The given network takes the mean.
errors.action-ignored:
  name: The action that was taken is not used
  why: A transition says something about that one action. Pick its value from each row.
errors.wrong-index:
  name: The wrong entry of values is picked
  why: Row i of values belongs to transition i, and its column is actions[i].
errors.target-ignored:
  name: The target is not subtracted
  why: The error is how far the value is from its target.
errors.scaled:
  name: The error is scaled
  why: Give the plain difference. The given network works out the mean and the gradient.
errors.wrong-sign:
  name: The error has the wrong sign
  why: Each step then moves the values away from their targets. Subtract the target from the value.
errors.sign-lost:
  name: The error has no sign
  why: The optimiser needs to know whether a value is too high or too low. The given network does the squaring.
errors.best-for-taken:
  name: The error is that of the best action
  why: A transition says something about the action that was taken, whether it was the best or not.

target.is-online:
  name: The target network is the online one
  why: Each learning step then moves its own targets, and values can chase themselves upwards. Targets come from a copy that follows slowly.
target.never-changes:
  name: The target network never changes
  why: Targets then come from random weights for ever. Assigning to a loop variable, or returning a new network, changes nothing; assign to target.parameters.
target.tau-reversed:
  name: Tau weighs the wrong network
  why: With a small tau, the target network then all but copies the online one.
target.old-weights-kept:
  name: The old weights are not scaled down
  why: The two shares have to add up to 1, or the target's weights grow without end.
target.online-changed:
  name: The online network is changed
  why: Only the optimiser may change it. The update goes from online to target.
target.not-a-copy:
  name: The target network does not start as a copy
  why: A new network has random weights of its own, and a small tau takes hundreds of steps to forget them.
target.periodic-copy:
  name: The target network is copied now and then
  why: That is the hard update of the first DQN. This lab asks for the soft one, which moves a share tau at every call.
target.skips-calls:
  name: Only some calls move the target network
  why: The loop decides when to call soft_update. Every call moves it a share tau.
target.tau-ignored:
  name: A fixed number stands in for tau
  why: Use the argument, so that the setting TAU has its effect.
target.wrong-shares:
  name: The two networks are mixed in the wrong shares
  why: The target keeps 1 − tau of its own weights, and adds tau of the online one's. Check the signs and brackets.
target.partly-updated:
  name: Only some weights are updated
  why: Every layer has weights and biases, and all have to follow.

schedule.out-of-range:
  name: A setting is out of range
  why: The handout says what each one means.
schedule.never-falls:
  name: Epsilon never falls below 1
  why: The car then always drives at random. Look for max and min swapped, or for // where / was meant.
schedule.rises:
  name: Epsilon rises
  why: Epsilon is the chance of a random action. It should be high at first, and fall as the network learns.
schedule.episode-zero:
  name: The schedule fails in episode 0
  why: Episodes count from 0, so do not divide by the episode or take its logarithm.
schedule.needs-many-episodes:
  name: should_stop fails on short lists
  why: At first they have only one entry. Wait until there are as many as your rule looks at.
schedule.stop-inverted:
  name: Training stops when the car fails
  why: True ends training, and False goes on.
schedule.stops-at-first-success:
  name: Training stops at the first success
  why: One completed track may be luck. Wait until the car has been good for a while.
schedule.stops-at-once:
  name: Training stops at once
  why: A rule about the latest episodes must wait until there are that many. A short list is easily all alike.

noise.not-random:
  name: The noise is the same every time
  why: The network then just learns other constants. Draw afresh in each call, and do not seed inside it.
noise.not-applied:
  name: The noise never reaches the readings
  why: Assigning to a loop variable changes nothing. Return the new readings.
noise.wrong-range:
  name: The readings come back in another range
  why: add_noise gets readings from 30 to 900, and gives the same kind. Scaling is for make_state.
noise.sides-mixed:
  name: The noise mixes up the sensors
  why: The readings stay in the order left, middle, right.
noise.too-small:
  name: The noise hardly moves the readings
  why: add_noise gets readings from 30 to 900, before any scaling of yours.
noise.drowns-the-line:
  name: The noise drowns the line
  why: The network cannot learn from readings that no longer say where the line is.

calibration.wrong-range:
  name: Readings are rescaled to 0–1
  why: make_state gets what rescale gives, and in training it got 30 to 900.
calibration.not-applied:
  name: The readings are not rescaled
  why: See that rescale returns the new readings, and that calibrate gives what it needs.
calibration.sweep-ignored:
  name: The sweep makes no difference
  why: The light is different for each drive, and only that drive's sweep can tell you how.
calibration.backwards:
  name: The rescaling runs the wrong way
  why: It has to take today's floor and line to 30 and 900, not 30 and 900 to today's.
calibration.floor-wrong:
  name: The line comes out right, but the floor does not
  why: A sweep has readings of both. Take the floor's level from the low ones alone, and map it to 30.
calibration.line-wrong:
  name: The floor comes out right, but the line does not
  why: Few of a sweep's readings are fully on the line. Take its level from the highest ones, and map it to 900.
calibration.by-the-readings:
  name: It is right only with the line under the middle sensor
  why: The line may be under any sensor, all or none. Treat each reading by the sweep alone.
calibration.sides-swapped:
  name: Left and right are swapped
  why: The readings stay in the order left, middle, right.
calibration.ends-off:
  name: The range is not quite 30 to 900
  why: Stretch by the difference of the two, and then add the floor's 30.
calibration.inverted:
  name: The floor and the line are swapped
  why: The line gives the high reading.
calibration.level-only:
  name: The contrast is not corrected
  why: Light scales the readings as well as shifting them. Use both ends of the sweep.
calibration.contrast-only:
  name: The level is not corrected
  why: Light shifts the readings as well as scaling them. Use both ends of the sweep.

driving.wiggles:
  name: The car gets stuck turning left and right
  why: Somewhere each turn looks better than going forward, and nothing breaks the loop. Make turns cost a little, or train for longer.
driving.turns-back:
  name: The car turns round
  why: A car that searches on the wrong side finds the line behind it. See in the replay (on the page of `check --page`, or clean-floor.gif from `train`) whether its state could tell the side.
driving.balks:
  name: The car does not cross the finish mark
  why: All three sensors read high there. See that driving on is what pays best in that state; a prize for completing helps.
driving.dawdles:
  name: The car is too slow
  why: It spends its steps on turns that it does not need. Make turns cost a little.
driving.loses-line:
  name: The car does not find the line again
  why: See in the replay (on the page of `check --page`, or clean-floor.gif from `train`) where it goes wrong, and whether its state and your reward could have taught it better.
gap.not-calibrated:
  name: The readings are not calibrated
  why: In another light the bare floor can read as high as the line's edge did in training. The network has never met such numbers.
gap.trained-without-noise:
  name: It was trained on perfect readings
  why: Calibration undoes the room's light, but not the shadows, glare and noise along the way. The network has to meet those in training.
gap.noise-too-weak:
  name: Your noise is much weaker than the real floor's
  why: Even after calibration, a shadow raises the floor's reading and glare lowers the line's, by up to nearly half the gap between them. The network has to meet that in training.
gap.remains:
  name: The real floor is harder than your training
  why: Shadows and glare move a reading by up to nearly half the range, for several steps. Drive on the real floor in the window, watch the state where your car fails, and make your noise look like that. If the state is off in plain light too, look at the calibration.
learning.stopped-too-soon:
  name: Training stopped too soon
  why: The network is graded as it is when should_stop gives True.
learning.values-diverge:
  name: The network diverges
  why: Lower the learning rate, keep gamma below 1, and keep states and rewards near 1 in size.
