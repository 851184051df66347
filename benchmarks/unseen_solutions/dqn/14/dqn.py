"""Deep Q-learning for a puck on ice. The handout has the tasks."""

import copy
import random
from collections import deque

import gymnasium
import numpy as np
import torch
from torch import nn
import torch.nn.functional as F

import environments  # registers the puck with Gymnasium

# These settings work. You may change their values, but keep their names.
GAMMA = 0.95
LEARNING_RATE = 0.002
CAPACITY = 10_000  # transitions that the buffer keeps
BATCH_SIZE = 64
WARM_UP = 200  # steps before the first update
UPDATE_EVERY = 2  # steps
COPY_EVERY = 50  # steps between copies into the target network


def exploration_rate(step):
    """Epsilon after this many steps. It falls from 1 to 0.1."""
    return max(0.1, 1 - step / 2000)


class QNetwork(nn.Module):
    def __init__(self, n_observations, n_actions):
        super().__init__()
        self.l1 = nn.Linear(n_observations, 64)
        self.norm = nn.LayerNorm(64)  # per sample, so not batch norm
        self.l2 = nn.Linear(64, 64)
        self.out = nn.Linear(64, n_actions)
        self.act = nn.ReLU()

    def forward(self, observations):
        return self.out(self.act(self.l2(self.act(self.norm(self.l1(observations))))))


rng = np.random.default_rng()


def select_action(network, observation, epsilon, n_actions):
    q = network(torch.Tensor(observation.reshape(1, -1))).detach().numpy().ravel()
    ties = np.flatnonzero(q == q.max())
    p = np.full(n_actions, epsilon / n_actions)
    p[ties] += (1 - epsilon) / len(ties)
    return int(rng.choice(n_actions, p=p))


class ReplayBuffer:
    """Ring buffer of tensors, allocated at the first add."""

    def __init__(self, capacity):
        self.capacity = capacity
        self.count = 0
        self.columns = None

    def __len__(self):
        return min(self.count, self.capacity)

    def add(self, observation, action, reward, next_observation, terminated):
        if self.columns is None:
            c, d = self.capacity, len(observation)
            self.columns = [torch.empty(c, d), torch.empty(c, dtype=torch.long), torch.empty(c), torch.empty(c, d), torch.empty(c)]
        row = (torch.tensor(observation), int(action), float(reward), torch.tensor(next_observation), float(terminated))
        for column, value in zip(self.columns, row):
            column[self.count % self.capacity] = value
        self.count += 1

    def sample(self, n):
        rows = torch.randint(0, len(self), (n,))
        return tuple(column[rows] for column in self.columns)


def td_loss(network: nn.Module, target: nn.Module, batch: tuple, gamma: float) -> torch.Tensor:
    observations, actions, rewards, next_observations, terminated = batch
    predicted = network(observations).gather(1, actions.unsqueeze(1)).squeeze(1)
    with torch.no_grad():
        bootstrap = target(next_observations).max(dim=1).values
        expected = torch.where(terminated.bool(), rewards, rewards + gamma * bootstrap)
    return F.mse_loss(predicted, expected)


def update(network, target, optimizer, batch, gamma):
    loss = td_loss(network, target, batch, gamma)
    optimizer.zero_grad
    loss.backward()
    torch.nn.utils.clip_grad_value_(network.parameters(), 100)
    optimizer.step()
    return loss.item()


def train(env, network, budget):
    opt, buf, s = torch.optim.Adam(network.parameters(), LEARNING_RATE), ReplayBuffer(CAPACITY), None
    for t in range(budget):
        if t % COPY_EVERY == 0: tgt = copy.deepcopy(network)
        if s is None: s = env.reset()[0]
        s2, r, te, tr, _ = env.step(a := select_action(network, s, exploration_rate(t), env.action_space.n))
        buf.add(s, a, r, s2, te)
        s = None if te or tr else s2
        if t > WARM_UP and not t % UPDATE_EVERY: update(network, tgt, opt, buf.sample(BATCH_SIZE), GAMMA)


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("bellmark/Puck-v0"))
    train(env, QNetwork(4, 4), 8000)
    print(f"The last 100 episodes returned {np.mean(env.return_queue):.2f} on average.")
