"""The checks of the DQN lab. Students can read them in their kit."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from graders.author import check, deep
from graders.author.deep import Linear, Loss
from graders.author.learners import FinalReturn, Loop, World, learning_check

WORLD = World("bellmark/Puck-v0")


class Batch(NamedTuple):
    observations: np.ndarray
    actions: np.ndarray
    rewards: np.ndarray
    next_observations: np.ndarray
    terminated: np.ndarray


def new_case(seed, rows, gamma):
    """A batch never has 2 or 3 rows, so that no mix-up of the axes goes unnoticed."""
    generator = np.random.default_rng(seed)
    batch = Batch(
        observations=generator.integers(-3, 4, (rows, 2)).astype(float),
        actions=generator.permutation(rows) % 3,
        rewards=generator.integers(-8, 9, rows) / 4,
        next_observations=generator.integers(-3, 4, (rows, 2)).astype(float),
        terminated=(generator.permutation(rows) % 3 == 1).astype(float),
    )
    network = Linear.random(2, 3, generator)
    target = Linear.random(2, 3, generator, bias=-1)  # so that some best values are negative
    return {"network": network, "target": target, "batch": batch, "gamma": gamma}


CASES = [new_case(1, 4, 0.5), new_case(2, 6, 0.75), new_case(3, 7, 0.9)]


def of_actions(values, actions):
    return values[np.arange(len(actions)), actions]


def highest(values, batch):
    return values.max(axis=1)


def usual_target(reward, going_on, future, gamma):
    return reward + gamma * going_on * future


def td_formula(
    network,
    target,
    batch,
    gamma,
    *,
    penalty=deep.squared,
    double=False,
    roles="usual",
    taken=of_actions,
    at_old_state=False,
    best=highest,
    rule=usual_target,
    columns=(),
):
    """The loss. Each keyword is one thing that students do in another way, rightly or wrongly."""
    network, target = {"usual": (network, target), "one": (network, network), "swapped": (target, network)}[roles]
    following = batch.observations if at_old_state else batch.next_observations
    next_values = target.detached(following)
    future = best(next_values, batch)
    if double:  # the network picks the action, and the target network values it
        future = of_actions(next_values, network.detached(following).argmax(axis=1))
    terms = {
        "value": taken(network(batch.observations), batch.actions),
        "reward": batch.rewards,
        "going_on": 1 - batch.terminated,
        "future": future,
    }
    for name in columns:  # these have shape (n, 1), and the others (n,)
        terms[name] = np.reshape(terms[name], (-1, 1))
    errors = terms["value"] - rule(terms["reward"], terms["going_on"], terms["future"], gamma)
    return np.mean(penalty(errors))


def rules(*forms):
    return [{"rule": form} for form in forms]


TD_LOSS = Loss(
    "td_loss",
    td_formula,
    CASES,
    styles={"penalty": deep.PENALTIES, "double": [False, True]},
    mistakes={
        "loss.broadcast": [
            *({"columns": some} for n in (1, 2, 3) for some in combinations(("reward", "going_on", "future"), n)),
            {"taken": lambda values, actions: values[:, actions]},
        ],
        "loss.wrong-action": [
            {"taken": lambda values, actions: values.max(axis=1)},
            {"taken": lambda values, actions: values[0, actions]},
            {"taken": lambda values, actions: values.T},
        ],
        "loss.not-squared": [{"penalty": penalty} for penalty in deep.WRONG_PENALTIES],
        "td.terminal-ignored": rules(lambda r, on, future, gamma: r + gamma * future),
        "td.mask-inverted": rules(lambda r, on, future, gamma: r + gamma * (1 - on) * future),
        "td.reward-masked": rules(lambda r, on, future, gamma: on * (r + gamma * future)),
        "td.target-unused": {"roles": "one"},
        "td.networks-swapped": {"roles": "swapped"},
        "td.max-over-batch": {"best": lambda values, batch: values.max()},
        "update.gamma-ignored": rules(
            *(lambda r, on, future, gamma, fixed=fixed: r + fixed * on * future for fixed in (1, 0.99, 0.95))
        ),
        "update.reward-discounted": rules(lambda r, on, future, gamma: gamma * (r + on * future)),
        "update.reward-ignored": rules(lambda r, on, future, gamma: gamma * on * future),
        "update.future-ignored": rules(lambda r, on, future, gamma: r),
        "update.wrong-sign": rules(lambda r, on, future, gamma: r - gamma * on * future),
        "update.max-at-old-state": {"at_old_state": True},
        "update.index-for-value": {"best": lambda values, batch: values.argmax(axis=1)},
        "update.min-for-max": {"best": lambda values, batch: values.min(axis=1)},
        "update.mean-for-max": {"best": lambda values, batch: values.mean(axis=1)},
        "update.one-next-action": {"best": lambda values, batch: of_actions(values, batch.actions)},
    },
)


@check
def network(student):
    """QNetwork gives a value for each action"""
    return deep.check_network(student, "QNetwork", "values")


@check
def select(student):
    """select_action is epsilon-greedy"""
    return deep.check_epsilon_greedy(student, "select_action")


@check
def replay(student):
    """ReplayBuffer draws whole transitions from the latest"""
    return deep.check_replay_buffer(student, "ReplayBuffer")


@check
def loss(student):
    """td_loss has the right value and gradients"""
    return TD_LOSS.check(student)


@check
def step(student):
    """update takes one step down the gradient"""
    return deep.check_update(student, "update", {"network": TD_LOSS}, CASES)


@check
def loop(student):
    """train learns from what really happened"""
    return deep.check_replay_loop(student, WORLD, network="QNetwork")


def best_action(network, observation):
    """It runs in the sandbox, so it imports PyTorch itself."""
    import torch

    with torch.no_grad():
        return network(torch.as_tensor(observation).unsqueeze(0)).argmax()


learning = learning_check(
    "The network learns to sink the puck",
    WORLD,
    Loop(
        make=lambda code, env: code.QNetwork(env.observation_space.shape[0], int(env.action_space.n)),
        train=lambda code, env, budget, network: code.train(env, network, budget),
    ),
    FinalReturn(best_action, episodes=30),
)
