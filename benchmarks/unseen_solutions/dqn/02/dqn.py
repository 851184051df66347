"""Deep Q-learning for a puck on ice. The handout has the tasks."""

import copy
import random
from collections import deque

import gymnasium
import numpy as np
import torch
from torch import nn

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


class QNetwork(nn.Sequential):
    def __init__(self, n_observations, n_actions):
        super().__init__(nn.Linear(n_observations, 64), nn.ReLU(), nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, n_actions))


def select_action(network, observation, epsilon, n_actions):
    return random.randrange(n_actions) if random.random() < epsilon else int(network(torch.tensor(observation)[None]).argmax())


class ReplayBuffer(deque):
    def __init__(self, capacity):
        super().__init__(maxlen=capacity)

    def add(self, *t):
        self.append(t)

    def sample(self, n):
        s, a, r, s2, d = (torch.tensor(np.array(c)) for c in zip(*random.sample(self, n)))
        return s.float(), a.long(), r.float(), s2.float(), d.float()


def td_loss(network, target, batch, gamma):
    s, a, r, s2, d = batch
    return (network(s)[range(len(a)), a] - r - gamma * (1 - d) * target(s2).amax(1).detach()).square().mean()


def update(network, target, optimizer, batch, gamma):
    optimizer.zero_grad(); (l := td_loss(network, target, batch, gamma)).backward(); optimizer.step()
    return float(l.detach())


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
