# Each id is stable: results, class pages and course scripts count by it. A lab can add a mistakes.yaml of its own.

code.stub:
  name: Not started
  why: A function that does not do its job yet earns nothing, and nothing stands in for it.
code.missing:
  name: A name is missing
  why: The grader calls your code by the names in the starter.
code.missing-file:
  name: A file is missing
  why: The grader looks for the starter's file names.
code.syntax:
  name: Syntax error
  why: None of a file, or of a notebook's cell, can run until Python can read all of it. Run it once before you hand it in.
code.merge-markers:
  name: Unfinished merge
  why: Git left both versions in the file, between <<<<<<< and >>>>>>>. Keep one, and delete the markers.
code.import:
  name: An import is not available
  why: Code is graded without other libraries, and with only the files that you hand in.
code.exception:
  name: An exception
  why: The lines below show where it came from.
code.answer:
  name: An unusable return value
  why: The starter's docstring says what the function must return.
code.shape:
  name: The wrong shape
  why: The starter's docstring gives the shape. Print `.shape` at each step to see where yours departs from it.
code.no-return:
  name: Nothing is returned
  why: A function that ends without a return statement gives None. See that every path through it has one.
code.recursion:
  name: Endless recursion
  why: Each call starts another before any can return.
code.exit:
  name: The program exits
  why: A function has to return to its caller.
code.input:
  name: It waits for typing
  why: Remove calls to input() and breakpoint() before you hand in.
code.output:
  name: Too much output
  why: Ordinary prints are fine. This much usually comes from a loop that never ends.
code.memory:
  name: Out of memory
  why: Something grows without limit, or a table has far too many entries.
code.disk:
  name: Too much written to disk
  why: Nothing that is written during grading is kept, so there is no need to write.
code.denied:
  name: Not allowed in the sandbox
  why: Graded code cannot start processes or threads, send signals, use the network, or touch files outside its folder.
code.hang:
  name: Endless loop
  why: Look for a loop whose condition can stay true for ever.
code.slow:
  name: Too slow
  why: These functions are called at every step. Move whatever stays the same out of them.
code.sleep:
  name: It sleeps
  why: Pauses that help you watch a run have to go before you hand in.
code.crash:
  name: Python crashed
  why: This comes from low-level modules such as ctypes, or from a recursion limit that was raised too far.
code.channel:
  name: Interference with the grader
  why: Your code runs beside a part of the grader, and must leave its files and modules alone.
code.world-changed:
  name: The world was changed
  why: Points come from the grader's own simulation, which replays your actions. Changing the copy beside your code gains nothing.
code.env-unused:
  name: The env was not used
  why: Only steps in the env that your function is handed count as training. Do not make one of your own.
code.over-budget:
  name: The loop does not keep to its budget
  why: Count what you spend, and return your agent when the budget is gone.
code.weights:
  name: The weights cannot be used
  why: The handout says what the file must hold. Save it again, and try it with `bellmark check` before you hand it in.

table.integers:
  name: The table holds whole numbers
  why: Most updates move a value by less than 1, and are rounded away. Create the table with floats.
table.action-first:
  name: The table's axes are in the other order
  why: The handout has q[state][action], with the action last. Keep to that order, so that others can read your table.
table.shared-rows:
  name: The table holds the same row many times
  why: Entries that should differ are then one and the same. Multiplying a list, or reusing a default row, repeats it without copying it.

update.not-stored:
  name: The new value is never stored
  why: The update has to write into the table. Returning the value, or changing a variable or a copy of the row, has no effect, and nor has a step size of 0.
update.only-at-the-end:
  name: Only the last step is learnt from
  why: Every step has to be learnt from. Look at the test of terminated, and at how the lines after it are indented.
update.flag-inverted:
  name: The test for the end is the wrong way round
  why: The next state's value belongs to the steps that go on. It is left out only on the step that ends the episode.
