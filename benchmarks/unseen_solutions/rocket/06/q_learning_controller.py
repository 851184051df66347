"""A controller that learns to fly by Q-learning.

Write perform_action and update. The rest is given; you may tune the constants and edit any method.

    bellmark check rocket                   run the grader's checks
    bellmark play rocket --task angle       watch it learn, fly by hand, or force an action
    bellmark train rocket --task hover      get the convergence plot, and a table that play can load
"""

import random

from state_and_reward import StateAndReward


from collections import Counter, defaultdict

class QLearningController:
    NUM_ACTIONS = 4  # perform_action is called with 0 to NUM_ACTIONS − 1
    GAMMA_DISCOUNT_FACTOR = 0.95  # what a reward one decision later is worth
    LEARNING_RATE_CONSTANT = 10  # see alpha
    REPEAT_ACTION_MAX = 30  # ticks until a new decision, if the state stays the same
    explore_chance = 0.5

    def __init__(self, rocket, task):
        self.task, self.explore = task, True
        for name in "x y vx vy angle left_engine middle_engine right_engine".split():
            setattr(self, name, getattr(rocket, name))
        self.q_table, self.n_table = defaultdict(float), Counter()
        self.begin_flight()

    def perform_action(self, action):
        self.left_engine.set_bursting(action == 1)
        self.middle_engine.set_bursting(action == 2)
        self.right_engine.set_bursting(action == 3)

    def update(self, state, action, reward, new_state):
        target = reward + self.GAMMA_DISCOUNT_FACTOR * self.get_max_action_q_value(new_state)
        self.n_table[state, action] += 1
        self.q_table[state, action] += self.alpha(self.n_table[state, action]) * (target - self.q_table[state, action])

    def alpha(self, n):
        return max(0.01, (1 + n) ** -0.6)

    def get_max_action_q_value(self, state):
        """The highest Q-value among the actions tried in this state, or 0 if none has been."""
        best = None
        for action in range(self.NUM_ACTIONS):
            value = self.q_table.get((state, action))
            if value is not None and (best is None or value > best):
                best = value
        return 0.0 if best is None else best

    def select_action(self, state):
        """A random action with probability explore_chance, and otherwise the best. Untried actions count as 0."""
        if self.explore and random.random() < self.explore_chance:
            return random.randrange(self.NUM_ACTIONS)
        values = [self.q_table.get((state, action), 0.0) for action in range(self.NUM_ACTIONS)]
        return values.index(max(values))

    def reset_rockets(self):
        """Turn all three engines off."""
        self.left_engine.set_bursting(False)
        self.middle_engine.set_bursting(False)
        self.right_engine.set_bursting(False)

    def begin_flight(self):
        """The rocket has been put at a new start, so there is no earlier decision to learn from."""
        self.previous_state = self.previous_action = self.previous_readings = None
        self.ticks_since_decision = 0

    def tick(self, current_time):
        """Called at every tick. One tick changes little, so an action is kept until the state changes."""
        angle, vx, vy = self.angle.get_value(), self.vx.get_value(), self.vy.get_value()
        if self.task == "angle":
            state = StateAndReward.get_state_angle(angle, vx, vy)
        else:
            state = StateAndReward.get_state_hover(angle, vx, vy)

        self.ticks_since_decision += 1
        if state == self.previous_state and self.ticks_since_decision < self.REPEAT_ACTION_MAX:
            return

        if self.previous_readings is not None:
            if self.task == "angle":
                reward = StateAndReward.get_reward_angle(*self.previous_readings)
            else:
                reward = StateAndReward.get_reward_hover(*self.previous_readings)
            self.update(self.previous_state, self.previous_action, reward, state)

        action = self.select_action(state)
        self.perform_action(action)
        self.previous_state, self.previous_action, self.previous_readings = state, action, (angle, vx, vy)
        self.ticks_since_decision = 0

    def toggle_custom1(self):
        """The window calls this when you press 1. Use it as you like, such as to turn prints on and off."""

    def toggle_custom2(self):
        """The same, for the key 2."""
