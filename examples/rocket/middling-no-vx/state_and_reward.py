class StateAndReward:
    @staticmethod
    def get_state_angle(angle, vx, vy):
        angleState = StateAndReward.discretize2(angle, 8, -2, 2);
        return "A:" + str(angleState);

    @staticmethod
    def get_reward_angle(angle, vx, vy):
        return 10 - angle * angle;

    @staticmethod
    def get_state_hover(angle, vx, vy):
        vyState = StateAndReward.discretize2(vy, 5, -5, 5);
        return StateAndReward.get_state_angle(angle, vx, vy) + " VY:" + str(vyState);

    @staticmethod
    def get_reward_hover(angle, vx, vy):
        # vx should be small anyway as long as we are upright
        angleReward = StateAndReward.get_reward_angle(angle, vx, vy);
        vyReward = max(0, 5 - abs(vy));
        return angleReward + vyReward;

    @staticmethod
    def discretize2(value, nr_values, low, high):
        if nr_values < 2 or value < low:
            return 0
        if value >= high:
            return nr_values - 1
        return min(int((value - low) / (high - low) * nr_values), nr_values - 1)
