"""The checks. For other class and method names, change the small functions here that call the student's code."""

import numpy as np

from graders.author.agents import (
    TestedAgent,
    TestedCoder,
    check_dyna_q,
    check_expected_sarsa,
    check_monte_carlo,
    check_tiles,
)
from graders.author.learners import Agent, FinalReturn, PredictionError, World, learning_check

from .hills import HIGH, LOW, Hills
from .linear_rule import LINEAR_TD

# The functions that are given an `agent` or the student's `code` run in the sandbox.


def table(agent):
    return agent.q


def act(agent, state):
    return agent.act(state)


def learn_step(agent, step):
    agent.learn(step.observation, step.action, step.reward, step.next_observation, step.terminated)


def learn_episode(agent, steps):
    agent.learn([(step.observation, step.action, step.reward) for step in steps])


def monte_carlo(student):
    """MonteCarlo averages the returns from first visits"""
    agent = TestedAgent(
        make=lambda code, given: code.MonteCarlo(given.states, given.actions, given.gamma, 0.1),
        values=table,
        end=learn_episode,
    )
    return check_monte_carlo(student, agent, "MonteCarlo.learn")


def expected_sarsa(student):
    """ExpectedSarsa follows its rule"""
    agent = TestedAgent(
        make=lambda code, given: code.ExpectedSarsa(
            given.states, given.actions, given.alpha, given.gamma, given.epsilon
        ),
        values=table,
        learn=learn_step,
    )
    return check_expected_sarsa(student, agent, "ExpectedSarsa.learn")


def dyna_q(student):
    """DynaQ learns, remembers and plans"""
    agent = TestedAgent(
        make=lambda code, given: code.DynaQ(
            given.states, given.actions, given.alpha, given.gamma, 0.1, given.planning_steps
        ),
        values=table,
        learn=learn_step,
    )
    return check_dyna_q(student, agent, "DynaQ.learn")


def tiles(student):
    """TileCoder lays shifted grids over the box"""
    coder = TestedCoder(
        make=lambda code, given: code.TileCoder(np.array(given.low), np.array(given.high), given.tilings, given.tiles),
        active=lambda coder, point: coder.active(point),
        size=lambda coder: coder.size,
    )
    return check_tiles(student, coder, "TileCoder.active")


def linear_td(student):
    """LinearTD follows semi-gradient TD(0)"""
    agent = TestedAgent(
        make=lambda code, given: code.LinearTD(given.size, given.alpha, given.gamma),
        values=lambda agent: agent.w,
        learn=lambda agent, step: agent.learn(step.observation, step.reward, step.next_observation, step.terminated),
    )
    return LINEAR_TD.check(student, agent, "LinearTD.learn")


LAKE = World("FrozenLake-v1", max_steps=100, is_slippery=False)
CLIFF = World("CliffWalking-v1", max_steps=100)
BEST_ACTIONS = FinalReturn(lambda agent, state: agent.best_action(state), episodes=3)


def sizes(env):
    return int(env.observation_space.n), int(env.action_space.n)


lake = learning_check(
    "MonteCarlo learns to cross the lake",
    LAKE,
    Agent(make=lambda code, env: code.new_monte_carlo(*sizes(env)), act=act, end=learn_episode),
    BEST_ACTIONS,
)
cliff = learning_check(
    "ExpectedSarsa learns to walk along the cliff",
    CLIFF,
    Agent(make=lambda code, env: code.new_expected_sarsa(*sizes(env)), act=act, learn=learn_step),
    BEST_ACTIONS,
)
planning = learning_check(
    "DynaQ learns the cliff from few steps",
    CLIFF,
    Agent(make=lambda code, env: code.new_dyna_q(*sizes(env)), act=act, learn=learn_step),
    BEST_ACTIONS,
)


def tiles_at(coder, place):
    return list(coder.active(np.array(place)))


def predict(pair, place):
    coder, learner = pair
    return learner.value(tiles_at(coder, place))


def learn_heights(pair, step):
    coder, learner = pair
    active = tiles_at(coder, step.observation)
    learner.learn(active, step.reward, tiles_at(coder, step.next_observation), step.terminated)


hills = learning_check(
    "LinearTD learns the height of the hills from tiles",
    World(Hills, max_steps=100),
    Agent(make=lambda code, env: code.new_predictor(LOW.copy(), HIGH.copy()), learn=learn_heights),
    PredictionError(predict, lambda env: env.true_values()),
)
