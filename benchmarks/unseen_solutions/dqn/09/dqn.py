"""Deep Q-learning for a puck on ice. The handout has the tasks."""

import copy
import random
from collections import deque

import gymnasium
import numpy as np
import torch
from torch import nn
import torch.nn.functional as F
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
        super().__init__()
        self.fc1 = nn.Linear(n_observations, 64)
        self.fc2 = nn.Linear(64, 64)
        self.fc3 = nn.Linear(64, n_actions)

    def forward(self, observations):
        x = torch.relu(self.fc1(observations))
        x = torch.relu(self.fc2(x))
        x = torch.relu(self.fc3(x))
        return x


def select_action(network, observation, epsilon, n_actions):
    sample = random.uniform(0, 1)
    if sample > epsilon:
        with torch.no_grad():
            state = torch.tensor(observation, dtype=torch.float32).view(1, -1)
            return network(state).max(1)[1].item()
    return random.choice(list(range(n_actions)))


class ReplayBuffer:
    def __init__(self, capacity):
        self.transitions = deque(maxlen=capacity)

    def __len__(self):
        return len(self.transitions)

    def add(self, observation, action, reward, next_observation, terminated):
        self.transitions.append(dict(s=observation, a=action, r=reward, s2=next_observation, t=terminated))

    def sample(self, n):
        rows = random.sample(list(self.transitions), n)
        col = lambda key: np.array([row[key] for row in rows])
        return (torch.tensor(col("s"), dtype=torch.float32), torch.tensor(col("a"), dtype=torch.int64),
                torch.tensor(col("r"), dtype=torch.float32), torch.tensor(col("s2"), dtype=torch.float32),
                torch.tensor(col("t"), dtype=torch.float32))


def td_loss(network: nn.Module, target: nn.Module, batch: tuple, gamma: float) -> torch.Tensor:
    observations, actions, rewards, next_observations, terminated = batch
    predicted = network(observations).gather(1, actions.unsqueeze(1)).squeeze(1)
    with torch.no_grad():
        bootstrap = target(next_observations).max(dim=1).values
        expected = torch.where(terminated.bool(), rewards, rewards + gamma * bootstrap)
    return F.mse_loss(predicted, expected)


def update(network, target, optimizer, batch, gamma):
    optimizer.zero_grad()
    loss = td_loss(network, target, batch, gamma)
    loss.backward()
    optimizer.step()
    return loss.item()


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
                memory.add(state, action, reward, next_state, terminated)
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
