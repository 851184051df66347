"""REINFORCE with a baseline, on CartPole. The handout has the tasks."""

import gymnasium
import numpy as np
import torch
from torch import nn
from tqdm import tqdm
import itertools
from torch.distributions import Categorical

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


rng = np.random.default_rng()


def select_action(policy, observation):
    z = policy(torch.Tensor(observation.reshape(1, -1))).detach().numpy().ravel().astype(np.float64)
    p = np.exp(z - z.max())
    return int(rng.choice(len(p), p=p / p.sum()))


def discounted_returns(rewards: list[float], gamma: float, last_value: float) -> torch.Tensor:
    returns = torch.empty(len(rewards), dtype=torch.float32)
    running: float = last_value
    for t in reversed(range(len(rewards))):
        running = rewards[t] + gamma * running
        returns[t] = running
    return returns


def policy_loss(policy: nn.Module, baseline: nn.Module, batch: tuple) -> torch.Tensor:
    observations, actions, returns = batch
    advantages = returns - baseline(observations).squeeze(-1)
    log_probs = Categorical(logits=policy(observations)).log_prob(actions)
    return -(log_probs * advantages).mean()


def baseline_loss(baseline, batch):
    return (baseline(batch[0])[:, 0] - batch[2]).square().mean()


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
