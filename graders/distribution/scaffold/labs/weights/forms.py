"""Each function in its right form, and in its wrong ones. Only their answers go into the students' kit."""

from functools import partial

import numpy as np


def unchanged(values):
    return values


def torques(weights, observations, inner=np.tanh, outer=np.tanh, scale=2, without=()):
    w1, b1, w2, b2 = (weights[name] * (name not in without) for name in ("w1", "b1", "w2", "b2"))
    return scale * outer(inner(observations @ w1 + b1) @ w2 + b2)


def layers(vector, hidden, names=("w1", "b1", "w2", "b2"), order="C", moves_on=True):
    shapes = {"w1": (3, hidden), "b1": (hidden,), "w2": (hidden, 1), "b2": (1,)}
    weights = {}
    start = 0
    for name in names:
        size = int(np.prod(shapes[name]))
        weights[name] = vector[start : start + size].reshape(shapes[name], order=order).tolist()
        start += size * moves_on
    return weights


def played(weights, starts, steps, total=lambda rewards: rewards.sum(axis=0).mean(), more=0, moves=True, looks=True):
    """`total` is given the rewards, in a row for each step."""
    angle, speed = starts.T
    rewards = np.zeros((steps + more, len(starts)))
    for step in range(steps + more):
        if looks or step == 0:
            torque = torques(weights, np.stack([np.cos(angle), np.sin(angle), speed], axis=1))[:, 0]
        rewards[step] = -(np.arccos(np.cos(angle)) ** 2 + 0.1 * speed**2 + 0.001 * torque**2)
        if moves:
            speed = np.clip(speed + 0.75 * np.sin(angle) + 0.15 * torque, -8, 8)
            angle = angle + 0.05 * speed
    return float(total(rewards))


def discounted(gamma):
    return lambda rewards: (gamma ** np.arange(len(rewards)) @ rewards).mean()


def fitted(candidates, returns, count, choose=lambda ranks, count: ranks >= len(ranks) - count, spread=None, ddof=0):
    """`choose` is given each candidate's rank, from 0 for the worst."""
    elite = candidates[choose(returns.argsort().argsort(), count)]
    std = elite.std(axis=0, ddof=min(ddof, len(elite) - 1))
    return elite.mean(axis=0), spread(std, candidates.std(axis=0, ddof=ddof)) if spread else std


def either_std(*changes):
    return [partial(fitted, ddof=ddof, **change) for change in changes for ddof in (0, 1)]


# For each function: the forms that are right, and then those of each mistake.
FORMS = {
    "act": {
        "right": [torques],
        "network.not-scaled": [partial(torques, scale=1)],
        "network.not-squashed": [
            *(partial(torques, outer=unchanged, scale=scale) for scale in (1, 2)),
            partial(torques, outer=lambda values: values.clip(-2, 2), scale=1),
            partial(torques, outer=lambda values: values.clip(-1, 1)),
        ],
        "network.scaled-inside": [partial(torques, outer=lambda values: np.tanh(2 * values), scale=1)],
        "network.hidden-activation": [
            partial(torques, inner=inner)
            for inner in (unchanged, lambda values: values.clip(0), lambda values: 1 / (1 + np.exp(-values)))
        ],
        "network.bias-left-out": [partial(torques, without=names) for names in (["b1"], ["b2"], ["b1", "b2"])],
    },
    "unflatten": {
        "right": [layers],
        "layout.by-columns": [partial(layers, order="F")],
        "layout.other-order": [
            partial(layers, names=names.split()) for names in ("w1 w2 b1 b2", "b1 w1 b2 w2", "b1 b2 w1 w2")
        ],
        "layout.numbers-reused": [partial(layers, moves_on=False)],
    },
    "mean_return": {
        "right": [played],
        "rollout.last-reward-only": [partial(played, total=lambda rewards: rewards[-1].mean())],
        "rollout.mean-of-steps": [partial(played, total=np.mean)],
        "rollout.sum-of-episodes": [partial(played, total=np.sum)],
        "rollout.one-episode": [partial(played, total=lambda rewards, n=n: rewards[:, n].sum()) for n in (0, -1)],
        "rollout.sign": [partial(played, total=lambda rewards: -rewards.sum(axis=0).mean())],
        "rollout.discounted": [partial(played, total=discounted(gamma)) for gamma in (0.9, 0.95, 0.98, 0.99, 0.995)],
        "rollout.state-kept": [partial(played, moves=False)],
        "rollout.observation-kept": [partial(played, looks=False)],
        "rollout.other-length": [
            *(partial(played, more=more) for more in (-1, 1)),
            lambda weights, starts, steps: played(weights, starts, 200),
        ],
    },
    "refit": {
        "right": either_std({}),
        "elite.worst": either_std({"choose": lambda ranks, count: ranks < count}),
        "elite.everyone": either_std(
            {"choose": lambda ranks, count: ranks >= 0}, {"spread": lambda std, of_all: of_all}
        ),
        "elite.other-count": either_std(
            {"choose": lambda ranks, count: ranks >= count},
            {"choose": lambda ranks, count: ranks > len(ranks) - count},
            {"choose": lambda ranks, count: ranks >= len(ranks) - count - 1},
        ),
        "elite.not-ranked": either_std(
            {"choose": lambda ranks, count: slice(count)}, {"choose": lambda ranks, count: slice(-count, None)}
        ),
        "elite.variance": either_std({"spread": lambda std, of_all: std**2}),
    },
}
