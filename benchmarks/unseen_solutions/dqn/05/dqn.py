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
    def __init__(self, n_observations, n_actions):
        super(QNetwork, self).__init__()
        self.model = nn.Sequential(nn.Linear(n_observations, 128), nn.LeakyReLU(), nn.Linear(128, 64), nn.LeakyReLU(), nn.Linear(64, n_actions))

    def forward(self, observations):
        if isinstance(observations, np.ndarray):
            observations = torch.from_numpy(observations)
        return self.model(observations.float())


rng = np.random.default_rng()


def select_action(network, observation, epsilon, n_actions):
    q = network(torch.Tensor(observation.reshape(1, -1))).detach().numpy().ravel()
    ties = np.flatnonzero(q == q.max())
    p = np.full(n_actions, epsilon / n_actions)
    p[ties] += (1 - epsilon) / len(ties)
    return int(rng.choice(n_actions, p=p))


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
    v_next = target(next_observations).detach().numpy().max(axis=1)
    v_next[terminated.numpy() == 1] = 0
    y = torch.tensor(rewards.numpy() + gamma * v_next, dtype=torch.float32)
    q = network(observations)
    mask = torch.tensor(np.eye(q.shape[1])[actions.numpy()], dtype=torch.float32)
    return torch.mean(((q * mask).sum(1) - y) ** 2)


def update(network, target, optimizer, batch, gamma):
    for p in network.parameters():
        p.grad = None
    loss = td_loss(network, target, batch, gamma)
    loss.backward()
    optimizer.step()
    return float(loss.detach().numpy())


def train(env, network, budget):
    n_obs, n_act = env.observation_space.shape[0], env.action_space.n
    target = QNetwork(n_obs, n_act)
    target.load_state_dict(network.state_dict())
    optimizer = torch.optim.Adam(network.parameters(), lr=LEARNING_RATE)
    memory = ReplayBuffer(CAPACITY)
    losses = []
    obs, _ = env.reset()
    for t in range(budget):
        a = env.action_space.sample() if t < WARM_UP else select_action(network, obs, exploration_rate(t), n_act)
        obs2, r, terminated, truncated, _ = env.step(a)
        memory.add(obs, a, r, obs2, terminated)
        obs = obs2
        if terminated or truncated:
            obs, _ = env.reset()
        if t < WARM_UP:
            continue
        if t % UPDATE_EVERY == 0:
            losses.append(update(network, target, optimizer, memory.sample(BATCH_SIZE), GAMMA))
        if t % COPY_EVERY == 0:
            target.load_state_dict(network.state_dict())
    return np.array(losses)


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("bellmark/Puck-v0"))
    train(env, QNetwork(4, 4), 8000)
    print(f"The last 100 episodes returned {np.mean(env.return_queue):.2f} on average.")