update.depends-on-earlier-calls:
  name: The result depends on earlier calls
  why: The new value must follow from the arguments and the table alone. Look for a total, a counter or a rate that is kept from one call to the next.
update.unseen-state:
  name: The update fails on a new state
  why: Every state is new once, and is first met as a next state. Create its row, or take its values to be the starting ones.
update.some-steps-skipped:
  name: Some steps are not learnt from
  why: The rule has no exceptions. A step with no reward, or a small error, still passes on what the next state is worth.
update.reward-taken-for-end:
  name: The reward decides whether the future counts
  why: A step can pay nothing, or cost something, and still go on. Only the end of the episode takes the next value away.
update.zero-taken-for-unseen:
  name: A value of 0 is treated as no value
  why: 0 is a value like any other, and it is the best one when the others are negative.
update.divided-by-rate:
  name: It divides by alpha or gamma
  why: Both are below 1 and multiply, to make a term smaller. Dividing makes values grow without limit.
update.power-for-product:
  name: Gamma is raised to the next value
  why: The next value is multiplied by gamma. In Python, * multiplies and ** raises to a power.
update.error-squared:
  name: The error is squared
  why: Its sign says whether the value should rise or fall, and squaring loses that.
update.step-multiplied:
  name: The old value is multiplied by the step
  why: The step has to be added. An entry that starts at 0 can otherwise never change.
update.max-over-all-states:
  name: The maximum is taken over the whole table
  why: Every step then seems to lead to the best state there is. Only the next state's row counts.
update.self-loop-as-end:
  name: Staying in a state is treated as the end
  why: The episode goes on from there, so the state's own best value is the future.
update.not-finite:
  name: The result is not a finite number
  why: One NaN or infinity spreads to every state that leads to it. Look for a maximum that starts at infinity and stays there.
update.wrong-entry:
  name: The wrong entry is written
  why: A step tells you about one thing, the action just taken in the state just left. Other entries learn from rewards that they did not cause.
update.unlisted-formula:
  name: A different formula
  why: Only the rule's own terms, with its own weights, make values settle at the expected return. Compare the marked parts.
update.old-value-not-subtracted:
  name: The old value is never subtracted
  why: The step should be the error, the target minus the old value. Without that, values only pile up, and measure how often an action was tried.
update.gamma-on-old-value:
  name: Gamma also multiplies the old value
  why: Only the next state's value is discounted. This way, values settle at an undiscounted sum, which need not be finite.
update.old-value-dropped:
  name: The old value is thrown away
  why: The step replaces the entry instead of being added to it, so each visit forgets all earlier ones.
update.old-value-twice:
  name: The old value is counted twice
  why: The rule has two forms, Q + alpha·(target − Q) and (1 − alpha)·Q + alpha·target. A mix of both shrinks or inflates every value.
update.alpha-ignored:
  name: Alpha is not used
  why: Alpha sets how far one step moves a value. Without it, the learning-rate schedule has no effect, and values never settle.
update.gamma-ignored:
  name: Gamma is not used
  why: Gamma sets how much the future counts. Without it, values can grow for ever, and your setting has no effect.
update.reward-ignored:
  name: The reward is not used
  why: Rewards are the only information that enters the table. Without them, it only shuffles its starting values.
update.reward-discounted:
  name: The reward is discounted
  why: The reward has just been received, so it counts in full. Gamma belongs on the next state's value alone.
update.alpha-gamma-swapped:
  name: Alpha and gamma are swapped
  why: A small alpha then makes the agent short-sighted, and a gamma near 1 makes every step overwrite the entry.
update.weights-swapped:
  name: The weights alpha and 1 − alpha are swapped
  why: A small alpha should mean small steps. This way, values jump about more as the learning rate falls.
update.wrong-sign:
  name: A sign is wrong
  why: The entry has to move towards the reward plus the discounted next value. This moves it somewhere else.
