"""REINFORCE with a baseline, on CartPole. The handout has the tasks."""

import gymnasium
import numpy as np
import torch
from torch import nn
import torch.nn.functional as F
from torch.distributions import Categorical

# These settings work. You may change their values, but keep their names.
GAMMA = 0.98
LEARNING_RATE = 0.01


class Policy(nn.Sequential):
    def __init__(self, n_observations, n_actions):
        super().__init__(nn.Linear(n_observations, 32), nn.Tanh(), nn.Linear(32, n_actions))


def new_baseline(n_observations):
    """A network from observations of shape (n, n_observations) to their values, of shape (n, 1)."""
    return nn.Sequential(nn.Linear(n_observations, 32), nn.Tanh(), nn.Linear(32, 1))


@torch.no_grad()
def select_action(policy: nn.Module, observation: np.ndarray) -> int:
    logits = policy(torch.as_tensor(observation, dtype=torch.float32).unsqueeze(0))
    return int(Categorical(logits=logits.softmax(-1)).sample().item())


def discounted_returns(rewards, gamma, last_value):
    R = last_value
    returns = []
    for r in rewards[::-1]:
        R = r + gamma * R
        returns.append(R)
    returns.reverse()
    return torch.tensor(returns, dtype=torch.float32)


def policy_loss(policy, baseline, batch):
    observations, actions, returns = batch
    logp = policy(observations).log_softmax(-1)
    chosen = (logp * F.one_hot(actions, logp.shape[-1])).sum(-1, keepdim=True)
    return -(chosen * (returns[:, None] - baseline(observations)).detach()).mean()


def baseline_loss(baseline: nn.Module, batch: tuple) -> torch.Tensor:
    observations, _, returns = batch
    return F.mse_loss(baseline(observations).squeeze(-1), returns)


def update(policy, baseline, optimizer, batch):
    # reset gradients
    optimizer.zero_grad()
    loss = policy_loss(policy, baseline, batch)
    loss += baseline_loss(baseline, batch)
    # perform backprop
    loss.backward()
    optimizer.step()
    return loss.item()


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
