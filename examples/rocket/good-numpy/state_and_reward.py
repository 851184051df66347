import numpy as np

A_BINS = np.deg2rad([-45, -15, -5, 0, 5, 15, 45])
VX_BINS = np.array([-0.5, 0.5])
VY_BINS = np.linspace(-0.5, 0.5, 3)


class StateAndReward:
    @staticmethod
    def get_state_angle(angle, vx, vy):
        return str(np.digitize(angle, A_BINS))

    @staticmethod
    def get_reward_angle(angle, vx, vy):
        return np.cos(angle / 2) ** 8

    @staticmethod
    def get_state_hover(angle, vx, vy):
        return "{}_{}_{}".format(A_BINS.searchsorted(angle), VX_BINS.searchsorted(vx), VY_BINS.searchsorted(vy))

    @staticmethod
    def get_reward_hover(angle, vx, vy):
        return np.exp(-2 * abs(angle)) + 2 * np.exp(-np.hypot(vx, vy))
