"""REINFORCE with a baseline, on CartPole. The handout has the tasks."""

import gymnasium
import numpy as np
import torch
from torch import nn
import torch.nn.functional as F
from dataclasses import dataclass
from typing import NamedTuple
import itertools
from torch.distributions import Categorical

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


@torch.no_grad()
def select_action(policy: nn.Module, observation: np.ndarray) -> int:
    logits = policy(torch.as_tensor(observation, dtype=torch.float32).unsqueeze(0))
    return int(Categorical(logits=logits).sample().item())


def discounted_returns(rewards: list[float], gamma: float, last_value: float) -> torch.Tensor:
    returns = torch.empty(len(rewards), dtype=torch.float32)
    running: float = last_value
    for t in reversed(range(len(rewards))):
        running = rewards[t] + gamma * running
        returns[t] = running
    return returns


def policy_loss(policy: nn.Module, baseline: nn.Module, batch: tuple) -> torch.Tensor:
    observations, actions, returns = batch
    advantages = returns - baseline(observations).squeeze(-1).detach()
    log_probs = Categorical(logits=policy(observations)).log_prob(actions)
    return -(log_probs * advantages).mean()


def baseline_loss(baseline: nn.Module, batch: tuple) -> torch.Tensor:
    observations, _, returns = batch
    return F.mse_loss(baseline(observations).squeeze(-1), returns)


def update(policy: nn.Module, baseline: nn.Module, optimizer: torch.optim.Optimizer, batch: tuple) -> float:
    optimizer.zero_grad(set_to_none=True)
    total = policy_loss(policy, baseline, batch) + baseline_loss(baseline, batch)
    total.backward()
    optimizer.step()
    return float(total.detach())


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