update.outside-alpha:
  name: A term is outside alpha's bracket
  why: Alpha has to scale the whole error. A term outside it is applied in full at every visit.
update.never-decreases:
  name: Values can only rise
  why: An action that was lucky once keeps its value, however often it fails afterwards.
update.rounded:
  name: The result is rounded
  why: Late in training the steps are small, and rounding throws them away.
update.clipped:
  name: A value is clipped
  why: Outcomes beyond the limit all look alike, so the agent cannot prefer the better one.
update.future-ignored:
  name: The next state's value is missing
  why: The agent then learns only the immediate reward. If you do look it up, the key may be one that is never written, so you always get 0.
update.max-at-old-state:
  name: The future is read from the old state
  why: What an action leads to is in the next state's row. Reading the old row, the agent never learns where its actions take it.
update.one-next-action:
  name: One next action stands in for the best
  why: Q-learning assumes the best action is taken next. With any other, it learns the value of some other behaviour.
update.max-in-sarsa:
  name: This is Q-learning, not SARSA
  why: The maximum assumes that the best action comes next. SARSA learns the value of what the agent really does, exploration included, so it takes the value of the action chosen next.
update.next-action-ignored:
  name: The next action is not the one that was chosen
  why: The update is handed the action that the agent takes next. With any other, or one drawn afresh, the target no longer follows what the agent does.
update.next-action-for-value:
  name: The next action's number is used as its value
  why: The target needs that action's entry in the next state's row.
update.max-seeded-with-zero:
  name: The maximum starts from a fixed number
  why: When all the next values are below that number, it wins, and a bad state looks harmless. Start from the first value, or use max().
update.min-for-max:
  name: The worst next value is used
  why: The agent then plans as if it would always choose badly afterwards.
update.mean-for-max:
  name: The next values are added or averaged
  why: The agent will take the best next action, not all of them, so only the best one's value counts.
update.index-for-value:
  name: An action's number is used as its value
  why: The target needs the largest value in the next row, not where it is.
update.max-misses-an-action:
  name: The maximum misses an action
  why: States in which that action is the best one look worse than they are.
update.max-of-magnitudes:
  name: The next values are compared by size
  why: A large negative value is the worst, and must not win the maximum.
update.self-loop-skipped:
  name: Steps that stay in the same state are not learnt
  why: With bins, most steps stay in their state, and their rewards count like any other.
update.reads-after-writing:
  name: The next value is read after the entry has changed
  why: When s′ = s they are in the same row. Work out the target first, and write once.
update.alpha-from-clock:
  name: Alpha falls with time, not with visits
  why: A state that is first met late then hardly learns. Each state and action needs its own count.
update.visits-per-state:
  name: Visits are not counted for each action
  why: An action that is seldom tried then learns slowly, because the others have used up its large steps.
update.visits-not-counted:
  name: Visits are not counted
  why: Alpha never falls, so each value keeps jumping to its latest target.

terminal.bootstraps:
  name: It bootstraps through the end
  why: Nothing follows the last step. Wherever the state after it has a value, that value is counted although it is never earned.
terminal.reward-dropped:
  name: The last step's reward is dropped
  why: Only the term with gamma is left out at the end. The reward stays, and it is often the one that matters most.
terminal.alpha-skipped:
  name: The last step is learnt without alpha
  why: The same action in the same state need not always end the episode, so the entry moves only part of the way, as on any other step.
terminal.old-value-not-subtracted:
  name: The old value is not subtracted on the last step
  why: The step is still alpha times the error, which is now the reward minus the old value. Otherwise last rewards pile up.
terminal.wrong-target:
  name: The last step has another target than its reward
  why: At the end, the entry moves by alpha·(reward − Q). Yours does something there that this lab does not accept.
terminal.other-entries:
  name: The last step changes other entries
  why: The states and actions around an ending also occur in the middle of episodes, and what was learnt about them is lost.
terminal.not-learnt:
  name: The last step is not learnt
  why: That is the one step which shows that something went wrong. Update it too, with the reward alone as the target.

