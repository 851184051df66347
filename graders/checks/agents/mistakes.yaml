# The mistakes that the checks in this folder name, beside those of tabular updates and choices.

average.count-off-by-one:
  name: The count is off by one
  why: Count the new sample first, and then divide. The first sample then gets a step of 1, and replaces the starting value.
average.wrong-count:
  name: It divides by the wrong count
  why: Each estimate is the average of its own samples, so it needs its own count, which goes up once for each of them.
average.pulls-not-counted:
  name: The pulls are not counted
  why: The choice of an arm may go by the counts, so every pull has to add 1, whatever the step size.
average.latest-only:
  name: Only the latest sample counts
  why: The estimate is then as noisy as one sample. See that the count goes up, and that it is kept from one call to the next.
average.whole-division:
  name: The division rounds down
  why: In Python, // throws the fraction away, and / keeps it.
average.constant-step:
  name: The step is constant
  why: That weighs recent samples most, and never settles. For a plain average, the step is 1 divided by the count.
average.step-size-ignored:
  name: The step size is not used
  why: With a step size, every sample moves the estimate that share of the way, however many came before.
average.step-size-mixed-with-count:
  name: The constant step depends on the count
  why: The step is either 1 divided by the count, or the step size. With a step size, the count has no say.
average.step-inverted:
  name: The step is upside down
  why: The error is multiplied by a step of at most 1. Dividing by it, or multiplying by the count, overshoots more each time.
average.weights-swapped:
  name: The weights of old and new are swapped
  why: A small step should keep most of the old estimate. This way, the more samples there are, the more the latest one counts.
average.old-value-not-subtracted:
  name: The old estimate is never subtracted
  why: The step scales the error, the sample minus the estimate. Without that, samples only pile up.
average.old-value-underweighted:
  name: The old estimate has the wrong weight
  why: It stands for all the earlier samples. It has to be kept, and moved only part of the way towards the new one.
average.sum:
  name: The samples are added, not averaged
  why: A sum grows with the number of visits, so it measures how often an action was tried.
average.wrong-sign:
  name: A sign is wrong
  why: The estimate has to move towards the sample, by a share of the sample minus the estimate.
average.across-episodes:
  name: It goes wrong from the second episode on
  why: The first episode's returns are right. Look at what is kept between episodes, and at how a new return joins the average.

ucb.no-bonus:
  name: There is no bonus
  why: The agent is then greedy, and one unlucky pull can rule an arm out. If you do add one, see that t grows, since ln 1 is 0.
ucb.bonus-only:
  name: The estimates are left out
  why: The bonus alone takes the arms in turn, and never uses what they paid.
ucb.bonus-subtracted:
  name: The bonus is subtracted
  why: That shuns the arms about which least is known. The bound has to be an upper one.
ucb.bonus-multiplied:
  name: The estimate is multiplied by the bonus
  why: The bonus is how much better an arm might be than it looks, so it is added.
ucb.c-ignored:
  name: c is not used
  why: It sets the size of the bonus, and so how much the agent explores.
ucb.c-misplaced:
  name: c is in the wrong place
  why: It multiplies the whole bonus, outside the square root.
ucb.other-constant:
  name: The bonus has another constant
  why: Books differ on a 2 under the root. Keep to the handout's formula, where c sets the size.
ucb.log-base:
  name: The logarithm has another base
  why: ln is the natural logarithm, which Python and NumPy call log.
ucb.no-log:
  name: The logarithm is missing
  why: With t itself, the bonus grows so fast that exploring never dies down. With nothing there, a neglected arm is never tried again.
ucb.no-root:
  name: The square root is missing
  why: The error of an average shrinks with the square root of its count, and so must the bonus. Note that x ** 1 / 2 is half of x.
ucb.brackets:
  name: A bracket in the bonus is misplaced
  why: The logarithm is of t alone. That is divided by the count, and the root is of the result.
ucb.count-off-by-one:
  name: 1 is added to the count
  why: That avoids dividing by 0, but shrinks the bonus of the very arms that need it. Deal with untried arms first.
ucb.upside-down:
  name: The fraction is upside down
  why: The bonus has to shrink as an arm is pulled, so its count belongs below the line.
ucb.wrong-t:
  name: t is not the number of pulls
  why: It counts the pulls of all the arms so far, so that a neglected arm's bonus keeps growing.
ucb.untried-not-first:
  name: Untried arms are not dealt with first
  why: The formula has no value for a count of 0. Such an arm could be the best, so pull it before working out any bonus.
