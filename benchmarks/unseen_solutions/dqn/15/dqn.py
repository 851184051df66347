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
from tqdm import tqdm
import itertools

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


def select_action(network, observation, epsilon, n_actions):
    r = random.random()
    if r < epsilon:
        # explore
        return random.randint(0, n_actions - 1)
    else:
        q = network(torch.tensor(observation).float().unsqueeze(0))
        best = 0
        for a in range(n_actions):
            if q[0][a] > q[0][best]:
                best = a
        return best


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


def td_loss(network, target, batch, gamma):
    observations, actions, rewards, next_observations, terminated = batch
    q_all = network(observations)
    q = torch.einsum("na,na->n", q_all, F.one_hot(actions, q_all.size(1)).to(q_all.dtype))
    v, _ = torch.max(target(next_observations), dim=-1)
    y = rewards + gamma * v * (1.0 - terminated)
    return 0.5 * (y.detach() - q).pow(2).sum()


def update(network, target, optimizer, batch, gamma):
    optimizer.zero_grad(set_to_none=False)
    loss = td_loss(network, target, batch, gamma)
    value = loss.item()
    loss.backward()
    optimizer.step()
    # print(value)
    return value


def train(env, network, budget):
    target_net = copy.deepcopy(network)
    target_net.eval()
    optimizer = torch.optim.Adam(network.parameters(), lr=LEARNING_RATE)
    memory = ReplayBuffer(CAPACITY)
    steps_done = 0
    returns = []
    with tqdm(total=budget) as bar:
        while True:
            state, _ = env.reset()
            returns.append(0.0)
            for t in itertools.count():
                action = select_action(network, state, exploration_rate(steps_done), env.action_space.n)
                next_state, reward, terminated, truncated, _ = env.step(action)
                done = terminated or truncated
                memory.add(state, action, reward, next_state, done)
                state = next_state
                returns[-1] += reward
                steps_done += 1
                bar.update()
                if steps_done > WARM_UP and steps_done % UPDATE_EVERY == 0:
                    update(network, target_net, optimizer, memory.sample(BATCH_SIZE), GAMMA)
                if steps_done % COPY_EVERY == 0:
                    target_net.load_state_dict(network.state_dict())
                if steps_done == budget:
                    return returns
                if done:
                    break


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("bellmark/Puck-v0"))
    train(env, QNetwork(4, 4), 8000)
    print(f"The last 100 episodes returned {np.mean(env.return_queue):.2f} on average.")
