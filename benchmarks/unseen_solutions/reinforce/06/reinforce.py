"""REINFORCE with a baseline, on CartPole. The handout has the tasks."""

import gymnasium
import numpy as np
import torch
from torch import nn
import torch.nn.functional as F
from tqdm import tqdm
import itertools
import random

# These settings work. You may change their values, but keep their names.
GAMMA = 0.99
LEARNING_RATE = 0.01


class Policy(nn.Module):
    def __init__(self, n_observations, n_actions):
        super().__init__()
        self.affine1 = nn.Linear(n_observations, 64)
        self.affine2 = nn.Linear(64, n_actions)

    def forward(self, x):
        x = F.relu(self.affine1(x))
        action_scores = self.affine2(x)
        return action_scores


def new_baseline(n_observations):
    """A network from observations of shape (n, n_observations) to their values, of shape (n, 1)."""
    return nn.Sequential(nn.Linear(n_observations, 32), nn.Tanh(), nn.Linear(32, 1))


def select_action(policy, observation):
    state = torch.from_numpy(observation).float().unsqueeze(0)
    probs = F.softmax(policy(state), dim=1).squeeze(0).tolist()
    return random.choices(range(len(probs)), weights=probs)[0]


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
    log_probs = F.log_softmax(policy(observations), dim=-1)
    losses = []
    for log_prob, a, value, R in zip(log_probs, actions, baseline(observations), returns):
        losses.append(-log_prob[a] * (R - value.item()))
    return torch.stack(losses).sum()


def baseline_loss(baseline, batch):
    observations, actions, returns = batch
    return nn.MSELoss(reduction="sum")(baseline(observations), returns.reshape(-1, 1))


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
    baseline = new_baseline(env.observation_space.shape[0])
    optimizer = torch.optim.Adam(policy.parameters(), lr=LEARNING_RATE)
    optimizer.add_param_group({"params": baseline.parameters()})
    bar = tqdm(total=budget)
    states, actions, rewards = [], [], []
    total_steps = 0
    for i_episode in itertools.count(1):
        state, _ = env.reset()
        for t in range(1, 10000):
            action = select_action(policy, state)
            states.append(state)
            actions.append(action)
            state, reward, terminated, truncated, _ = env.step(action)
            rewards.append(reward)
            if terminated or truncated:
                break
        last_value = 0.0
        if truncated and not terminated:
            last_value = baseline(torch.tensor(state).unsqueeze(0)).item()
        batch = (torch.FloatTensor(np.vstack(states)), torch.LongTensor(actions), discounted_returns(rewards, GAMMA, last_value))
        update(policy, baseline, optimizer, batch)
        del states[:], actions[:], rewards[:]
        total_steps += t
        bar.update(t)
        if total_steps >= budget:
            break
    bar.close()


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("CartPole-v1", max_episode_steps=200))
    train(env, Policy(4, 2), 30_000)
    print(f"The last 100 episodes lasted {np.mean(env.length_queue):.0f} steps on average.")