ucb.zero-taken-for-untried:
  name: An estimate of 0 is taken for an untried arm
  why: An arm that was pulled can have any estimate. Only its count tells whether it has been tried.

visits.every:
  name: Every visit counts, not only the first
  why: First-visit Monte Carlo takes one return from each episode for a pair. Later visits in the same episode are passed over.
visits.first-only:
  name: Only the first visit counts
  why: Every-visit Monte Carlo averages the returns from all of a pair's visits.
visits.last:
  name: The last visit counts, not the first
  why: Going backwards, the visit that you meet first is the episode's last. Look at the steps before this one.
visits.by-state:
  name: First visits are told by the state alone
  why: Each pair of a state and an action has its own first visit. A second action in the same state is otherwise never learnt.
visits.repeats:
  name: It goes wrong where a pair is visited twice
  why: Other episodes come out right. Look at which visit's return is used, and at how often it is counted.
visits.step-skipped:
  name: A step at one end of the episode is skipped
  why: Every step has a return. Note that range leaves out its end, also when it counts down.
return.undiscounted:
  name: The return is not discounted
  why: Each later reward is worth gamma times less than the one before it.
return.wrong-way:
  name: The return is summed the wrong way
  why: A step's return is made of the rewards that follow it. A running total has to start at the end of the episode.
return.wrong-powers:
  name: The powers of gamma are wrong
  why: They count the steps from the visit to the reward. So they start at 0 for each visit, and go up by 1.
return.own-reward-discounted:
  name: The step's own reward is discounted
  why: It counts in full. Gamma multiplies only the return from the next step.
return.own-reward-missing:
  name: The step's own reward is left out
  why: It is what that action paid. Add it to the return before the return is used.
return.reward-only:
  name: The reward is used in place of the return
  why: The agent then never finds out what an action leads to. See that the running total is kept from step to step.
return.same-for-all:
  name: Every step gets the whole episode's return
  why: An action cannot have earned the rewards that came before it.
return.skips-repeats:
  name: Repeated visits are left out of the return
  why: They get no update of their own, but their rewards and their discount still count for the steps before them.
return.carried-over:
  name: The return carries over from the last episode
  why: Nothing follows an episode's last step, so the running total starts from 0 each time.

update.other-entries:
  name: It changes entries that the rule leaves alone
  why: Look for a wrong index, and for steps, traces or totals that are still there from an earlier episode.
update.wrong-when-staying:
  name: It goes wrong when a step stays in its state
  why: Such a step follows the rule like any other. Its next values are in the row that is written, so work out the target first.
terminal.time-limit:
  name: Running out of time is taken for the end
  why: The world would have gone on, so the next state's value still counts. Only termination takes it away.

expected.maximum:
  name: This is Q-learning, not expected SARSA
  why: The maximum assumes that the agent never explores. The expectation weighs each next value by its chance under the policy.
expected.sampled:
  name: One next action is drawn
  why: That is SARSA. Expected SARSA weighs all the next actions by their chances, so its target has no luck in it.
expected.ties:
  name: The chances are wrong on a tie
  why: Actions that tie for the best share 1 − epsilon between them, and each also gets its part of epsilon. The chances must add up to 1.
expected.best-not-explored:
  name: The best action gets no part of epsilon
  why: A random pick can land on the best action too, so its chance is more than 1 − epsilon.
expected.epsilon-not-shared:
  name: Epsilon is not divided among the actions
  why: It is the chance of any random pick, so each action gets an equal part of it.
expected.chances-do-not-add-up:
  name: The chances do not add up to 1
  why: Every action gets an equal part of epsilon, and the best gets the other 1 − epsilon on top.
expected.inverted:
  name: Epsilon and 1 − epsilon are swapped
  why: Epsilon is the chance of a random pick. The rest goes to the best action.
expected.uniform:
  name: All next actions count alike
  why: That values a policy which acts at random. Weigh each by the chance that the agent takes it.
expected.policy-at-old-state:
  name: The chances are those of the old state
  why: The next action is chosen in the next state, so it is the best action there that gets the extra chance.

planning.none:
  name: Planning changes nothing
  why: Without it, this is plain Q-learning. See that the loop runs, and that it writes into the table.
planning.count:
  name: The number of planning steps is wrong
  why: There are just as many as the setting says, however few pairs are remembered. The same pair may be drawn again.
