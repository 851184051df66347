"""REINFORCE with a baseline, on CartPole. The handout has the tasks."""

import gymnasium
import numpy as np
import torch
from torch import nn
import torch.nn.functional as F
import itertools
import random

# These settings work. You may change their values, but keep their names.
GAMMA = 0.98
LEARNING_RATE = 0.01


class Policy(nn.Module):
    def __init__(self, n_observations, n_actions):
        super().__init__()
        self.actor = nn.Sequential(self.init(nn.Linear(n_observations, 64), 2 ** 0.5), nn.Tanh(), self.init(nn.Linear(64, n_actions), 0.01))

    @staticmethod
    def init(layer, gain):
        nn.init.orthogonal_(layer.weight, gain)
        nn.init.constant_(layer.bias, 0.0)
        return layer

    def forward(self, observations):
        return self.actor(observations)


def new_baseline(n_observations):
    """A network from observations of shape (n, n_observations) to their values, of shape (n, 1)."""
    return nn.Sequential(nn.Linear(n_observations, 32), nn.Tanh(), nn.Linear(32, 1))


def select_action(policy, observation):
    return int(policy(torch.tensor(observation)).softmax(-1).multinomial(1))


def discounted_returns(rewards, gamma, last_value):
    backwards = itertools.accumulate(reversed(rewards), lambda g, r: r + gamma * g, initial=last_value)
    return torch.tensor(list(backwards)[1:], dtype=torch.float32).flip(0)


def policy_loss(policy, baseline, batch):
    observations, actions, returns = batch
    adv = returns.numpy() - baseline(observations).detach().numpy().ravel()
    z = policy(observations)
    weights = np.zeros(z.shape, dtype=np.float32)
    weights[np.arange(len(adv)), actions.numpy()] = adv
    return -((z - z.logsumexp(1, keepdim=True)) * torch.from_numpy(weights)).sum() / len(adv)


def baseline_loss(baseline: nn.Module, batch: tuple) -> torch.Tensor:
    observations, _, returns = batch
    return F.mse_loss(baseline(observations).squeeze(-1), returns)


def update(policy, baseline, optimizer, batch):
    policy.zero_grad()
    lp = policy_loss(policy, baseline, batch)
    lp.backward()
    lb = baseline_loss(baseline, batch)
    lb.backward()
    optimizer.step()
    return lp.item() + lb.item()


def train(env, policy, budget):
    baseline = new_baseline(env.observation_space.shape[0])
    optimizer = torch.optim.Adam([*policy.parameters(), *baseline.parameters()], lr=LEARNING_RATE)
    used = 0
    while used < budget:
        for group in optimizer.param_groups:
            group["lr"] = LEARNING_RATE * (1 - 0.7 * used / budget)
        obs, _ = env.reset(seed=random.randrange(10**6))
        log = {"s": [], "a": [], "r": []}
        term = trunc = False
        while not (term or trunc or used == budget):  # the end of the budget cuts an episode off too
            a = select_action(policy, obs)
            log["s"].append(obs.tolist())
            log["a"].append(a)
            obs, r, term, trunc, _ = env.step(a)
            log["r"].append(r)
            used += 1
        last = 0.0 if term else baseline(torch.tensor(obs).view(1, -1)).item()
        update(policy, baseline, optimizer, [torch.tensor(log["s"]), torch.tensor(log["a"]), discounted_returns(log["r"], GAMMA, last)])


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("CartPole-v1", max_episode_steps=200))
    train(env, Policy(4, 2), 30_000)
    print(f"The last 100 episodes lasted {np.mean(env.length_queue):.0f} steps on average.")
