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
    """Task 1: from observations of shape (n, n_observations) to action values of shape (n, n_actions)."""

    def __init__(self, n_observations, n_actions):
        super().__init__()
        # BEGIN SOLUTION
        self.layers = nn.Sequential(
            nn.Linear(n_observations, 64),
            nn.ReLU(),
            nn.Linear(64, 64),
            nn.ReLU(),
            nn.Linear(64, n_actions),
        )
        # STARTER: # TODO: make the layers
        # END SOLUTION

    def forward(self, observations):
        # BEGIN SOLUTION
        return self.layers(observations)
        # STARTER: raise NotImplementedError  # TODO
        # END SOLUTION


def select_action(network, observation, epsilon, n_actions):
    """Task 2: an epsilon-greedy action, as an int. `observation` is a NumPy array of shape (n_observations,)."""
    # BEGIN SOLUTION
    if random.random() < epsilon:
        return random.randrange(n_actions)
    with torch.no_grad():
        values = network(torch.as_tensor(observation).unsqueeze(0))
    return int(values.argmax())
    # STARTER: raise NotImplementedError  # TODO
    # END SOLUTION


class ReplayBuffer:
    """Task 3: keeps the latest `capacity` transitions. You may store them in another way."""

    def __init__(self, capacity):
        self.transitions = deque(maxlen=capacity)

    def __len__(self):
        return len(self.transitions)

    def add(self, observation, action, reward, next_observation, terminated):
        # BEGIN SOLUTION
        self.transitions.append((observation, action, reward, next_observation, terminated))
        # STARTER: raise NotImplementedError  # TODO
        # END SOLUTION

    def sample(self, n):
        """A batch of n random transitions, as a tuple of five tensors:

        observations       (n, n_observations)  float32
        actions            (n,)                 int64
        rewards            (n,)                 float32
        next_observations  (n, n_observations)  float32
        terminated         (n,)                 float32: 1 or 0
        """
        # BEGIN SOLUTION
        chosen = random.sample(self.transitions, n)
        observations, actions, rewards, next_observations, terminated = zip(*chosen, strict=True)
        return (
            torch.tensor(np.array(observations), dtype=torch.float32),
            torch.tensor(actions, dtype=torch.int64),
            torch.tensor(rewards, dtype=torch.float32),
            torch.tensor(np.array(next_observations), dtype=torch.float32),
            torch.tensor(terminated, dtype=torch.float32),
        )
        # STARTER: raise NotImplementedError  # TODO
        # END SOLUTION


def td_loss(network, target, batch, gamma):
    """Task 4: the loss of a batch, as a tensor with one number. No gradient may flow into `target`."""
    observations, actions, rewards, next_observations, terminated = batch
    # BEGIN SOLUTION
    values = network(observations).gather(1, actions.unsqueeze(1)).squeeze(1)
    with torch.no_grad():
        best_next = target(next_observations).max(dim=1).values
    wanted = rewards + gamma * (1 - terminated.float()) * best_next
    return ((values - wanted) ** 2).mean()
    # STARTER: raise NotImplementedError  # TODO
    # END SOLUTION


def update(network, target, optimizer, batch, gamma):
    """Task 5: take one step of `optimizer` down the gradient of td_loss. Return the loss as a float."""
    # BEGIN SOLUTION
    loss = td_loss(network, target, batch, gamma)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    return loss.item()
    # STARTER: raise NotImplementedError  # TODO
    # END SOLUTION


def train(env, network, budget):
    """Task 6: train `network` in place, for `budget` steps of `env`. Learn only by calling `update`."""
    # BEGIN SOLUTION
    target = copy.deepcopy(network)
    optimizer = torch.optim.Adam(network.parameters(), lr=LEARNING_RATE)
    buffer = ReplayBuffer(CAPACITY)
    observation, _ = env.reset()
    for step in range(budget):
        action = select_action(network, observation, exploration_rate(step), env.action_space.n)
        next_observation, reward, terminated, truncated, _ = env.step(action)
        buffer.add(observation, action, reward, next_observation, terminated)
        observation = next_observation
        if terminated or truncated:
            observation, _ = env.reset()
        if step >= max(WARM_UP, BATCH_SIZE) and step % UPDATE_EVERY == 0:
            update(network, target, optimizer, buffer.sample(BATCH_SIZE), GAMMA)
        if step % COPY_EVERY == 0:
            target.load_state_dict(network.state_dict())
    # STARTER: raise NotImplementedError  # TODO
    # END SOLUTION


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("bellmark/Puck-v0"))
    train(env, QNetwork(4, 4), 8000)
    print(f"The last 100 episodes returned {np.mean(env.return_queue):.2f} on average.")
