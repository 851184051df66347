"""REINFORCE with a baseline, on CartPole. The handout has the tasks."""

import gymnasium
import numpy as np
import torch
from torch import nn
import torch.nn.functional as F

# These settings work. You may change their values, but keep their names.
GAMMA = 0.98
LEARNING_RATE = 0.01


class Policy(nn.Sequential):
    def __init__(self, n_observations, n_actions):
        super().__init__(nn.Linear(n_observations, 32), nn.Tanh(), nn.Linear(32, n_actions))


def new_baseline(n_observations):
    """A network from observations of shape (n, n_observations) to their values, of shape (n, 1)."""
    return nn.Sequential(nn.Linear(n_observations, 32), nn.Tanh(), nn.Linear(32, 1))


def select_action(policy, observation):
    return int(policy(torch.tensor(observation)).softmax(-1).multinomial(1))


def discounted_returns(rewards, gamma, last_value):
    g = last_value
    return torch.tensor([g := r + gamma * g for r in rewards[::-1]][::-1]).float()


def policy_loss(policy, baseline, batch):
    s, a, g = batch
    return (F.cross_entropy(policy(s), a, reduction="none") * (g - baseline(s)[:, 0].data)).mean()


def baseline_loss(baseline, batch):
    return (baseline(batch[0])[:, 0] - batch[2]).square().mean()


def update(policy, baseline, optimizer, batch):
    (l := policy_loss(policy, baseline, batch) + baseline_loss(baseline, batch)).backward()
    optimizer.step(); optimizer.zero_grad()
    return l.item()


def train(env, policy, budget):
    b = new_baseline(*env.observation_space.shape)
    opt, ep, s = torch.optim.Adam([*policy.parameters(), *b.parameters()], LEARNING_RATE), [], env.reset()[0]
    for _ in range(budget):
        s2, r, te, tr, _ = env.step(a := select_action(policy, s))
        ep.append((s, a, r)); s = s2
        if te or tr:
            S, A, R = map(list, zip(*ep))
            update(policy, b, opt, (torch.tensor(np.array(S)), torch.tensor(A), discounted_returns(R, GAMMA, (not te) * b(torch.tensor(s)[None]).item())))
            ep, s = [], env.reset()[0]


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("CartPole-v1", max_episode_steps=200))
    train(env, Policy(4, 2), 30_000)
    print(f"The last 100 episodes lasted {np.mean(env.length_queue):.0f} steps on average.")
