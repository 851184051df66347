"""Deep Q-learning for a puck on ice. The handout has the tasks."""

import copy
import random
from collections import deque

import gymnasium
import numpy as np
import torch
from torch import nn
import torch.nn.functional as F
from collections import namedtuple
from tqdm import tqdm
import itertools

import environments  # registers the puck with Gymnasium

# These settings work. You may change their values, but keep their names.
GAMMA = 0.95
LEARNING_RATE = 1.5e-3
CAPACITY = 20000  # transitions that the buffer keeps
BATCH_SIZE = 64
WARM_UP = 200  # steps before the first update
UPDATE_EVERY = 2  # steps
COPY_EVERY = 50  # steps between copies into the target network


def exploration_rate(step):
    """Epsilon after this many steps. It falls from 1 to 0.1."""
    return max(0.1, 1 - step / 2000)


device = torch.device("cpu")


class QNetwork(nn.Module):
    def __init__(self, n_observations, n_actions):
        super().__init__()
        self.layer1 = nn.Linear(n_observations, 96)
        self.layer2 = nn.Linear(96, 96)
        self.layer3 = nn.Linear(96, n_actions)
        for layer in (self.layer1, self.layer2, self.layer3):
            nn.init.xavier_uniform_(layer.weight)
            nn.init.zeros_(layer.bias)

    def forward(self, x):
        return self.layer3(F.relu(self.layer2(F.relu(self.layer1(x)))))


def select_action(network, observation, epsilon, n_actions):
    sample = random.uniform(0, 1)
    if sample > epsilon:
        with torch.no_grad():
            state = torch.tensor(observation, dtype=torch.float32).view(1, -1)
            return network(state).max(1)[1].item()
    return random.choice(list(range(n_actions)))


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
    loss = td_loss(network, target, batch, gamma)
    optimizer.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_value_(network.parameters(), 100)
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
