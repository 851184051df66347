"""REINFORCE with a baseline, on CartPole. The handout has the tasks."""

import gymnasium
import numpy as np
import torch
from torch import nn
import matplotlib.pyplot as plt
import random

# These settings work. You may change their values, but keep their names.
GAMMA = 0.98
LEARNING_RATE = 0.01


class Policy(nn.Module):
    def __init__(self, n_observations, n_actions):
        super().__init__()
        self.model = nn.Sequential()
        self.model.add_module("hidden", nn.Linear(n_observations, 48))
        self.model.add_module("act", nn.ELU())
        self.model.add_module("out", nn.Linear(48, n_actions))

    def forward(self, observations):
        return self.model(observations)


def new_baseline(n_observations):
    """A network from observations of shape (n, n_observations) to their values, of shape (n, 1)."""
    return nn.Sequential(nn.Linear(n_observations, 32), nn.Tanh(), nn.Linear(32, 1))


def select_action(policy, observation):
    with torch.no_grad():
        p = torch.softmax(policy(torch.tensor(np.array([observation]))), 1).numpy()[0]
    return int(np.random.choice(len(p), p=p))


def discounted_returns(rewards, gamma, last_value):
    r = torch.tensor(rewards + [last_value], dtype=torch.float64)
    t = torch.arange(len(r), dtype=torch.float64)
    discounts = torch.triu(gamma ** (t[None, :] - t[:, None]).clamp(min=0))
    return (discounts @ r)[:-1].float()


USE_BASELINE = True  # for question 1


def policy_loss(policy, baseline, batch):
    observations, actions, returns = batch
    b = baseline(observations).detach().reshape(-1) if USE_BASELINE else 0
    p = torch.softmax(policy(observations), 1)[torch.arange(len(actions)), actions]
    return torch.mean(torch.log(p) * (b - returns))


def baseline_loss(baseline, batch):
    observations, actions, returns = batch
    values = baseline(observations).squeeze(1)
    # print(values.shape, returns.shape)
    return torch.mean((values - returns) ** 2)


history = []


def update(policy, baseline, optimizer, batch):
    optimizer.zero_grad(set_to_none=False)
    loss = baseline_loss(baseline, batch) + policy_loss(policy, baseline, batch)
    history.append(loss.item())
    loss.backward()
    optimizer.step()
    return history[-1]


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
    for USE_BASELINE in (True, False):
        for run in range(3):
            env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("CartPole-v1", max_episode_steps=200), 5000)
            train(env, Policy(4, 2), 30_000)
            plt.plot(list(env.length_queue), color="C0" if USE_BASELINE else "C1")
    plt.savefig("variance.png")
