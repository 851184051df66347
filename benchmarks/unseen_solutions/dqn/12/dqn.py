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


device = torch.device("cpu")


class QNetwork(nn.Module):
    def __init__(self, n_observations, n_actions):
        super().__init__()
        self.layer1 = nn.Linear(n_observations, 96)
        self.layer2 = nn.Linear(96, 96)
        self.layer3 = nn.Linear(96, n_actions)
        for layer in (self.layer1, self.layer2, self.layer3):
            nn.init.xavier_uniform_(layer.weight)
            nn.init.zeros_(layer.bias)

    def forward(self, x):
        return self.layer3(F.relu(self.layer2(F.relu(self.layer1(x)))))


def select_action(network, observation, epsilon, n_actions):
    if np.random.rand() >= epsilon:
        with torch.inference_mode():
            return network(torch.from_numpy(observation)).argmax().item()
    return int(np.random.randint(n_actions))


class ReplayBuffer:
    def __init__(self, capacity):
        self.capacity, self.size, self.ptr = capacity, 0, 0

    def __len__(self):
        return self.size

    def add(self, observation, action, reward, next_observation, terminated):
        if self.size == 0:
            self.obs = np.zeros((self.capacity, *np.shape(observation)), np.float32)
            self.nxt = np.zeros_like(self.obs)
            self.act = np.zeros(self.capacity, np.int64)
            self.rew = np.zeros(self.capacity, np.float32)
            self.term = np.zeros(self.capacity, np.float32)
        i = self.ptr
        self.obs[i], self.act[i], self.rew[i], self.nxt[i], self.term[i] = observation, action, reward, next_observation, terminated
        self.ptr = (i + 1) % self.capacity
        self.size = min(self.size + 1, self.capacity)

    def sample(self, n):
        idx = np.random.randint(0, self.size, size=n)
        return tuple(torch.from_numpy(x[idx]) for x in (self.obs, self.act, self.rew, self.nxt, self.term))


def td_loss(network, target, batch, gamma):
    observations, actions, rewards, next_observations, terminated = batch
    state_action_values = network(observations).gather(1, actions.view(-1, 1))
    non_final = terminated == 0
    next_values = torch.zeros(len(rewards))
    if non_final.any():
        with torch.no_grad():
            next_values[non_final] = target(next_observations[non_final]).max(1)[0]
    expected = next_values * gamma + rewards
    criterion = nn.MSELoss()
    return criterion(state_action_values, expected)


def update(network, target, optimizer, batch, gamma):
    optimizer.zero_grad()
    loss = td_loss(network, target, batch, gamma)
    loss.backward()
    optimizer.step()
    return loss.item()


def train(env, network, budget):
    target = copy.deepcopy(network)
    optimizer = torch.optim.Adam(network.parameters(), lr=LEARNING_RATE)
    scheduler = torch.optim.lr_scheduler.StepLR(optimizer, 2000, 0.5)
    buffer = ReplayBuffer(CAPACITY)
    need_reset, n_updates = True, 0
    for i in range(budget):
        if need_reset:
            s, _ = env.reset(seed=random.randrange(10**6))
        a = select_action(network, s, exploration_rate(i), env.action_space.n)
        s_, r, term, trunc, _ = env.step(a)
        buffer.add(s, a, r, s_, 1 if term else 0)
        s, need_reset = s_, term or trunc
        if i >= WARM_UP and i % 8 == 0:  # a few updates at a time
            for _ in range(8 // UPDATE_EVERY):
                update(network, target, optimizer, buffer.sample(BATCH_SIZE), GAMMA)
                scheduler.step()
                n_updates += 1
                if n_updates % max(1, COPY_EVERY // UPDATE_EVERY) == 0:
                    target.load_state_dict(copy.deepcopy(network.state_dict()))


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("bellmark/Puck-v0"))
    train(env, QNetwork(4, 4), 8000)
    print(f"The last 100 episodes returned {np.mean(env.return_queue):.2f} on average.")
