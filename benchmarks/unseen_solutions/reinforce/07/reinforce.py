"""REINFORCE with a baseline, on CartPole. The handout has the tasks."""

import gymnasium
import numpy as np
import torch
from torch import nn
import torch.nn.functional as F
import itertools
import functools
import utils

# These settings work. You may change their values, but keep their names.
GAMMA = 0.98
LEARNING_RATE = 0.007


class Policy(nn.Module):
    def __init__(self, n_observations, n_actions):
        super().__init__()
        self.net = utils.mlp(n_observations, 32, 32, n_actions)

    def forward(self, observations):
        return self.net(observations)


def new_baseline(n_observations):
    """A network from observations of shape (n, n_observations) to their values, of shape (n, 1)."""
    return nn.Sequential(nn.Linear(n_observations, 32), nn.Tanh(), nn.Linear(32, 1))


def select_action(policy, observation):
    """The Gumbel-max trick."""
    logits = policy(torch.as_tensor(observation)[None]).detach().numpy()[0]
    return int(np.argmax(logits + np.random.gumbel(size=logits.shape)))


def discounted_returns(rewards, gamma, last_value):
    backwards = itertools.accumulate(reversed(rewards), lambda g, r: r + gamma * g, initial=last_value)
    return torch.tensor(list(backwards)[1:], dtype=torch.float32).flip(0)


def policy_loss(policy, baseline, batch):
    observations, actions, returns = batch
    logp = policy(observations).log_softmax(-1)
    chosen = (logp * F.one_hot(actions, logp.shape[-1])).sum(-1, keepdim=True)
    return -(chosen * (returns[:, None] - baseline(observations)).detach()).mean()


def baseline_loss(baseline, batch):
    observations, actions, returns = batch
    return 0.5 * (returns - baseline(observations).squeeze()).pow(2).mean()


def update(policy, baseline, optimizer, batch):
    def closure():
        optimizer.zero_grad()
        loss = sum([policy_loss(policy, baseline, batch), baseline_loss(baseline, batch)])
        loss.backward()
        return loss

    return optimizer.step(closure).item()


def train(env, policy, budget):
    baseline = new_baseline(env.observation_space.shape[0])
    optimizer = torch.optim.Adam([p for net in (policy, baseline) for p in net.parameters()], lr=LEARNING_RATE)
    learn = functools.partial(update, policy, baseline, optimizer)
    lengths = []
    while sum(lengths) < budget:
        s, a, r, s2, terminated = zip(*utils.episode(env, functools.partial(select_action, policy)))
        last = 0.0 if terminated[-1] else baseline(utils.tensor(s2[-1:])).item()
        learn((utils.tensor(s), utils.tensor(a, torch.long), discounted_returns(list(r), GAMMA, last)))
        lengths.append(len(r))
    return lengths


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("CartPole-v1", max_episode_steps=200))
    train(env, Policy(4, 2), 30_000)
    print(f"The last 100 episodes lasted {np.mean(env.length_queue):.0f} steps on average.")