select.value-for-action:
  name: It returns the best value, not its action
  why: The caller needs to know where the maximum is, not how large it is.
select.worst-action:
  name: It picks the worst action
  why: The better the table gets, the worse the agent plays.
select.none-on-tie:
  name: A tie gives no action
  why: Every new state starts as a tie. Either action will do, but one must be returned.
select.max-seeded-with-zero:
  name: The search for the best starts from a fixed number
  why: When all the values are below that number, none beats it, and the answer is whatever the search began with.
select.tie-picks-any:
  name: A tie can give an action that is not among the best
  why: Break a tie among the actions that share the highest value, and no others.
select.place-among-ties:
  name: It returns a place in the list of best actions
  why: The list's first place is 0, whichever action stands there. Return the action that stands there.
select.second-best:
  name: It picks the second-best action
  why: After sorting, the largest value is at one end. Indices count from 0, and the last is −1.
select.best-value-not-kept:
  name: Every value is compared with the first
  why: When a better action turns up, its value has to become the one to beat.
select.neighbours-compared:
  name: Each value is compared with its neighbour
  why: An action can beat the one before it and still not be the best. Compare with the best so far.
select.compared-with-action:
  name: Values are compared with an action's number
  why: A search has to remember both the best action and its value, and compare with the value.
select.place-after-sorting:
  name: It returns a place in the sorted row
  why: Sorting moves the values away from their actions. Look the best value up in the row as it was.
select.best-so-far:
  name: An action that was only the best so far can win
  why: A later action may be better still. Finish the search, and forget the earlier candidates when one is.
select.compared-as-text:
  name: Values are compared as text
  why: As text, "9" comes after "10", and a minus sign is just another character.
select.magnitudes:
  name: Values are compared by size
  why: A large negative value is the worst, and must not win.
select.rounded-values:
  name: Values are rounded before they are compared
  why: Two actions often differ by far less than 1, and that difference is what the agent has learnt.
select.actions-miscounted:
  name: The actions are miscounted
  why: Actions count from 0, and each must be able to win.
select.random:
  name: The best action is not always picked
  why: Exploration belongs in the ε-greedy choice. This function shows what was learnt, so it may be random only on ties.
select.constant:
  name: The same action always wins
  why: The table then has no say. If you search with a running best value, see that you update it.
select.unseen-state:
  name: No action for a new state
  why: Every state is new once, and the agent still has to act.
choice.zero-taken-for-unseen:
  name: A row with zeros is taken for a new state
  why: A row that holds a 0, or adds up to 0, can still have one best action. Only a tie leaves the choice open.
choice.changes-table:
  name: Choosing changes the table
  why: Only the update may change values. Otherwise they stop being estimates of the return.

explore.inverted:
  name: Epsilon is used as the chance of being greedy
  why: As epsilon falls, the agent then acts more and more at random, just when it should use what it knows.
explore.epsilon-ignored:
  name: Epsilon is not used
  why: The schedule has no effect, so the agent cannot explore early and exploit late.
explore.not-greedy-at-zero:
  name: It still explores at epsilon 0
  why: The comparison needs a number that is uniform between 0 and 1, and any floor belongs in the schedule.
explore.greedy-pick-wrong:
  name: The greedy pick is not the best action
  why: When it does not explore, the agent has to use what it has learnt.
explore.action-out-of-range:
  name: It can return a number that is no action
  why: Actions count from 0. Note that random.randint includes its upper end, unlike randrange.
explore.not-random:
  name: The random draw is always the same
  why: Draw a new number in every call, and do not seed the generator there.
explore.depends-on-values:
  name: Whether it explores depends on the values
  why: The values may be wrong, and exploring is how the agent finds that out. The chance must be the same for every row.
explore.lopsided:
  name: Exploring favours one action
  why: The random pick has to be a fresh draw, with the same chance for each action.
