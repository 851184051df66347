class StateAndReward:
    @staticmethod
    def get_state_angle(angle, vx, vy):
        if angle < -0.2:
            return "left"
        if angle > 0.2:
            return "right"
        return "up"

    @staticmethod
    def get_reward_angle(angle, vx, vy):
        return 3.14 - abs(angle)

    @staticmethod
    def get_state_hover(angle, vx, vy):
        return "anywhere"  # TODO

    @staticmethod
    def get_reward_hover(angle, vx, vy):
        return 0.0  # TODO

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
