"""A world with continuous states, whose true values are known exactly."""

import math

import gymnasium as gym
import numpy as np

LOW = np.array([-2.0, 0.0])
HIGH = np.array([2.0, 10.0])
CHANCE_OF_THE_END = 0.25


class Hills(gym.Env):
    """A hiker wanders over a map, and at some point goes down to the sea. Each run has hills of its own.

    Actions      one: wander on
    Observation  the place on the map, in the box from LOW to HIGH
    Reward       the height that was lost in this step, so that a place's value is its height
    Start        anywhere
    End          after each step, with the chance above
    """

    action_space = gym.spaces.Discrete(1)
    observation_space = gym.spaces.Box(LOW, HIGH, dtype=np.float64)
    phases = None

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        if seed is not None or self.phases is None:
            self.phases = self.np_random.uniform(0, 2 * math.pi, 2).tolist()
        self.place = self.np_random.uniform(LOW, HIGH)
        return self.place, {}

    def step(self, action):
        before = self.height(self.place)
        if self.np_random.random() < CHANCE_OF_THE_END:
            return self.place, before, True, False, {}
        stride = self.np_random.normal(0, 0.1, 2) * (HIGH - LOW)
        self.place = np.minimum(HIGH, np.maximum(LOW, self.place + stride))
        return self.place, before - self.height(self.place), False, False, {}

    def height(self, place):
        """From 0 to 4. There is one whole wave across the map, each way."""
        east, north = (2 * math.pi * (place - LOW) / (HIGH - LOW)).tolist()
        return 2 + math.sin(east + self.phases[0]) + math.sin(north + self.phases[1])

    def true_values(self):
        """At the middle of each cell of a 10 × 10 grid."""
        shares = np.arange(0.05, 1, 0.1)
        places = [LOW + (HIGH - LOW) * (east, north) for east in shares for north in shares]
        return {tuple(place.tolist()): self.height(place) for place in places}