explore.wrong-rate:
  name: It explores at a different rate than epsilon
  why: Draw one number, uniform between 0 and 1, and explore if it is below epsilon.
explore.action-unreachable:
  name: Exploring never tries one of the actions
  why: An action that is never tried keeps its starting value. Note that NumPy's randint and range leave out their upper end.

state.not-repeatable:
  name: The same reading gives different states
  why: What was learnt about a situation is then stored where it will not be looked up again.
state.never-recurs:
  name: States never recur
  why: A table learns only from coming back to a state. Use a few bins for each variable.
state.one-bin:
  name: Everything falls into one bin
  why: The agent sees nothing, so it has to act the same everywhere. Check the order and the unit of the binning helper's arguments.
state.constant:
  name: Every situation is the same state
  why: The agent sees nothing, so it has to act the same everywhere.
state.sign-lost:
  name: Left and right look the same
  why: They need opposite actions, and one state can have only one best action.
state.range-ends:
  name: The ends of the range are mishandled
  why: Readings at or beyond your range need a bin of their own, or the nearest one. Index −1 wraps to the far end, and index n is outside.
state.shared-key:
  name: Two different situations share a key
  why: Their values get mixed. Use a tuple, put separators between the numbers, or multiply by the full count of bins.
state.degrees:
  name: Degrees and radians are mixed up
  why: Angles are in radians, where 12° is 0.21. With edges in the other unit, nearly all readings fall into one or two bins.
state.variable-unseen:
  name: The state cannot see a variable that the task needs
  why: Look for another variable used in its place, or a range that is reversed or far too wide.

reward.peak-elsewhere:
  name: The best reward is not at the goal
  why: The agent goes wherever the reward is highest, not where you meant it to go.
reward.flat:
  name: The reward is flat around the goal
  why: Nothing then draws the agent closer. In a chain of ifs, test the narrowest range first, or a wide one hides it.
reward.not-finite:
  name: The reward breaks down at some readings
  why: One infinite or undefined reward spreads through the whole table. If you divide by a distance, add a constant to it.

learning.not-learnt:
  name: The policy is built in, not learnt
  why: Learning points are for what the agent finds out from rewards. Apart from what it has learnt, it must know nothing of the task.
learning.states-rarely-recur:
  name: Too many states for the budget
  why: A value needs many visits to mean anything. Use fewer bins, or leave out a variable.
learning.too-slow:
  name: It was still improving when the budget ended
  why: The design works, but needs more steps than it gets. Fewer states, or larger steps early on, learn sooner.
learning.state-too-coarse:
  name: The state is too coarse
  why: Situations that call for different actions look the same, so no table can be right for both.
learning.exploration-dies:
  name: Exploration ends almost at once
  why: The first action that earns anything in a state is then repeated for ever, and the others are never tried.
learning.exploration-stays-high:
  name: Exploration stays high
  why: A mostly random agent seldom reaches the states that good play visits, so it learns little about them.
learning.steps-too-small:
  name: The learning rate is too small
  why: Values hardly move within the budget.
learning.steps-too-large:
  name: The learning rate stays high
  why: Each visit all but overwrites the entry, so the policy follows the latest luck.
learning.values-diverge:
  name: The values diverge
  why: Once values are huge or undefined, comparing them means nothing. Keep alpha between 0 and 1, gamma below 1 and rewards finite.
learning.short-sighted:
  name: Gamma is too small
  why: The consequences of an action come several steps later, and are discounted to almost nothing.
learning.reward-peak-elsewhere:
  name: The reward pays for something else
  why: The agent learns what you reward, not what is graded.

# Deep labs: see graders.author.deep.
network.no-gradient:
  name: The network's outputs have no gradient
  why: Something in forward leaves PyTorch's record of the computation, such as detach, no_grad, item, numpy or a new torch.tensor.
network.not-repeatable:
  name: The network's outputs change by themselves
  why: Make the layers once, in __init__. Layers made in forward get new random weights at each call. Dropout has this effect too.
