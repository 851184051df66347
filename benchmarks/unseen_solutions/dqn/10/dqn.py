"""Deep Q-learning for a puck on ice. The handout has the tasks."""

import copy
import random
from collections import deque

import gymnasium
import numpy as np
import torch
from torch import nn
from collections import namedtuple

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
    explore = np.random.binomial(1, epsilon)
    if explore:
        return int(np.random.randint(0, n_actions - 1))
    qs = network(torch.tensor(np.array([observation]))).data.numpy()
    return int(np.argmax(qs))


Experience = namedtuple("Experience", "state action reward next_state done")


class ReplayBuffer:
    def __init__(self, capacity):
        self.transitions = deque(maxlen=capacity)

    def __len__(self):
        return len(self.transitions)

    def add(self, observation, action, reward, next_observation, terminated):
        self.transitions.append(Experience(torch.tensor(observation), action, reward, torch.tensor(next_observation), terminated))

    def sample(self, n):
        idx = np.random.choice(len(self.transitions), n, replace=False)
        b = Experience(*zip(*[self.transitions[i] for i in idx]))
        return (torch.stack(b.state).float(), torch.tensor(b.action).long(), torch.tensor(b.reward).float(),
                torch.stack(b.next_state).float(), torch.tensor([float(d) for d in b.done]))


def td_loss(network, target, batch, gamma):
    s, a, r, s2, d = batch
    return (network(s)[range(len(a)), a] - r - gamma * (1 - d) * target(s2).amax(1).detach()).square().mean()


def update(network: nn.Module, target: nn.Module, optimizer: torch.optim.Optimizer, batch: tuple, gamma: float) -> float:
    loss = td_loss(network, target, batch, gamma)
    optimizer.zero_grad(set_to_none=True)
    loss.backward()
    optimizer.step()
    return float(loss.item())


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
