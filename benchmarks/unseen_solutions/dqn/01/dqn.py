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
BATCH_SIZE = 48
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
        x = self.fc3(x)
        return x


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


class ReplayBuffer:
    def __init__(self, capacity):
        self.capacity = capacity
        self.transitions = []

    def __len__(self):
        return len(self.transitions)

    def add(self, observation, action, reward, next_observation, terminated):
        self.transitions.append([observation, action, reward, next_observation, terminated])
        if len(self.transitions) > self.capacity:
            self.transitions.pop(0)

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
    q = network(observations)
    q_next = target(next_observations).tolist()
    total = 0
    for i in range(len(actions)):
        if terminated[i] == 1:
            y = rewards[i].item()
        else:
            y = rewards[i].item() + gamma * max(q_next[i])
        total = total + (q[i][actions[i]] - y) ** 2
    return total / len(actions)


def update(network, target, optimizer, batch, gamma):
    optimizer.zero_grad()
    loss = td_loss(network, target, batch, gamma)
    loss.backward()
    optimizer.step()
    return loss.item()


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
            target.load_state_dict(network.state_dict())
    print("done!")


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("bellmark/Puck-v0"))
    train(env, QNetwork(4, 4), 8000)
    print(f"The last 100 episodes returned {np.mean(env.return_queue):.2f} on average.")