network.layers-unlisted:
  name: Some layers are hidden from the optimizer
  why: Layers in a plain list or dict are not among the parameters, so they are never trained. Use nn.Sequential or nn.ModuleList.
network.rows-mixed:
  name: One observation affects another's outputs
  why: Something works across the batch, such as a mean or softmax over dimension 0, or batch normalisation.
network.input-ignored:
  name: The network ignores its input
  why: Its outputs must depend on the observation.
network.probabilities:
  name: The network ends in a softmax
  why: It should return the last layer's outputs as they are. Where probabilities are needed, the code that calls it makes them.
network.output-squashed:
  name: The last layer has an activation
  why: After a ReLU, tanh or sigmoid, the outputs cannot take every size and sign. Leave the last layer linear.
network.linear:
  name: The network has no activation
  why: Linear layers in a row are just one linear layer. Put an activation such as ReLU between them.

sample.always-best:
  name: The most likely action is always taken
  why: A policy gradient learns by comparing the actions that it tries, so draw one at random with the policy's probabilities.
sample.softmax-twice:
  name: Softmax is applied twice
  why: Probabilities were passed where logits are expected, which flattens them. Categorical takes either probs= or logits=.
sample.logits-for-probabilities:
  name: Logits are taken for probabilities
  why: The network gives logits, and their softmax is the probabilities. Categorical takes its first argument as probabilities.
sample.policy-ignored:
  name: Every action is equally likely
  why: The draw does not follow the logits. A softmax over dimension 0 of a batch of one does this, since it makes every entry 1.

replay.unbounded:
  name: The buffer grows past its capacity
  why: Once it is full, each new transition should replace the oldest.
replay.length:
  name: The buffer's length is wrong
  why: It should be the number of transitions that it holds, which rises to the capacity and stays there.
replay.sample-removes:
  name: Sampling removes transitions
  why: Each transition should stay until a newer one replaces it, so that it is learnt from many times.
replay.not-random:
  name: Batches are not drawn at random
  why: Steps that follow each other are alike. Replay helps only if a batch mixes steps from all over the buffer.
replay.wrong-ones-dropped:
  name: The buffer does not keep the latest transitions
  why: Once it is full, each new transition should replace the oldest.
replay.some-never-drawn:
  name: Some transitions are never drawn
  why: Draw from all that the buffer holds. In a ring, that is its length, and not the place where the next one is written.
replay.empty-slots:
  name: Empty places are drawn
  why: Until the buffer is full, draw only from the places that have been written.
replay.misaligned:
  name: The parts of a transition are mixed up
  why: Draw the places once, and use the same ones for all five parts.
replay.values-changed:
  name: What comes out is not what went in
  why: "Look at the order of the five parts, and at the type of each store: an integer array cuts off fractions."
replay.dtype:
  name: A batch has the wrong number type
  why: A network takes float32, and gather takes int64.

returns.reversed:
  name: The returns are in reverse order
  why: "They are worked out from the last step back, so turn the list round: the first entry belongs to the first step."
returns.summed-forwards:
  name: The returns are summed the wrong way
  why: A step's return is made of the rewards that follow it. Work from the last step back to the first.
returns.whole-episode:
  name: Every step gets the whole episode's return
  why: An action cannot affect the rewards before it, so each step's return starts at that step.
returns.discounted-from-start:
  name: Discounting counts from the episode's start
  why: Each step's own reward counts in full, so the powers of gamma start again at 0 for each step.
returns.own-reward-discounted:
  name: A step's own reward is discounted
  why: Only what follows the reward is multiplied by gamma.
returns.gamma-ignored:
  name: Gamma is ignored
  why: Use the gamma that is passed in, once for each step into the future.
returns.last-value-ignored:
  name: The last state's value is left out
  why: After a truncated episode there is still reward to come. The sum starts from last_value, not from 0.
