"""REINFORCE with a baseline, on CartPole. The handout has the tasks."""

import gymnasium
import numpy as np
import torch
from torch import nn
import torch.nn.functional as F
from dataclasses import dataclass
from typing import NamedTuple
import itertools

# These settings work. You may change their values, but keep their names.
GAMMA = 0.98
LEARNING_RATE = 0.01


class Policy(nn.Module):
    def __init__(self, n_observations, n_actions):
        super().__init__()
        self.fc1 = nn.Linear(n_observations, 32)
        self.fc2 = nn.Linear(32, n_actions)

    def forward(self, observations):
        x = self.fc1(observations)
        x = torch.tanh(x)
        x = self.fc2(x)
        return x


def new_baseline(n_observations):
    """A network from observations of shape (n, n_observations) to their values, of shape (n, 1)."""
    return nn.Sequential(nn.Linear(n_observations, 32), nn.Tanh(), nn.Linear(32, 1))


def select_action(policy, observation):
    with torch.no_grad():
        p = torch.softmax(policy(torch.tensor(np.array([observation]))), 1).numpy()[0]
    return int(np.random.choice(len(p), p=p))


def discounted_returns(rewards, gamma, last_value):
    R = last_value
    returns = []
    for r in rewards[::-1]:
        R = r + gamma * R
        returns.append(R)
    return torch.tensor(returns, dtype=torch.float32)


def policy_loss(policy, baseline, batch):
    s, a, g = batch
    return (F.cross_entropy(policy(s), a, reduction="none") * (g - baseline(s)[:, 0].data)).mean()


def baseline_loss(baseline, batch):
    observations, actions, returns = batch
    error = baseline(observations).flatten() - returns
    return error @ error / len(error)


def update(policy, baseline, optimizer, batch):
    loss1 = policy_loss(policy, baseline, batch)
    loss2 = baseline_loss(baseline, batch)
    loss = loss1 + loss2
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    return loss.item()


class Batch(NamedTuple):
    observations: torch.Tensor
    actions: torch.Tensor
    returns: torch.Tensor


@dataclass
class Episode:
    observations: list[np.ndarray]
    actions: list[int]
    rewards: list[float]
    terminated: bool = False


def play(env: gymnasium.Env, policy: nn.Module) -> Episode:
    episode = Episode([env.reset()[0]], [], [])
    truncated = False
    while not (episode.terminated or truncated):
        episode.actions.append(select_action(policy, episode.observations[-1]))
        observation, reward, episode.terminated, truncated, _ = env.step(episode.actions[-1])
        episode.observations.append(observation)
        episode.rewards.append(float(reward))
    return episode


def train(env: gymnasium.Env, policy: nn.Module, budget: int) -> None:
    baseline = new_baseline(env.observation_space.shape[0])
    optimizer = torch.optim.AdamW(itertools.chain(policy.parameters(), baseline.parameters()), lr=LEARNING_RATE)
    while budget > 0:
        episode = play(env, policy)
        budget -= len(episode.actions)
        states = torch.from_numpy(np.stack(episode.observations))
        with torch.no_grad():
            last_value = 0.0 if episode.terminated else float(baseline(states)[-1, 0])
        returns = discounted_returns(episode.rewards, gamma=GAMMA, last_value=last_value)
        update(policy=policy, baseline=baseline, optimizer=optimizer, batch=Batch(states[:-1], torch.tensor(episode.actions), returns))


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("CartPole-v1", max_episode_steps=200))
    train(env, Policy(4, 2), 30_000)
    print(f"The last 100 episodes lasted {np.mean(env.length_queue):.0f} steps on average.")
