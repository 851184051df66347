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
state.not-finite:
  name: The state breaks down at some readings
  why: One infinite or undefined input spoils every weight. Off the line, the differences from the floor are all 0, so do not divide by their sum.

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
target.partly-updated:
  name: Only some weights are updated
  why: Every layer has weights and biases, and all have to follow.

schedule.out-of-range:
  name: A setting is out of range
  why: The handout says what each one means.
schedule.stops-at-once:
  name: Training stops at once
  why: A rule about the latest episodes must wait until there are that many. A short list is easily all alike.

noise.not-random:
  name: The noise is the same every time
  why: The network then just learns other constants. Draw afresh in each call, and do not seed inside it.
noise.too-small:
  name: The noise hardly moves the readings
  why: add_noise gets readings from 30 to 900, before any scaling of yours.
noise.drowns-the-line:
  name: The noise drowns the line
  why: The network cannot learn from readings that no longer say where the line is.

calibration.wrong-range:
  name: Readings are rescaled to 0–1
  why: make_state gets what rescale gives, and in training it got 30 to 900.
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