returns.last-value-misplaced:
  name: The last state's value is discounted wrongly
  why: It comes one step after the last reward, and is discounted once more for each earlier step.
returns.one-step:
  name: Only the next reward is added
  why: "A return has all later rewards in it: add the next step's return, not its reward."
returns.normalised:
  name: The returns are normalised
  why: The baseline learns to predict the returns, so they must keep their scale from one episode to the next.

loss.sign:
  name: The loss has the wrong sign
  why: An optimizer makes the loss smaller, so the loss must fall when things get better.
loss.not-detached:
  name: A constant is not detached
  why: The gradient also flows into what should count as a fixed number. Use detach, or work it out under torch.no_grad.
loss.wrong-side-detached:
  name: The wrong part is detached
  why: The gradient must flow into the network that this loss trains, and into nothing else.
loss.no-gradient:
  name: The loss has no gradient
  why: Something leaves PyTorch's record of the computation, such as detach, no_grad, item, numpy or a new torch.tensor.
loss.gradient-differs:
  name: The value is right, but the gradient is not
  why: Look at which parts are detached, and at any tensor that is made anew from another's numbers.
loss.broadcast:
  name: Shapes (n,) and (n, 1) are broadcast
  why: Together they give shape (n, n), so every row meets every other. Squeeze or unsqueeze one, so that the shapes are the same.
loss.rows-mixed:
  name: The rows of the batch are mixed
  why: The loss is right only when all rows are alike. Look for a broadcast to (n, n), or a max, mean or softmax over the batch.
loss.wrong-action:
  name: The loss is not about the action taken
  why: From each row, pick the entry of that row's own action, as gather along dimension 1 does.
loss.not-squared:
  name: Each error is not squared
  why: Square each row's error first, and then take the mean.
td.terminal-ignored:
  name: Termination is ignored
  why: Nothing follows a terminal step, so its target is the reward alone.
td.mask-inverted:
  name: The terminal mask is inverted
  why: The flag is 1 where nothing follows, so multiply the future by 1 − terminated.
td.reward-masked:
  name: The mask removes the reward too
  why: A terminal step still pays its reward. Only the future is left out.
td.target-unused:
  name: The target network is not used
  why: The next state's value should come from the target network, which holds still while the network learns.
td.networks-swapped:
  name: The two networks are swapped
  why: The network gives the value that is trained, and the target network the next state's.
td.max-over-batch:
  name: One maximum is taken over the whole batch
  why: "Each row needs the maximum of its own next state: give max the dimension of the actions."
policy.no-log:
  name: Probabilities are used without the logarithm
  why: The policy gradient is that of the log-probability of the action taken.
policy.baseline-ignored:
  name: The baseline is not subtracted
  why: Each log-probability is weighted by the return minus the baseline's value.
policy.baseline-added:
  name: The baseline is added
  why: The advantage is the return minus the baseline's value.
policy.returns-ignored:
  name: The returns do not weight the loss
  why: Each log-probability is weighted by the return minus the baseline's value. Otherwise good and bad actions are encouraged alike.
policy.softmax-over-batch:
  name: Softmax is taken over the batch
  why: The probabilities of one row's actions should add up to 1, so take it over the last dimension.
policy.logits-for-log-probabilities:
  name: Logits are taken for log-probabilities
  why: They differ by the logarithm of the sum of the exponentials, which has a gradient too. Use log_softmax.

step.no-zero-grad:
  name: The gradients are never cleared
  why: backward adds to the gradients that are there, so each step repeats all earlier ones. Call optimizer.zero_grad once for each step.
step.not-taken:
  name: The optimizer never steps
  why: backward only works the gradients out. optimizer.step() changes the weights.
step.without-gradient:
  name: The optimizer steps without this batch's gradient
  why: The order is zero_grad, backward, step.
step.own-optimizer:
  name: The given optimizer is not used
  why: An optimizer such as Adam remembers earlier gradients, so the same one must take every step.
