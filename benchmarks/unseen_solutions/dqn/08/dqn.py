"""Deep Q-learning for a puck on ice. The handout has the tasks."""

import copy
import random
from collections import deque

import gymnasium
import numpy as np
import torch
from torch import nn
import torch.nn.functional as F
import matplotlib.pyplot as plt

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
        self.l1 = nn.Linear(n_observations, 64)
        self.norm = nn.LayerNorm(64)  # per sample, so not batch norm
        self.l2 = nn.Linear(64, 64)
        self.out = nn.Linear(64, n_actions)
        self.act = nn.ReLU()

    def forward(self, observations):
        return self.out(self.act(self.l2(self.act(self.norm(self.l1(observations))))))


def select_action(network, observation, epsilon, n_actions):
    explore = np.random.binomial(1, epsilon)
    if explore:
        return int(np.random.choice(n_actions))
    qs = network(torch.tensor(np.array([observation]))).data.numpy()
    return int(np.argmax(qs))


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
    # like in Keras: the wanted output is the prediction, except for the action that we took
    q = network(observations)
    wanted = q.data.clone()
    wanted[torch.arange(len(actions)), actions] = rewards + gamma * (1 - terminated) * target(next_observations).data.max(1)[0]
    return F.mse_loss(q, wanted)


def update(network, target, optimizer, batch, gamma):
    optimizer.zero_grad(set_to_none=False)
    loss = td_loss(network, target, batch, gamma)
    value = loss.item()
    loss.backward()
    optimizer.step()
    # print(value)
    return value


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


def ablation(name, value, runs=3):
    old = globals()[name]
    globals()[name] = value
    for run in range(runs):
        env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("bellmark/Puck-v0"), 5000)
        train(env, QNetwork(4, 4), 8000)
        plt.plot(np.convolve(env.return_queue, np.ones(20) / 20, "valid"), label=f"{name}={value}")
    globals()[name] = old


if __name__ == "__main__":
    ablation("COPY_EVERY", 1)
    ablation("COPY_EVERY", 2000)
    ablation("CAPACITY", 64)
    plt.legend()
    plt.savefig("ablation.png")
