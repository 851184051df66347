"""The CartPole checks as an assistant would write them with pytest, Hypothesis and Gymnasium. See plain_script.py."""

import importlib
import os
import random
import sys
from collections import deque
from itertools import count
from statistics import fmean

import gymnasium
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

RUNS, SOLVED, BUDGET = int(os.environ["RUNS"]), float(os.environ["SOLVED"]), 100_000

quickly = settings(max_examples=60, deadline=None, derandomize=True, database=None)
values, rates, actions = st.floats(-100, 100), st.floats(0.1, 0.9), st.integers(0, 1)
rows = st.tuples(values, values)
observations = st.tuples(*(st.floats(-limit, limit) for limit in (2.4, 3, 0.209, 3)))


@pytest.fixture(scope="module")
def agent():
    sys.path.insert(0, os.environ["SUBMISSION"])
    return importlib.import_module("q_learning")


def table(agent, here, there=(0.0, 0.0)):
    q, state, other = agent.new_table(), agent.discretize((0, 0, 0.1, 1)), agent.discretize((0, 0, -0.1, -1))
    q[state][0], q[state][1], q[other][0], q[other][1] = *here, *there
    return q, state, other


@quickly
@given(observation=observations)
def test_state(agent, observation):
    assert hash(agent.discretize(observation)) == hash(agent.discretize(observation))
    assert agent.discretize((0, 0, 0.1, 1)) != agent.discretize((0, 0, -0.1, -1))


@quickly
@given(row=rows)
def test_select(agent, row):
    q, state, _ = table(agent, row)
    assert row[agent.select(q, state)] == pytest.approx(max(row), abs=1e-3)


def test_explore(agent):
    q, state, _ = table(agent, (1.0, 0.0))
    for epsilon in (0, 0.5, 1):
        missed = fmean(agent.choose_action(q, state, epsilon) for _ in range(2000))
        assert min(abs(missed - epsilon / 2), abs(missed - epsilon)) < 0.06


def assert_update(agent, here, there, action, reward, alpha, gamma, *, terminated):
    q, state, other = table(agent, here, there)
    agent.update(q, state, action, reward, other, terminated, alpha, gamma)
    target = reward + (0 if terminated else gamma * max(there))
    assert q[state][action] == pytest.approx(here[action] + alpha * (target - here[action]), abs=1e-3)


@quickly
@given(case=st.tuples(rows, rows, actions, values, rates, rates))
def test_update(agent, case):
    assert_update(agent, *case, terminated=False)


@quickly
@given(case=st.tuples(rows, rows, actions, values, rates, rates))
def test_terminal(agent, case):
    assert_update(agent, *case, terminated=True)


def learn_episode(agent, env, q, episode):
    """Observations go in as plain floats, which are quicker for the student's code than NumPy's."""
    discretize, choose, update, step = agent.discretize, agent.choose_action, agent.update, env.step
    shape = getattr(agent, "shape_reward", lambda observation, reward, terminated: reward)
    alpha, epsilon, gamma = agent.learning_rate(episode), agent.exploration_rate(episode), agent.GAMMA
    state = discretize(env.reset()[0].tolist())
    for length in count(1):
        action = choose(q, state, epsilon)
        array, reward, terminated, truncated, _ = step(int(action))
        observation = array.tolist()
        next_state = discretize(observation)
        update(q, state, action, shape(observation, reward, terminated), next_state, terminated, alpha, gamma)
        if terminated or truncated:
            return length
        state = next_state
    return 0


def greedy_episode(agent, env, q):
    observation = env.reset()[0]
    for length in count(1):
        observation, _, terminated, truncated, _ = env.step(
            int(agent.select(q, agent.discretize(observation.tolist())))
        )
        if terminated or truncated:
            return length
    return 0


def run_value(agent, seed):
    """The best mean of 100 episodes in a row, or the final table's if higher. It stops once the task is solved."""
    env, q = gymnasium.make("CartPole-v1"), agent.new_table()
    env.reset(seed=seed)
    random.seed(seed)
    np.random.seed(seed)
    recent, best, steps = deque(maxlen=100), 0.0, 0
    for episode in count():
        recent.append(learn_episode(agent, env, q, episode))
        best, steps = max(best, sum(recent) / 100), steps + recent[-1]
        if best >= SOLVED:
            return best
        if steps >= BUDGET:
            break
    greedy = 0.0
    for _ in range(100):
        greedy += greedy_episode(agent, env, q) / 100
        if greedy >= SOLVED:
            break
    return max(best, greedy)


@pytest.mark.skipif(not RUNS, reason="no runs were asked for")
def test_learning(agent, record_property):
    q, state, other = table(agent, (0.0, 0.0))
    agent.update(q, state, 0, 1.0, other, False, 0.5, 0.5)
    assert q[state][0], "an update that stores nothing is not worth training"
    reached = sorted(run_value(agent, seed) for seed in range(RUNS))[RUNS // 4 : RUNS - RUNS // 4]
    record_property("share", fmean(np.interp(reached, (30, 40, 50, 100, 195), (0, 0.3, 0.5, 0.8, 1))))
