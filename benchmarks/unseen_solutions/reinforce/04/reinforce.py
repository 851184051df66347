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
        self.actor = nn.Sequential(self.init(nn.Linear(n_observations, 64), 2 ** 0.5), nn.Tanh(), self.init(nn.Linear(64, n_actions), 0.01))

    @staticmethod
    def init(layer, gain):
        nn.init.orthogonal_(layer.weight, gain)
        nn.init.constant_(layer.bias, 0.0)
        return layer

    def forward(self, observations):
        return self.actor(observations)


def new_baseline(n_observations):
    """A network from observations of shape (n, n_observations) to their values, of shape (n, 1)."""
    return nn.Sequential(nn.Linear(n_observations, 32), nn.Tanh(), nn.Linear(32, 1))


def select_action(policy, observation):
    with torch.inference_mode():
        probs = F.softmax(policy(torch.from_numpy(observation).float()[None]), dim=-1)
        return Categorical(probs).sample().item()


def discounted_returns(rewards, gamma, last_value):
    returns = [last_value]
    for r in reversed(rewards):
        returns.insert(0, r + gamma * returns[0])
    return torch.tensor(returns[:-1], dtype=torch.float32)


def policy_loss(policy, baseline, batch):
    observations, actions, returns = batch
    with torch.no_grad():
        adv = returns - baseline(observations).view(-1)
        if len(adv) > 1:
            adv = (adv - adv.mean()) / (adv.std() + 1e-8)
    logp = F.log_softmax(policy(observations), dim=1).gather(1, actions.view(-1, 1)).view(-1)
    return torch.mean(-logp * adv)


def baseline_loss(baseline, batch):
    observations, actions, returns = batch
    return F.smooth_l1_loss(baseline(observations), returns.unsqueeze(1))


def update(policy, baseline, optimizer, batch):
    loss = policy_loss(policy, baseline, batch) + baseline_loss(baseline, batch)
    optimizer.zero_grad()
    loss.backward()
    for net in (policy, baseline):
        nn.utils.clip_grad_norm_(net.parameters(), 0.5)
    optimizer.step()
    return loss.item()


class Trainer:
    EPISODES_PER_BATCH = 2

    def __init__(self, env, policy):
        self.env, self.policy, self.steps = env, policy, 0
        self.critic = new_baseline(env.observation_space.shape[0])
        self.optimizer = torch.optim.Adam([{"params": policy.parameters()}, {"params": self.critic.parameters(), "lr": 2 * LEARNING_RATE}], lr=LEARNING_RATE)

    def rollout(self):
        obs, _ = self.env.reset()
        seen, actions, rewards = [], [], []
        while True:
            seen.append(torch.tensor(obs))
            actions.append(select_action(self.policy, obs))
            obs, reward, terminated, truncated, _ = self.env.step(actions[-1])
            rewards.append(reward)
            self.steps += 1
            if terminated or truncated:
                tail = 0.0 if terminated else self.critic(torch.tensor(obs)[None]).item()
                return torch.stack(seen), torch.tensor(actions), discounted_returns(rewards, GAMMA, tail)

    def iterate(self):
        episodes = [self.rollout() for _ in range(self.EPISODES_PER_BATCH)]
        return update(self.policy, self.critic, self.optimizer, tuple(torch.cat(x) for x in zip(*episodes)))


def train(env, policy, budget):
    trainer = Trainer(env, policy)
    while trainer.steps < budget:
        trainer.iterate()


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("CartPole-v1", max_episode_steps=200))
    train(env, Policy(4, 2), 30_000)
    print(f"The last 100 episodes lasted {np.mean(env.length_queue):.0f} steps on average.")
