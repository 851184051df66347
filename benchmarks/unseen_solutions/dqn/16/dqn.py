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


def td_loss(network, target, batch, gamma):
    observations, actions, rewards, next_observations, terminated = batch
    v_next = target(next_observations).detach().numpy().max(axis=1)
    v_next[terminated.numpy() == 1] = 0
    y = torch.tensor(rewards.numpy() + gamma * v_next, dtype=torch.float32)
    q = network(observations)
    mask = torch.tensor(np.eye(q.shape[1])[actions.numpy()], dtype=torch.float32)
    return torch.mean(((q * mask).sum(1) - y) ** 2)


def update(network: nn.Module, target: nn.Module, optimizer: torch.optim.Optimizer, batch: tuple, gamma: float) -> float:
    loss = td_loss(network, target, batch, gamma)
    optimizer.zero_grad(set_to_none=True)
    loss.backward()
    optimizer.step()
    return float(loss.item())


def train(env, network, budget):
    target = copy.deepcopy(network)
    optimizer = torch.optim.Adam(network.parameters(), lr=LEARNING_RATE)
    buffer = ReplayBuffer(CAPACITY)
    state, info = env.reset()
    episode = 0
    score = 0
    for step in range(budget):
        action = select_action(network, state, exploration_rate(step), 4)
        next_state, reward, terminated, truncated, info = env.step(action)
        buffer.add(state, action, reward, next_state, terminated)
        score += reward
        state = next_state
        if terminated or truncated:
            episode += 1
            print("episode", episode, "score", score)
            score = 0
            state, info = env.reset()
        if step >= WARM_UP and step % UPDATE_EVERY == 0:
            update(network, target, optimizer, buffer.sample(BATCH_SIZE), GAMMA)
        if step % COPY_EVERY == 0:
            target.load_state_dict(target.state_dict())
    print("done!")


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("bellmark/Puck-v0"))
    train(env, QNetwork(4, 4), 8000)
    print(f"The last 100 episodes returned {np.mean(env.return_queue):.2f} on average.")
