"""REINFORCE with a baseline, on CartPole. The handout has the tasks."""

import gymnasium
import numpy as np
import torch
from torch import nn
from scipy.signal import lfilter

# These settings work. You may change their values, but keep their names.
GAMMA = 0.98
LEARNING_RATE = 0.01


class Policy(nn.Module):
    def __init__(self, n_observations, n_actions):
        super(Policy, self).__init__()
        self.W1 = nn.Parameter(torch.tensor(np.random.randn(n_observations, 32) / np.sqrt(n_observations), dtype=torch.float32))
        self.b1 = nn.Parameter(torch.zeros(32))
        self.W2 = nn.Parameter(torch.tensor(np.random.randn(32, n_actions) * 0.1, dtype=torch.float32))
        self.b2 = nn.Parameter(torch.zeros(n_actions))

    def forward(self, observations):
        return torch.tanh(observations @ self.W1 + self.b1) @ self.W2 + self.b2


def new_baseline(n_observations):
    """A network from observations of shape (n, n_observations) to their values, of shape (n, 1)."""
    return nn.Sequential(nn.Linear(n_observations, 32), nn.Tanh(), nn.Linear(32, 1))


rng = np.random.default_rng()


def select_action(policy, observation):
    z = policy(torch.Tensor(observation.reshape(1, -1))).detach().numpy().ravel().astype(np.float64)
    p = np.exp(z - z.max())
    return int(rng.choice(len(p), p=p / p.sum()))


def discounted_returns(rewards, gamma, last_value):
    x = np.append(rewards, last_value)
    g = lfilter([1], [1, -gamma], x[::-1])[::-1]
    return torch.from_numpy(g[:-1].astype(np.float32))


def policy_loss(policy, baseline, batch):
    observations, actions, returns = batch
    adv = returns.numpy() - baseline(observations).detach().numpy().ravel()
    z = policy(observations)
    weights = np.zeros(z.shape, dtype=np.float32)
    weights[np.arange(len(adv)), actions.numpy()] = adv
    return -((z - z.logsumexp(1, keepdim=True)) * torch.from_numpy(weights)).sum() / len(adv)


def baseline_loss(baseline, batch):
    observations, actions, returns = batch
    error = baseline(observations).flatten() - returns
    return error @ error / len(error)


def update(policy, baseline, optimizer, batch):
    policy.zero_grad()
    baseline.zero_grad()
    lp = policy_loss(policy, baseline, batch)
    lp.backward()
    lb = baseline_loss(baseline, batch)
    lb.backward()
    optimizer.step()
    return lp.item() + lb.item()


def train(env, policy, budget):
    d = env.observation_space.shape[0]
    baseline = new_baseline(d)
    optimizer = torch.optim.Adam(nn.ModuleList([policy, baseline]).parameters(), lr=LEARNING_RATE)
    O, A, R = np.zeros((budget, d), np.float32), np.zeros(budget, np.int64), np.zeros(budget)
    start = 0
    obs, _ = env.reset()
    for t in range(budget):
        O[t], A[t] = obs, select_action(policy, obs)
        obs, R[t], terminated, truncated, _ = env.step(int(A[t]))
        if terminated or truncated:
            ep = slice(start, t + 1)
            v = 0.0 if terminated else baseline(torch.from_numpy(obs[None])).item()
            update(policy, baseline, optimizer, (torch.from_numpy(O[ep]), torch.from_numpy(A[ep]), discounted_returns(R[ep].tolist(), GAMMA, v)))
            start = t + 1
            obs, _ = env.reset()


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("CartPole-v1", max_episode_steps=200))
    train(env, Policy(4, 2), 30_000)
    print(f"The last 100 episodes lasted {np.mean(env.length_queue):.0f} steps on average.")
