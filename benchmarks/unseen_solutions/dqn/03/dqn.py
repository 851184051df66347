"""Deep Q-learning for a puck on ice. The handout has the tasks."""

import copy
import random
from collections import deque

import gymnasium
import numpy as np
import torch
from torch import nn
import torch.nn.functional as F
from dataclasses import dataclass
from typing import NamedTuple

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
    """A multilayer perceptron with one output per action."""

    def __init__(self, n_observations: int, n_actions: int, hidden: tuple[int, ...] = (64, 64)) -> None:
        super().__init__()
        sizes = (n_observations, *hidden)
        self.hidden = nn.ModuleList(nn.Linear(i, o) for i, o in zip(sizes, sizes[1:]))
        self.head = nn.Linear(sizes[-1], n_actions)

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        for layer in self.hidden:
            observations = F.relu(layer(observations))
        return self.head(observations)


@torch.no_grad()
def select_action(network: nn.Module, observation: np.ndarray, epsilon: float, n_actions: int) -> int:
    if torch.rand(()).item() < epsilon:
        return int(torch.randint(int(n_actions), (1,)).item())
    values = network(torch.as_tensor(observation, dtype=torch.float32).unsqueeze(0))
    return int(values.argmax(dim=1).item())


@dataclass(frozen=True)
class Transition:
    observation: np.ndarray
    action: int
    reward: float
    next_observation: np.ndarray
    terminated: bool


class Batch(NamedTuple):
    observations: torch.Tensor
    actions: torch.Tensor
    rewards: torch.Tensor
    next_observations: torch.Tensor
    terminated: torch.Tensor


class ReplayBuffer:
    def __init__(self, capacity: int) -> None:
        self._items: deque[Transition] = deque(maxlen=capacity)

    def __len__(self) -> int:
        return len(self._items)

    def add(self, observation: np.ndarray, action: int, reward: float, next_observation: np.ndarray, terminated: bool) -> None:
        self._items.append(Transition(observation.copy(), int(action), float(reward), next_observation.copy(), bool(terminated)))

    def sample(self, n: int) -> Batch:
        chosen = [self._items[i] for i in torch.randperm(len(self))[:n].tolist()]
        return Batch(
            torch.from_numpy(np.stack([t.observation for t in chosen])).float(),
            torch.tensor([t.action for t in chosen], dtype=torch.int64),
            torch.tensor([t.reward for t in chosen], dtype=torch.float32),
            torch.from_numpy(np.stack([t.next_observation for t in chosen])).float(),
            torch.tensor([t.terminated for t in chosen], dtype=torch.float32),
        )


def td_loss(network: nn.Module, target: nn.Module, batch: tuple, gamma: float) -> torch.Tensor:
    observations, actions, rewards, next_observations, terminated = batch
    predicted = network(observations).gather(1, actions.unsqueeze(1)).squeeze(1)
    with torch.no_grad():
        bootstrap = target(next_observations).max(dim=1).values
        expected = torch.where(terminated.bool(), rewards, rewards + gamma * bootstrap)
    return F.mse_loss(predicted, expected)


def update(network: nn.Module, target: nn.Module, optimizer: torch.optim.Optimizer, batch: tuple, gamma: float) -> float:
    loss = td_loss(network, target, batch, gamma)
    optimizer.zero_grad(set_to_none=True)
    loss.backward()
    optimizer.step()
    return float(loss.item())


def train(env: gymnasium.Env, network: nn.Module, budget: int) -> None:
    target = copy.deepcopy(network).requires_grad_(False).eval()
    optimizer = torch.optim.AdamW(network.parameters(), lr=LEARNING_RATE, amsgrad=True)
    buffer = ReplayBuffer(capacity=CAPACITY)
    n_actions: int = int(env.action_space.n)
    observation, _ = env.reset()
    for step in range(1, budget + 1):
        action = select_action(network, observation, epsilon=exploration_rate(step), n_actions=n_actions)
        next_observation, reward, terminated, truncated, _ = env.step(action)
        buffer.add(observation, action, reward, next_observation, terminated)
        observation = env.reset()[0] if terminated or truncated else next_observation
        if len(buffer) >= max(WARM_UP, BATCH_SIZE) and step % UPDATE_EVERY == 0:
            update(network=network, target=target, optimizer=optimizer, batch=buffer.sample(BATCH_SIZE), gamma=GAMMA)
        if step % COPY_EVERY == 0:
            target.load_state_dict(network.state_dict())


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("bellmark/Puck-v0"))
    train(env, QNetwork(4, 4), 8000)
    print(f"The last 100 episodes returned {np.mean(env.return_queue):.2f} on average.")
