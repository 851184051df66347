import random
from collections import Counter, defaultdict

from design import BURNS
from state_and_reward import StateAndReward


class QLearningController:
    NUM_ACTIONS = len(BURNS)
    GAMMA_DISCOUNT_FACTOR = 0.95
    LEARNING_RATE_CONSTANT = 10
    REPEAT_ACTION_MAX = 10
    explore_chance = 0.3

    def __init__(self, rocket, task):
        self.task = task
        self.x, self.y, self.vx, self.vy, self.angle = rocket.x, rocket.y, rocket.vx, rocket.vy, rocket.angle
        self.left_engine = rocket.left_engine
        self.middle_engine = rocket.middle_engine
        self.right_engine = rocket.right_engine

        self.q_table = defaultdict(float)
        self.n_table = Counter()
        self.explore = True
        self.begin_flight()

    def perform_action(self, action: int) -> None:
        for engine, on in zip((self.left_engine, self.middle_engine, self.right_engine), BURNS[action]):
            engine.set_bursting(on)

    def update(self, state: str, action: int, reward: float, new_state: str) -> None:
        self.n_table[state, action] += 1
        error = reward + self.GAMMA_DISCOUNT_FACTOR * self.get_max_action_q_value(new_state) - self.q_table[state, action]
        self.q_table[state, action] += self.alpha(self.n_table[state, action]) * error

    def alpha(self, n):
        return self.LEARNING_RATE_CONSTANT / (self.LEARNING_RATE_CONSTANT + n)

    def get_max_action_q_value(self, state):
        return max(self.q_table.get((state, a), 0.0) for a in range(self.NUM_ACTIONS))

    def select_action(self, state):
        actions = list(range(self.NUM_ACTIONS))
        random.shuffle(actions)  # so that ties are broken at random
        if self.explore and random.random() < self.explore_chance:
            return actions[0]
        return max(actions, key=lambda a: self.q_table.get((state, a), 0.0))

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
