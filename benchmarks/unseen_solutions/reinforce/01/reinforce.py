"""REINFORCE with a baseline, on CartPole. The handout has the tasks."""

import gymnasium
import numpy as np
import torch
from torch import nn
import random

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
    logits = policy(torch.tensor(observation).unsqueeze(0))
    probs = torch.softmax(logits, dim=1)[0].tolist()
    u = random.random()
    total = 0
    for a in range(len(probs)):
        total += probs[a]
        if u < total:
            return a
    return len(probs) - 1


def discounted_returns(rewards, gamma, last_value):
    result = []
    T = len(rewards)
    for t in range(T):
        G = 0
        for k in range(t, T):
            G = G + gamma ** (k - t) * rewards[k]
        G = G + gamma ** (T - t) * last_value
        result.append(G)
    return torch.FloatTensor(result)


def policy_loss(policy, baseline, batch):
    observations, actions, returns = batch
    probs = torch.softmax(policy(observations), dim=1)
    values = baseline(observations)
    loss = 0
    for t in range(len(actions)):
        advantage = returns[t].item() - values[t].item()
        loss = loss - torch.log(probs[t][actions[t]]) * advantage
    return loss / len(actions)


def baseline_loss(baseline, batch):
    observations, actions, returns = batch
    values = baseline(observations)
    loss = 0
    for t in range(len(returns)):
        loss = loss + (values[t] - returns[t]) ** 2
    return loss / len(returns)


def update(policy, baseline, optimizer, batch):
    loss1 = policy_loss(policy, baseline, batch)
    loss2 = baseline_loss(baseline, batch)
    loss = loss1 + loss2
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    return loss.item()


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
