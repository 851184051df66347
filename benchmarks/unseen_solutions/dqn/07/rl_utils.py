"""Bits that we share between labs."""
import torch
from torch import nn


def mlp(*sizes, activation=nn.ReLU):
    layers = []
    for a, b in zip(sizes, sizes[1:]):
        layers += [nn.Linear(a, b), activation()]
    return nn.Sequential(*layers[:-1])


def hard_update(target, source):
    with torch.no_grad():
        for t, s in zip(target.parameters(), source.parameters()):
            t.copy_(s)


def experience(env, choose):
    """An endless stream of transitions."""
    obs, _ = env.reset()
    while True:
        action = choose(obs)
        nxt, reward, terminated, truncated, _ = env.step(action)
        yield obs, action, reward, nxt, terminated
        obs = env.reset()[0] if terminated or truncated else nxt
