# The explore entries reword the shared ones, since this lab's p is the chance of being greedy.

explore.inverted:
  name: p is used as the chance of a random action
  why: As p rises, the agent then acts more and more at random, just when it should use what it knows.
explore.epsilon-ignored:
  name: p is not used
  why: The schedule has no effect, so the agent cannot explore early and exploit late.
explore.not-greedy-at-zero:
  name: It still explores when p is 1
  why: The comparison needs a number that is uniform between 0 and 1, and any ceiling belongs in the schedule.
explore.wrong-rate:
  name: It is greedy at a different rate than p
  why: Draw one number, uniform between 0 and 1, and be greedy if it is below p.

state.negative:
  name: A state number is negative
  why: States count from 0. A negative index silently means a row from the table's other end.
state.degrees:
  name: Degrees and radians are mixed up
  why: The angle comes in radians, where 12° is 0.21. Write the edges in DESIGNS as radians(12), and do not convert again in state_number.
state.shared-key:
  name: Two combinations of bins share a number
  why: Their values get mixed. Before you add a variable's bin, multiply by its number of bins, which is one more than its edges.
count.too-small:
  name: Some states have no row
  why: n edges make n + 1 bins, and the variables' numbers of bins multiply.

table.one-for-both:
  name: Values and visits share one table
  why: Counting a visit then changes the value, and the other way round. Build the table twice.
update.step-size:
  name: Alpha is not 1/(1 + visits)
  why: That schedule makes each value the average of its targets, which is what a nondeterministic world needs.

loop.never-runs:
  name: No step is played
  why: Look at the loop's condition, and at the values that it starts with.
loop.wrong-tables:
  name: The update is handed other tables
  why: What a game learns has to go into the tables that it was given, or it is lost when the game ends.
loop.wrong-gamma:
  name: The update is not handed the discount
  why: Its last argument is GAMMA, which is the same in every game. p only goes to choose_action.
loop.visits-counted-twice:
  name: Each visit is counted twice
  why: Alpha then falls twice as fast as it should. Counting is the update's job.
loop.no-reset:
  name: A game does not start afresh
  why: Every game begins with one reset, and with the state of the observation that the reset returns.
loop.past-failure:
  name: It plays on after a failure
  why: Once the pole lies flat or the cart has hit a wall, the game is over.
loop.step-limit:
  name: The limit of 500 steps is not kept
  why: A good agent never fails, so the loop itself has to end the game, after exactly MAX_STEPS steps.
loop.stops-early:
  name: A game is left unfinished
  why: A game goes on until it fails or has lasted MAX_STEPS steps.
loop.last-step-not-learnt:
  name: The failing step is never learnt
  why: It is the only step with a reward. Without it, every value stays 0. Update first, and leave the loop afterwards.
loop.update-count:
  name: It does not update once a step
  why: Each step is one sample. Skipping it loses what it showed, and repeating it counts one visit twice.
loop.time-limit-as-failure:
  name: Running out of time is treated as failing
  why: The pole is still up after step 500. Calling that a failure teaches the agent that its best states lead nowhere.
loop.state-not-advanced:
  name: The state is not moved on
  why: After a step, the next state becomes the present one. Otherwise every step is credited to the first state.
loop.wrong-transition:
  name: The update is handed something other than the step
  why: It needs the state before the step, the action taken, and the reward, state and failure that the step returned.
loop.p-not-used:
  name: Actions are not chosen with p
  why: Hand p to choose_action at every step. Without random actions nothing new is tried, and without greedy ones games stay short.

evaluation.explores:
  name: The evaluation is not greedy
  why: It measures what has been learnt, so no action may be random.
evaluation.learns:
  name: The evaluation changes the table
  why: The curve would then count fewer training games than there were.
evaluation.game-count:
  name: It does not play 50 games
  why: Games start at different angles, and their average is only comparable over the same number.
evaluation.wrong-result:
  name: The result is not the average number of steps
  why: Count one for every call of world.step, over all the games, and divide by the number of games.
evaluation.one-short:
  name: Every game is counted one step short
  why: A loop's index starts at 0, so after n steps it is n − 1. A game that never fails has to count as MAX_STEPS.

schedule.game-count:
  name: The number of training games is off
  why: Curves can only be compared at the same numbers of games.
schedule.tables-renewed:
  name: The tables do not last through the experiment
  why: Each experiment makes new tables once. All of its games and evaluations then use those.
schedule.wrong-p:
  name: p does not follow greedy_chance
  why: Ask greedy_chance for every game, with the game's number in the whole experiment.
schedule.wrong-moments:
  name: Evaluations come at the wrong moments
  why: The first is due after `every` games, and the last after all of them.
schedule.results-lost:
  name: The evaluations are not returned
  why: The list of results is the learning curve.

learning.exploration-stays-high:
  name: p stays low
  why: A mostly random agent seldom reaches the states that good play visits, so it learns little about them.
