"""What the controller sees, and what it is paid for.

Each function gets the three readings:

    angle    radians within ±π: 0 is upright, positive is clockwise
    vx, vy   units a tick. y points down, so a positive vy means falling; free fall reaches 5

A state is a string that names a situation, such as f"angle {bin}". Readings that give the same string share
their Q-values, so put separators between numbers: "1" + "12" and "11" + "2" are the same string.

Call the binning helpers through the class, as in StateAndReward.discretize(angle, 4, -1, 1).
"""

import math

import numpy as np
GRID = np.linspace(-0.8, 0.8, 9)


class StateAndReward:
    @staticmethod
    def get_state_angle(angle, vx, vy):
        return f"{np.searchsorted(GRID, angle)}"

    @staticmethod
    def get_reward_angle(angle, vx, vy):
        return float(np.cos(angle / 2) ** 8)

    @staticmethod
    def get_state_hover(angle, vx, vy):
        return f"{np.searchsorted(GRID, angle)}_{np.searchsorted([-.5, .5], vx)}_{np.searchsorted([-.5, 0, .5], vy)}"

    @staticmethod
    def get_reward_hover(angle, vx, vy):
        return float(np.cos(angle / 2) ** 8 + 2 / (1 + np.linalg.norm([vx, vy])))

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
