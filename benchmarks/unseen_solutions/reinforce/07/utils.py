"""Bits that we share between labs."""
import numpy as np
import torch
from torch import nn


def mlp(*sizes, activation=nn.Tanh):
    layers = []
    for a, b in zip(sizes, sizes[1:]):
        layers += [nn.Linear(a, b), activation()]
    return nn.Sequential(*layers[:-1])


def tensor(x, dtype=torch.float32):
    return torch.as_tensor(np.array(x), dtype=dtype)


def episode(env, choose):
    obs, _ = env.reset()
    terminated = truncated = False
    while not (terminated or truncated):
        action = choose(obs)
        nxt, reward, terminated, truncated, _ = env.step(action)
        yield obs, action, reward, nxt, terminated
        obs = nxt
