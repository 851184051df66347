import math


class StateAndReward:
    @staticmethod
    def get_state_angle(angle, vx, vy):
        return "a%d" % StateAndReward.discretize2(angle, 12, -1.2, 1.2)

    @staticmethod
    def get_reward_angle(angle, vx, vy):
        return (1 - abs(angle) / math.pi) ** 2

    @staticmethod
    def get_state_hover(angle, vx, vy):
        # already binned in tick
        return "a%d x%d y%d" % (angle, vx, vy)

    @staticmethod
    def get_reward_hover(angle, vx, vy):
        return (1 - abs(angle) / math.pi) ** 2 + 0.5 / (1 + vx**2) + 1 / (1 + vy**2)

    @staticmethod
    def discretize(value, nr_values, low, high):
        if nr_values < 2 or value < low:
            return 0
        if value >= high:
            return nr_values - 1
        return min(1 + int((value - low) / (high - low) * (nr_values - 2)), max(nr_values - 2, 1))

    @staticmethod
    def discretize2(value, nr_values, low, high):
        if nr_values < 2 or value < low:
            return 0
        if value >= high:
            return nr_values - 1
        return min(int((value - low) / (high - low) * nr_values), nr_values - 1)
