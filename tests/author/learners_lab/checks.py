"""A lab with one learning check of each kind, for test_learners.py."""

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete

from graders.author.learners import (
    Agent,
    FinalReturn,
    Loop,
    PredictionError,
    Regret,
    TrainingReturn,
    World,
    learning_check,
)


class Corridor(gymnasium.Env):
    """Five cells. Action 1 goes right, and the right end pays 1."""

    observation_space = Discrete(5)
    action_space = Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.cell = 2
        return self.cell, {"secret": 42}

    def step(self, action):
        self.cell += 1 if action else -1
        return self.cell, float(self.cell == 4), self.cell in (0, 4), False, {"secret": 42}


class Bandit(gymnasium.Env):
    observation_space = Discrete(1)
    action_space = Discrete(3)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.secret_means = [1.0, 0.0, 0.0]
        return 0, {"means": self.secret_means}

    def step(self, action):
        return 0, self.secret_means[action] + 0.1 * self.np_random.normal(), False, False, {}


class Aim(gymnasium.Env):
    """One step, which pays more the nearer the action is to 0.5."""

    observation_space = Box(0, 1, (2,))
    action_space = Box(-1, 1, (1,))

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return np.zeros(2, np.float32), {}

    def step(self, action):
        assert self.action_space.contains(action)
        return np.zeros(2, np.float32), -abs(float(action[0]) - 0.5), True, False, {}


HIDDEN = World(Corridor, max_steps=20)
PUBLIC = World(Corridor, max_steps=20, public=True)
GREEDY = FinalReturn(lambda agent, cell: agent.greedy(cell), episodes=3)
OWN_LOOP = Loop(train=lambda code, env, budget: code.train(env, budget))


def new_sarsa(code, env):
    return code.Sarsa(env.observation_space.n, env.action_space.n)


def act(agent, observation):
    return agent.act(observation)


SARSA = Agent(
    make=new_sarsa,
    act=act,
    learn=lambda agent, step: agent.update(
        step.observation, step.action, step.reward, step.next_observation, step.next_action
    ),
    next_action="before",
)

sarsa = learning_check("per step", HIDDEN, SARSA, GREEDY)
monte_carlo = learning_check(
    "per episode",
    PUBLIC,
    Agent(make=new_sarsa, act=act, end=lambda agent, steps: agent.replay([step[:3] for step in steps])),
    TrainingReturn(last=10),
    repeats=2,
)
bandit = learning_check(
    "regret",
    World(Bandit),
    Agent(
        make=lambda code, env: code.Averager(env.action_space.n),
        act=lambda agent, _: agent.start(),
        learn=lambda agent, step: agent.step(step.reward),
        next_action="returned",
    ),
    Regret(lambda env, action: 1 - env.secret_means[action]),
    repeats=3,
)
prediction = learning_check(
    "no actions",
    HIDDEN,
    Agent(
        make=lambda code, env: code.Predictor(env.observation_space.n),
        learn=lambda agent, step: agent.update(step.observation, step.reward, step.next_observation),
    ),
    PredictionError(lambda agent, cell: agent.values[cell], {1: 0.25, 2: 0.5, 3: 0.75}),
)
loop = learning_check("in a copy", PUBLIC, OWN_LOOP, GREEDY)
hidden_loop = learning_check("stepped by the judge", HIDDEN, OWN_LOOP, GREEDY)
paused_loop = learning_check(
    "tested on the way",
    PUBLIC,
    Loop(make=new_sarsa, train=lambda code, env, budget, agent: code.improve(agent, env, budget)),
    GREEDY,
)
loop_return = learning_check("all of training", HIDDEN, OWN_LOOP, TrainingReturn(last=None))
aim = learning_check(
    "continuous",
    World(Aim, public=True),
    Loop(train=lambda code, env, budget: {"best": code.search(env, budget)}),
    FinalReturn(lambda found, _: found["best"], episodes=1),
)
pole = learning_check(
    "registered",
    World("CartPole-v1", max_steps=30),
    Loop(train=lambda code, env, budget: code.wander(env, budget)),
    TrainingReturn(last=3),
)
