import random

from state_and_reward import StateAndReward


class QLearningController:
    NUM_ACTIONS = 4
    GAMMA_DISCOUNT_FACTOR = 0.95
    LEARNING_RATE_CONSTANT = 10
    REPEAT_ACTION_MAX = 30
    explore_chance = 0.5

    def __init__(self, rocket, task):
        self.task = task
        self.x, self.y, self.vx, self.vy, self.angle = rocket.x, rocket.y, rocket.vx, rocket.vy, rocket.angle
        self.left_engine = rocket.left_engine
        self.middle_engine = rocket.middle_engine
        self.right_engine = rocket.right_engine

        self.q_table = {}
        self.n_table = {}
        self.explore = True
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
        self.n_table[state, action] = self.n_table.get((state, action), 0) + 1
        # TODO the formula

    def alpha(self, n):
        return self.LEARNING_RATE_CONSTANT / (self.LEARNING_RATE_CONSTANT + n)

    def get_max_action_q_value(self, state):
        best = None
        for action in range(self.NUM_ACTIONS):
            value = self.q_table.get((state, action))
            if value is not None and (best is None or value > best):
                best = value
        return 0.0 if best is None else best

    def select_action(self, state):
        if self.explore and random.random() < self.explore_chance:
            return random.randrange(self.NUM_ACTIONS)
        values = [self.q_table.get((state, action), 0.0) for action in range(self.NUM_ACTIONS)]
        return values.index(max(values))

    def reset_rockets(self):
        self.left_engine.set_bursting(False)
        self.middle_engine.set_bursting(False)
        self.right_engine.set_bursting(False)

    def begin_flight(self):
        self.previous_state = self.previous_action = self.previous_readings = None
        self.ticks_since_decision = 0

    def tick(self, current_time):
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
