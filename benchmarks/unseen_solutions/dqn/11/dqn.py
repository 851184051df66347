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


def select_action(network, observation, epsilon, n_actions):
    return random.randrange(n_actions) if random.random() < epsilon else int(network(torch.tensor(observation)[None]).argmax())


class ReplayBuffer:
    def __init__(self, capacity):
        self.capacity = capacity
        self.transitions = []

    def __len__(self):
        return len(self.transitions)

    def add(self, observation, action, reward, next_observation, terminated):
        self.transitions.append([observation, action, reward, next_observation, terminated])
        if len(self.transitions) > self.capacity:
            self.transitions.pop()

    def sample(self, n):
        s, a, r, s2, d = [], [], [], [], []
        for i in range(n):
            t = random.choice(self.transitions)
            s.append(t[0])
            a.append(t[1])
            r.append(t[2])
            s2.append(t[3])
            if t[4]:
                d.append(1.0)
            else:
                d.append(0.0)
        return (torch.FloatTensor(np.array(s)), torch.LongTensor(a), torch.FloatTensor(r),
                torch.FloatTensor(np.array(s2)), torch.FloatTensor(d))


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
    return criterion(state_action_values, expected.unsqueeze(1))


def update(network, target, optimizer, batch, gamma):
    for p in network.parameters():
        p.grad = None
    loss = td_loss(network, target, batch, gamma)
    loss.backward()
    optimizer.step()
    return float(loss.detach().numpy())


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
