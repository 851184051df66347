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


def select_action(policy, observation):
    with torch.inference_mode():
        probs = F.softmax(policy(torch.from_numpy(observation).float()[None]), dim=-1)
        return Categorical(probs).sample().item()


def discounted_returns(rewards, gamma, last_value):
    r = torch.tensor(rewards + [last_value], dtype=torch.float64)
    t = torch.arange(len(r), dtype=torch.float64)
    discounts = torch.triu(gamma ** (t[None, :] - t[:, None]).clamp(min=0))
    return (discounts @ r)[:-1].float()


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
    return (baseline(batch[0])[:, 0] - batch[2]).square().mean()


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
            states.append(next_state)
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
