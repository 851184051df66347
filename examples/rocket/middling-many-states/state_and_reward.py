import math


def clamp(v, m):
    return max(-m, min(m, v))


class StateAndReward:
    @staticmethod
    def get_state_angle(angle, vx, vy):
        return str(math.floor(angle * 4))

    @staticmethod
    def get_reward_angle(angle, vx, vy):
        return 4 - abs(angle)

    @staticmethod
    def get_state_hover(angle, vx, vy):
        return str((math.floor(clamp(angle, 1) * 5), round(clamp(vx, 3)), math.floor(clamp(vy, 3) * 2)))

    @staticmethod
    def get_reward_hover(angle, vx, vy):
        return max(0, 12 - 3 * abs(angle) - abs(vx) - abs(vy))
