import math


class StateAndReward:
    @staticmethod
    def get_state_angle(angle, vx, vy):
        return f"angle {StateAndReward.discretize(angle, 10, -1, 1)}"

    @staticmethod
    def get_reward_angle(angle, vx, vy):
        return math.pi - abs(angle)

    @staticmethod
    def get_state_hover(angle, vx, vy):
        a = StateAndReward.discretize(angle, 8, -0.45, 0.45)
        x = StateAndReward.discretize(vx, 3, -0.4, 0.4)
        y = StateAndReward.discretize(vy, 4, -0.6, 0.6)
        return f"angle {a} vx {x} vy {y}"

    @staticmethod
    def get_reward_hover(angle, vx, vy):
        # one positive term for each thing we want
        return 2 * math.exp(-2 * abs(angle)) + math.exp(-abs(vx)) + 2 * math.exp(-abs(vy))

    @staticmethod
    def discretize(value, nr_values, low, high):
        if nr_values < 2 or value < low:
            return 0
        if value >= high:
            return nr_values - 1
        return min(1 + int((value - low) / (high - low) * (nr_values - 2)), max(nr_values - 2, 1))
