"""The checks. For other class and method names, change the small functions here that call the student's code."""

import inspect

import gymnasium as gym

from graders.author.agents import (
    TestedAgent,
    check_best_action,
    check_bonus,
    check_epsilon_greedy,
    check_estimates,
    check_untried,
)
from graders.author.learners import Agent, Regret, World, learning_check

ARMS = 10
BANDITS_IN_A_RUN = 16  # regret varies widely from one bandit to the next


class Bandit(gym.Env):
    """Sutton and Barto's testbed, as one endless episode.

    Actions      the arms
    Observation  always 0
    Reward       the arm's mean, plus noise from N(0, 1)
    Start        each arm's mean is drawn from N(0, 1)
    """

    observation_space = gym.spaces.Discrete(1)
    action_space = gym.spaces.Discrete(ARMS)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.means = self.np_random.normal(size=ARMS).tolist()
        return 0, {}

    def step(self, arm):
        return 0, self.means[arm] + self.np_random.normal(), False, False, {}


# The functions that are given an `agent` or the student's `code` run in the sandbox.


def choose(agent, observation):
    return agent.choose()


def update(agent, step):
    agent.update(step.action, step.reward)


def new_estimator(code, settings):
    if inspect.isabstract(code.Agent):  # as where `choose` is an abstract method
        return code.EpsilonGreedy(settings.arms, 0.0, settings.initial, settings.step_size)
    return code.Agent(settings.arms, settings.initial, settings.step_size)


def tested(make):
    return TestedAgent(
        make=make,
        act=choose,
        learn=update,
        values=lambda agent: agent.q,
        counts=lambda agent: agent.counts,
    )


ESTIMATOR = tested(new_estimator)
EPSILON_GREEDY = tested(lambda code, settings: code.EpsilonGreedy(settings.arms, settings.epsilon))
UCB = tested(lambda code, settings: code.UCB(settings.arms, settings.c))


def best_arm(student):
    """best_arm returns an arm with the highest value"""
    return check_best_action(student, "best_arm")


def estimates(student):
    """update keeps an average, or takes a constant step"""
    return check_estimates(student, ESTIMATOR, "Agent.update")


def explore(student):
    """EpsilonGreedy explores with probability epsilon"""
    return check_epsilon_greedy(student, EPSILON_GREEDY, "EpsilonGreedy.choose")


def bonus(student):
    """UCB adds the right bonus to each estimate"""
    return check_bonus(student, UCB, "UCB.choose")


def untried(student):
    """UCB pulls every arm once first"""
    return check_untried(student, UCB, "UCB.choose")


def regret_check(title, make):
    return learning_check(
        title,
        World(Bandit),
        Agent(make=make, act=choose, learn=update),
        Regret(lambda env, arm: max(env.means) - env.means[arm]),
        repeats=BANDITS_IN_A_RUN,
    )


greedy_regret = regret_check("EpsilonGreedy keeps its regret low", lambda code, env: code.new_epsilon_greedy(ARMS))
ucb_regret = regret_check("UCB keeps its regret low", lambda code, env: code.new_ucb(ARMS))
