"""What the controller sees, and what it is paid for.

Each function gets the three readings:

    angle    radians within ±π: 0 is upright, positive is clockwise
    vx, vy   units a tick. y points down, so a positive vy means falling; free fall reaches 5

A state is a string that names a situation, such as f"angle {bin}". Readings that give the same string share
their Q-values, so put separators between numbers: "1" + "12" and "11" + "2" are the same string.

Call the binning helpers through the class, as in StateAndReward.discretize(angle, 4, -1, 1).
"""

import math

from parts import Axis
TILT, SIDE, FALL = Axis.mirrored(0.08, 0.25, 0.7), Axis.mirrored(0.6), Axis.mirrored(0.5)


class StateAndReward:
    @staticmethod
    def get_state_angle(angle: float, vx: float, vy: float) -> str:
        return f"tilt={TILT(angle)}"

    @staticmethod
    def get_reward_angle(angle: float, vx: float, vy: float) -> float:
        return (1 - abs(angle) / math.pi) ** 2

    @staticmethod
    def get_state_hover(angle: float, vx: float, vy: float) -> str:
        return f"tilt={TILT(angle)};side={SIDE(vx)};fall={FALL(vy)}"

    @staticmethod
    def get_reward_hover(angle: float, vx: float, vy: float) -> float:
        return StateAndReward.get_reward_angle(angle, vx, vy) + 1 / (1 + abs(vx)) + 1 / (1 + abs(vy))

    @staticmethod
    def discretize(value, nr_values, low, high):
        """A bin from 0 to nr_values − 1: 0 below low, the last from high up, and even bins between.

        For example, discretize(value, 4, -1, 1) has its edges at −1, 0 and 1.
        """
        if nr_values < 2 or value < low:
            return 0
        if value >= high:
            return nr_values - 1
        return min(1 + int((value - low) / (high - low) * (nr_values - 2)), max(nr_values - 2, 1))

    @staticmethod
    def discretize2(value, nr_values, low, high):
        """A bin from 0 to nr_values − 1, all equally wide. Values beyond low or high go into the outer ones.

        For example, discretize2(value, 4, -1, 1) has its edges at −0.5, 0 and 0.5.
        """
        if nr_values < 2 or value < low:
            return 0
        if value >= high:
            return nr_values - 1
        return min(int((value - low) / (high - low) * nr_values), nr_values - 1)
