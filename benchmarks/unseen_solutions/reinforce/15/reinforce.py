"""REINFORCE with a baseline, on CartPole. The handout has the tasks."""

import gymnasium
import numpy as np
import torch
from torch import nn
import torch.nn.functional as F
from tqdm import tqdm
import itertools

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


def select_action(policy, observation):
    """The Gumbel-max trick."""
    logits = policy(torch.as_tensor(observation)[None]).detach().numpy()[0]
    return int(np.argmax(logits + np.random.gumbel(size=logits.shape)))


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
    log_probs = F.log_softmax(policy(observations), dim=-1)
    losses = []
    for log_prob, a, value, R in zip(log_probs, actions, baseline(observations), returns):
        losses.append(-log_prob[a] * (R - value.item()))
    return torch.stack(losses).sum()


def baseline_loss(baseline, batch):
    observations, actions, returns = batch
    return 0.5 * (returns - baseline(observations).squeeze()).pow(2).mean()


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
            last_value = baseline(torch.tensor(states[-1]).unsqueeze(0)).item()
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
