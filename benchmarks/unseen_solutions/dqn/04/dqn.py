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


class QNetwork(nn.Module):
    """Dueling network (Wang et al.)"""

    def __init__(self, n_observations, n_actions):
        super().__init__()
        self.body = nn.Sequential(nn.Linear(n_observations, 64), nn.ReLU(inplace=True), nn.Linear(64, 64), nn.ReLU(inplace=True))
        self.value = nn.Linear(64, 1)
        self.advantage = nn.Linear(64, n_actions)

    def forward(self, observations):
        h = self.body(observations)
        adv = self.advantage(h)
        return self.value(h) + adv - adv.mean(dim=-1, keepdim=True)


def select_action(network, observation, epsilon, n_actions):
    if np.random.rand() >= epsilon:
        with torch.inference_mode():
            return network(torch.from_numpy(observation)).argmax().item()
    return int(np.random.randint(n_actions))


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


def td_loss(network, target, batch, gamma):
    """Double DQN with the Huber loss."""
    observations, actions, rewards, next_observations, terminated = batch
    q = network(observations).gather(1, actions[:, None])
    with torch.no_grad():
        best = network(next_observations).argmax(1, keepdim=True)
        y = rewards[:, None] + gamma * target(next_observations).gather(1, best).masked_fill(terminated[:, None] > 0.5, 0.0)
    return nn.SmoothL1Loss()(q, y)


def update(network, target, optimizer, batch, gamma):
    loss = td_loss(network, target, batch, gamma)
    optimizer.zero_grad()
    loss.backward()
    nn.utils.clip_grad_norm_(network.parameters(), 1.0)
    optimizer.step()
    return loss.detach().item()


class Agent:
    TAU = 0.04

    def __init__(self, network, n_actions):
        self.online = network
        self.target = copy.deepcopy(network)
        self.n_actions = n_actions
        self.optimizer = torch.optim.Adam(network.parameters(), lr=LEARNING_RATE)
        self.memory = ReplayBuffer(CAPACITY)
        self.t = 0

    def act(self, observation):
        return select_action(self.online, observation, exploration_rate(self.t), self.n_actions)

    def observe(self, *transition):
        self.memory.add(*transition)
        self.t += 1
        if self.t >= WARM_UP and self.t % UPDATE_EVERY == 0:
            update(self.online, self.target, self.optimizer, self.memory.sample(BATCH_SIZE), GAMMA)
            for slow, fast in zip(self.target.parameters(), self.online.parameters()):
                slow.data.copy_(self.TAU * fast.data + (1 - self.TAU) * slow.data)


def train(env, network, budget):
    agent = Agent(network, env.action_space.n)
    while agent.t < budget:
        obs, _ = env.reset()
        over = False
        while not over and agent.t < budget:
            action = agent.act(obs)
            new_obs, reward, terminated, truncated, _ = env.step(action)
            agent.observe(obs, action, reward, new_obs, terminated)
            obs, over = new_obs, terminated or truncated
    return agent


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("bellmark/Puck-v0"))
    train(env, QNetwork(4, 4), 8000)
    print(f"The last 100 episodes returned {np.mean(env.return_queue):.2f} on average.")
