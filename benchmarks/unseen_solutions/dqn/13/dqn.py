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


@torch.no_grad()
def select_action(network: nn.Module, observation: np.ndarray, epsilon: float, n_actions: int) -> int:
    if torch.rand(()).item() < epsilon:
        return int(torch.randint(int(n_actions), (1,)).item())
    values = network(torch.as_tensor(observation, dtype=torch.float32).unsqueeze(0))
    return int(values.argmax(dim=1).item())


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
    s, a, r, s2, d = batch
    return (network(s)[range(len(a)), a] - r - gamma * (1 - d) * target(s2).max().detach()).square().mean()


def update(network, target, optimizer, batch, gamma):
    optimizer.zero_grad(); (l := td_loss(network, target, batch, gamma)).backward(); optimizer.step()
    return float(l.detach())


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
