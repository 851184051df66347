"""REINFORCE with a baseline, on CartPole. The handout has the tasks."""

import gymnasium
import numpy as np
import torch
from torch import nn
import torch.nn.functional as F
import random

# These settings work. You may change their values, but keep their names.
GAMMA = 0.98
LEARNING_RATE = 0.01


class Policy(nn.Module):
    """Logits from a small multilayer perceptron."""

    def __init__(self, n_observations: int, n_actions: int, width: int = 32) -> None:
        super().__init__()
        self.layers = nn.ModuleList([nn.Linear(n_observations, width)])
        self.head = nn.Linear(width, n_actions)

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        for layer in self.layers:
            observations = layer(observations).tanh()
        return self.head(observations)


def new_baseline(n_observations):
    """A network from observations of shape (n, n_observations) to their values, of shape (n, 1)."""
    return nn.Sequential(nn.Linear(n_observations, 32), nn.Tanh(), nn.Linear(32, 1))


def select_action(policy, observation):
    state = torch.from_numpy(observation).float().unsqueeze(0)
    probs = F.softmax(policy(state), dim=1).squeeze(0).tolist()
    return random.choices(range(len(probs)), weights=probs)[0]


def discounted_returns(rewards, gamma, last_value):
    g = last_value
    return torch.tensor([g := r + gamma * g for r in rewards[::-1]][::-1]).float()


USE_BASELINE = True  # for question 1


def policy_loss(policy, baseline, batch):
    observations, actions, returns = batch
    b = baseline(observations).detach().reshape(-1) if USE_BASELINE else 0
    p = torch.softmax(policy(observations), 1)[torch.arange(len(actions)), actions]
    return torch.mean(torch.log(p) * (b - returns))


def baseline_loss(baseline, batch):
    observations, actions, returns = batch
    values = baseline(observations)
    # print(values.shape, returns.shape)
    return torch.mean((values - returns) ** 2)


def update(policy: nn.Module, baseline: nn.Module, optimizer: torch.optim.Optimizer, batch: tuple) -> float:
    optimizer.zero_grad(set_to_none=True)
    total = policy_loss(policy, baseline, batch) + baseline_loss(baseline, batch)
    total.backward()
    optimizer.step()
    return float(total.detach())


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
