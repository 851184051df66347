import math


class StateAndReward:
    @staticmethod
    def get_state_angle(angle, vx, vy):
        return "vinkel " + str(StateAndReward.discretize(angle, 8, -0.6, 0.6))

    @staticmethod
    def get_reward_angle(angle, vx, vy):
        return 1 + math.cos(angle)

    @staticmethod
    def get_state_hover(angle, vx, vy):
        delar = [
            StateAndReward.discretize(angle, 8, -0.6, 0.6),
            StateAndReward.discretize(vx, 3, -0.5, 0.5),
            StateAndReward.discretize(vy, 4, -1, 1),
        ]
        return "/".join(map(str, delar))

    @staticmethod
    def get_reward_hover(angle, vx, vy):
        # straffa fart
        return 10 + 5 * math.cos(angle) - abs(vx) - vy

    @staticmethod
    def discretize(value, nr_values, low, high):
        if nr_values < 2 or value < low:
            return 0
        if value >= high:
            return nr_values - 1
        return min(1 + int((value - low) / (high - low) * (nr_values - 2)), max(nr_values - 2, 1))
