from design import ANGLE, VX, VY


def closeness(value: float, scale: float) -> float:
    """1 at zero, and a half at `scale`."""
    return 1 / (1 + abs(value) / scale)


class StateAndReward:
    @classmethod
    def get_state_angle(cls, angle: float, vx: float, vy: float) -> str:
        return ANGLE(angle)

    @classmethod
    def get_reward_angle(cls, angle: float, vx: float, vy: float) -> float:
        return closeness(angle, 0.5)

    @classmethod
    def get_state_hover(cls, angle: float, vx: float, vy: float) -> str:
        return "|".join((ANGLE(angle), VX(vx), VY(vy)))

    @classmethod
    def get_reward_hover(cls, angle: float, vx: float, vy: float) -> float:
        return cls.get_reward_angle(angle, vx, vy) + 0.6 * closeness(vx, 0.7) + closeness(vy, 0.7)