step.loss-left-out:
  name: One network is not trained
  why: Each network's loss must be part of what backward is called on.
step.uphill:
  name: The step goes up the gradient
  why: The loss should fall. The optimizer already subtracts the gradient, so the loss needs no minus sign here.

loop.no-reset:
  name: The env is not reset
  why: Call env.reset before the first step, and whenever an episode has ended.
loop.truncation-ignored:
  name: Truncation does not end the episode
  why: An episode is over when it is terminated or truncated.
loop.never-updates:
  name: The loop never calls update
  why: All learning should go through update. Look at the condition under which it is called.
loop.other-network:
  name: Another network is trained
  why: The grader tests the network that it hands to your loop, so train that one, and pass it first.
loop.optimizer-parameters:
  name: The optimizer lacks a network's parameters
  why: It changes only the parameters that it was made with.
loop.optimizer-made-anew:
  name: The optimizer is made anew for each update
  why: It then forgets its running averages. Make it once, before the loop.
loop.baseline-made-anew:
  name: The baseline is made anew for each update
  why: It then forgets all that it has learnt. Make it once, before the loop.
loop.resets-early:
  name: Episodes are never played to their end
  why: Reset the env only when an episode is over.
loop.truncation-as-termination:
  name: Truncation is taken for termination
  why: Both end the episode, but after the time limit the next state still has a value. Only `terminated` removes it.
loop.flags-swapped:
  name: Terminated and truncated are swapped
  why: env.step returns the observation, the reward, terminated, truncated and info, in that order.
loop.termination-ignored:
  name: Termination is not passed on
  why: Nothing follows a terminal step, so the state after it is worth 0.
loop.flag-inverted:
  name: The terminated flag is inverted
  why: It should be true only for a step that terminated.
loop.last-step-dropped:
  name: An episode's last step is never learnt from
  why: It is the step that tells how the episode ended. Store it before you leave the loop or reset.
loop.observation-shifted:
  name: The observation is from the wrong moment
  why: A step pairs its action with the observation before it. Store the step before you replace that with the next one.
loop.observation-stale:
  name: The observation is never moved on
  why: After each step, the next observation becomes the current one.
loop.reset-result-unused:
  name: The observation from reset is thrown away
  why: A new episode then starts from the last observation of the old one.
loop.next-observation-from-reset:
  name: The next observation is from the next episode
  why: Store the step before you reset.
loop.observation-changed:
  name: The observations are not the env's
  why: "Hand them on as they are: the grader tests your network on unchanged observations."
loop.wrong-action:
  name: The stored action is not the one taken
  why: Choose once, and use that action both for env.step and for learning.
loop.reward-changed:
  name: The stored reward is not the env's
  why: Store each step's own reward, unchanged, and not a running total.
loop.buffer-not-filled:
  name: New steps do not reach the batches
  why: Add every step to the one buffer that you sample from.
loop.episodes-reused:
  name: Old episodes are learnt from again
  why: A policy gradient holds only for steps of the current policy. Start with empty lists after each update.
loop.rewards-for-returns:
  name: Rewards are passed in place of returns
  why: An action is judged by all that follows it, not by its own reward alone.
loop.value-of-wrong-state:
  name: The wrong state's value ends the episode
  why: What is still to come is the value of the observation after the last step.
target.is-the-network:
  name: The target network is the network itself
  why: Assigning makes no copy, and copy.copy shares the weights. Use copy.deepcopy, or load_state_dict on a second network.
target.no-lag:
  name: The target network does not lag behind
  why: It steadies learning only if it holds still for many updates. Look at the condition for copying, or the weights of a soft update.
target.never-refreshed:
  name: The target network is never refreshed
  why: The targets then keep using random first weights, and value cannot spread back from the goal.
target.copied-backwards:
  name: The weights are copied the wrong way
  why: load_state_dict changes the network that it is called on, which should be the target network.
