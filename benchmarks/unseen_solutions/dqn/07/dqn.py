"""Deep Q-learning for a puck on ice. The handout has the tasks."""

import copy
import random
from collections import deque

import gymnasium
import numpy as np
import torch
from torch import nn
import torch.nn.functional as F
import itertools
import functools
from rl_utils import experience, hard_update, mlp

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
        self.net = mlp(n_observations, 64, 64, n_actions, activation=nn.GELU)

    def forward(self, observations):
        return self.net(observations)


def select_action(network, observation, epsilon, n_actions):
    greedy = torch.argmax(network(torch.as_tensor(observation)[None, :])[0])
    probs = torch.ones(int(n_actions)) * epsilon / n_actions
    probs[greedy] += 1 - epsilon
    return torch.multinomial(probs, 1).item()


class ReplayBuffer:
    DTYPES = (torch.float32, torch.int64, torch.float32, torch.float32, torch.float32)

    def __init__(self, capacity):
        self.fields = [deque(maxlen=capacity) for _ in self.DTYPES]

    def __len__(self):
        return len(self.fields[0])

    def add(self, observation, action, reward, next_observation, terminated):
        for field, x in zip(self.fields, (observation, action, reward, next_observation, terminated)):
            field.append(x)

    def sample(self, n):
        picks = random.choices(range(len(self)), k=n)
        out = []
        for field, dtype in zip(self.fields, self.DTYPES):
            out.append(torch.as_tensor(np.array([field[i] for i in picks]), dtype=dtype))
        return tuple(out)


def td_loss(network, target, batch, gamma):
    observations, actions, rewards, next_observations, terminated = batch
    q_all = network(observations)
    q = torch.einsum("na,na->n", q_all, F.one_hot(actions, q_all.size(1)).to(q_all.dtype))
    v, _ = torch.max(target(next_observations), dim=-1)
    y = rewards + gamma * v * (1.0 - terminated)
    return 0.5 * (y.detach() - q).pow(2).sum()


def update(network, target, optimizer, batch, gamma):
    def closure():
        optimizer.zero_grad()
        loss = td_loss(network, target, batch, gamma)
        loss.backward()
        return loss

    return optimizer.step(closure).item()


def train(env, network, budget):
    target, buffer = copy.deepcopy(network), ReplayBuffer(CAPACITY)
    optimizer = torch.optim.Adam(network.parameters(), lr=LEARNING_RATE)
    learn = functools.partial(update, network, target, optimizer, gamma=GAMMA)
    step = 0
    stream = experience(env, lambda obs: select_action(network, obs, exploration_rate(step), env.action_space.n))
    for step, transition in enumerate(itertools.islice(stream, budget), start=1):
        buffer.add(*transition)
        if step >= WARM_UP and step % UPDATE_EVERY == 0:
            learn(buffer.sample(BATCH_SIZE))
        if step % COPY_EVERY == 0:
            hard_update(target, network)


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("bellmark/Puck-v0"))
    train(env, QNetwork(4, 4), 8000)
    print(f"The last 100 episodes returned {np.mean(env.return_queue):.2f} on average.")