planning.not-after-every-step:
  name: Some steps are not followed by planning
  why: Planning follows every real step, whether or not it ends the episode.
planning.real-step-skipped:
  name: The real step is not learnt from
  why: It is learnt from at once. Planning comes on top, and may not draw it for a long time.
planning.order:
  name: Planning comes too early
  why: Learn from the real step and remember it first, so that planning can pass on what it has shown.
planning.end-forgotten:
  name: Planning bootstraps through the end
  why: A remembered step that ended its episode has no future either. The model has to keep that, and planning has to use it.
planning.last-steps-forgotten:
  name: Last steps are not remembered
  why: They often carry the only reward, and planning cannot spread what is not in the model.
planning.real-step-mixed-in:
  name: Planning uses a part of the real step
  why: The state, action, reward, next state and ending must all be those of the remembered step. Look for a variable left over from the real one.
planning.old-outcome:
  name: The model keeps an old outcome
  why: A pair's latest outcome replaces the earlier one. Otherwise the agent plans for a world that has changed.
planning.untried-pairs:
  name: Planning draws actions that were never tried
  why: The model knows nothing about them. Draw only among the actions that were taken in that state.
planning.wrong-update:
  name: Planning does not follow the rule
  why: With no planning steps, the table is right. Each planning step applies the same rule to one remembered step, with the table's present values.
planning.only-recent:
  name: Planning uses only the latest steps
  why: Its point is to carry news back to older steps. Draw from the whole model, and keep that between episodes.
planning.one-action-for-each-state:
  name: Only one action is remembered for each state
  why: The model needs an entry for each pair. Look for a state's entry that is replaced where it should be added to.
planning.some-never-drawn:
  name: Some remembered pairs are never drawn
  why: Each needs a chance in every draw. Look at the ends of the random range, and for a seed that is set in each call.
planning.drawn-once:
  name: One draw serves for all the planning steps
  why: Each planning step draws a pair of its own, so the draw belongs inside the loop.

tiles.count:
  name: It does not give one tile for each tiling
  why: A point lies in exactly one tile of every tiling. Look at where the loop over the tilings ends.
tiles.vector:
  name: It gives a vector of zeros and ones
  why: Only the numbers of the active tiles are wanted, which are the places of the ones.
tiles.not-repeatable:
  name: The same point gets different tiles
  why: What was learnt is then looked up in the wrong place. Choose the shifts once, in the constructor.
tiles.dimension-ignored:
  name: A dimension is ignored
  why: A tile's number has to depend on the point's place in every dimension.
tiles.two-dimensions-only:
  name: It works only in two dimensions
  why: The box may have any number. Loop over them, and combine the coordinates like the digits of a number.
tiles.width:
  name: The tiles have the wrong width
  why: The width is the range divided by the number of tiles. It sets how far one step generalises.
tiles.range-ignored:
  name: The point is not scaled by its range
  why: Each dimension has a range of its own, and so its own width of tile.
tiles.low-ignored:
  name: It works only where the box starts at 0
  why: Measure both the point and the range from the low corner.
tiles.not-shifted:
  name: The tilings are not shifted
  why: Copies of one grid tell no more apart than one does. Shift each by a fraction of a tile, before rounding down.
tiles.one-dimension-shifted:
  name: Some dimensions are not shifted
  why: Along those, the tilings tell no more apart than one does.
tiles.shifts-bunched:
  name: The shifts are too small
  why: Spread them over a tile's whole width, or most of each tile stays undivided.
tiles.shift-not-scaled:
  name: The shifts do not follow the width of a tile
  why: A shift is a fraction of a tile. In the box's own units, it is too large for some boxes and too small for others.
tiles.tilings-share-numbers:
  name: Two tilings use the same numbers
  why: Each tiling needs a block of numbers of its own, large enough for all of its tiles, or they share weights.
tiles.shared-number:
  name: Two tiles of a tiling have the same number
  why: Distant places then share a weight. Combine the coordinates like digits, and note that a shifted grid has one more tile each way.
tiles.edge:
  name: It goes wrong on the edge of the box
  why: Inside the box, the tiles are right. A point on the far edge already lies in the next tile, so look at the largest shift.
tiles.out-of-range:
  name: A tile's number is out of range
  why: It has no weight, or, if negative, another tile's. Keep each shift within one tile, and count from 0.

select.ties-not-random:
  name: Ties are not broken at random
  why: All values start equal, so a fixed rule sends the agent the same way every time. Note that argmax takes the first.
