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


class Policy(nn.Module):
    def __init__(self, n_observations, n_actions):
        super().__init__()
        self.affine1 = nn.Linear(n_observations, 64)
        self.affine2 = nn.Linear(64, n_actions)

    def forward(self, x):
        x = F.relu(self.affine1(x))
        action_scores = self.affine2(x)
        return F.softmax(action_scores, dim=-1)


def new_baseline(n_observations):
    """A network from observations of shape (n, n_observations) to their values, of shape (n, 1)."""
    return nn.Sequential(nn.Linear(n_observations, 32), nn.Tanh(), nn.Linear(32, 1))


@torch.no_grad()
def select_action(policy: nn.Module, observation: np.ndarray) -> int:
    logits = policy(torch.as_tensor(observation, dtype=torch.float32).unsqueeze(0))
    return int(Categorical(logits=logits).sample().item())


def discounted_returns(rewards, gamma, last_value):
    returns = [last_value]
    for r in reversed(rewards):
        returns.insert(0, r + gamma * returns[0])
    return torch.tensor(returns[:-1], dtype=torch.float32)


def policy_loss(policy: nn.Module, baseline: nn.Module, batch: tuple) -> torch.Tensor:
    observations, actions, returns = batch
    advantages = returns - baseline(observations).squeeze(-1).detach()
    log_probs = Categorical(logits=policy(observations)).log_prob(actions)
    return -(log_probs * advantages).mean()


def baseline_loss(baseline, batch):
    observations, actions, returns = batch
    values = baseline(observations).squeeze(1)
    # print(values.shape, returns.shape)
    return torch.mean((values - returns) ** 2)


def update(policy: nn.Module, baseline: nn.Module, optimizer: torch.optim.Optimizer, batch: tuple) -> float:
    optimizer.zero_grad(set_to_none=True)
    total = policy_loss(policy, baseline, batch) + baseline_loss(baseline, batch)
    total.backward()
    optimizer.step()
    return float(total.detach())


def train(env, policy, budget):
    baseline = new_baseline(4)
    optimizer = torch.optim.Adam(list(policy.parameters()) + list(baseline.parameters()), lr=LEARNING_RATE)
    steps = 0
    while steps < budget:
        states = []
        actions = []
        rewards = []
        state, info = env.reset()
        done = False
        while not done:
            action = select_action(policy, state)
            next_state, reward, terminated, truncated, info = env.step(action)
            states.append(state)
            actions.append(action)
            rewards.append(reward)
            state = next_state
            steps += 1
            done = terminated or truncated
        if terminated:
            last_value = 0
        else:
            last_value = baseline(torch.tensor(state)).item()
        returns = discounted_returns(rewards, GAMMA, last_value)
        loss = update(policy, baseline, optimizer, (torch.tensor(np.array(states)), torch.tensor(actions), returns))
        print("steps:", steps, "length:", len(rewards), "loss:", loss)


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("CartPole-v1", max_episode_steps=200))
    train(env, Policy(4, 2), 30_000)
    print(f"The last 100 episodes lasted {np.mean(env.length_queue):.0f} steps on average.")
