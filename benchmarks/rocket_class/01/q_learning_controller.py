"""A controller that learns to fly by Q-learning.

Write perform_action and update. The rest is given; you may tune the constants and edit any method.

    bellmark check rocket                   run the grader's checks
    bellmark play rocket --task angle       watch it learn, fly by hand, or force an action
    bellmark train rocket --task hover      get the convergence plot, and a table that play can load
"""

import random

from state_and_reward import StateAndReward


class QLearningController:
    NUM_ACTIONS = 4  # perform_action is called with 0 to NUM_ACTIONS − 1
    GAMMA_DISCOUNT_FACTOR = 0.95  # what a reward one decision later is worth
    LEARNING_RATE_CONSTANT = 10  # see alpha
    REPEAT_ACTION_MAX = 30  # ticks until a new decision, if the state stays the same
    explore_chance = 0.5

    def __init__(self, rocket, task):
        self.task = task  # "angle" or "hover"
        self.x, self.y, self.vx, self.vy, self.angle = rocket.x, rocket.y, rocket.vx, rocket.vy, rocket.angle
        self.left_engine = rocket.left_engine
        self.middle_engine = rocket.middle_engine
        self.right_engine = rocket.right_engine

        self.q_table = {}  # (state, action) -> its Q-value. Both tables start empty.
        self.n_table = {}  # (state, action) -> how often it has been tried
        self.explore = True  # the E key and the grader's test flights turn this off
        self.begin_flight()

    def perform_action(self, action):
        self.reset_rockets()
        if action == 1:
            self.left_engine.set_bursting(True)
        if action == 2:
            self.right_engine.set_bursting(True)
        if action == 3:
            self.middle_engine.set_bursting(True)

    def update(self, state, action, reward, new_state):
        if (state, action) not in self.q_table:
            self.q_table[(state, action)] = 0
        if (state, action) not in self.n_table:
            self.n_table[(state, action)] = 0
        self.n_table[(state, action)] += 1
        old = self.q_table[(state, action)]
        a = self.alpha(self.n_table[(state, action)])
        self.q_table[(state, action)] = old + a * (reward + self.GAMMA_DISCOUNT_FACTOR * self.get_max_action_q_value(new_state) - old)

    def alpha(self, n):
        """The learning rate for a state and action that have been tried n times, with or without this one."""
        return self.LEARNING_RATE_CONSTANT / (self.LEARNING_RATE_CONSTANT + n)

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
