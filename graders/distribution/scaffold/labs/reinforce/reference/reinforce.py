"""REINFORCE with a baseline, on CartPole. The handout has the tasks."""

import gymnasium
import numpy as np
import torch
from torch import nn

# These settings work. You may change their values, but keep their names.
GAMMA = 0.98
LEARNING_RATE = 0.01


class Policy(nn.Module):
    """Task 1: from observations of shape (n, n_observations) to logits of shape (n, n_actions)."""

    def __init__(self, n_observations, n_actions):
        super().__init__()
        # BEGIN SOLUTION
        self.layers = nn.Sequential(nn.Linear(n_observations, 32), nn.Tanh(), nn.Linear(32, n_actions))
        # STARTER: # TODO: make the layers
        # END SOLUTION

    def forward(self, observations):
        # BEGIN SOLUTION
        return self.layers(observations)
        # STARTER: raise NotImplementedError  # TODO
        # END SOLUTION


def new_baseline(n_observations):
    """A network from observations of shape (n, n_observations) to their values, of shape (n, 1)."""
    return nn.Sequential(nn.Linear(n_observations, 32), nn.Tanh(), nn.Linear(32, 1))


def select_action(policy, observation):
    """Task 2: an action drawn from the policy, as an int. `observation` is a NumPy array of shape (n_observations,)."""
    # BEGIN SOLUTION
    with torch.no_grad():
        logits = policy(torch.as_tensor(observation).unsqueeze(0))
    return int(torch.multinomial(logits.softmax(dim=1), 1))
    # STARTER: raise NotImplementedError  # TODO
    # END SOLUTION


def discounted_returns(rewards, gamma, last_value):
    """Task 3: the return from each step on, in the order of the steps, as a float32 tensor of shape (n,).

    `rewards` is a list of floats. `last_value` is a float: what the state after the last step is worth.
    """
    # BEGIN SOLUTION
    returns = []
    following = last_value
    for reward in reversed(rewards):
        following = reward + gamma * following
        returns.append(following)
    return torch.tensor(returns[::-1], dtype=torch.float32)
    # STARTER: raise NotImplementedError  # TODO
    # END SOLUTION


# In tasks 4 to 6, `batch` is a tuple of three tensors, with a row for each step:
#   observations  (n, n_observations)  float32
#   actions       (n,)                 int64
#   returns       (n,)                 float32


def policy_loss(policy, baseline, batch):
    """Task 4: the policy's loss, as a tensor with one number. No gradient may flow into `baseline`."""
    observations, actions, returns = batch
    # BEGIN SOLUTION
    log_probabilities = policy(observations).log_softmax(dim=1)
    taken = log_probabilities.gather(1, actions.unsqueeze(1)).squeeze(1)
    advantages = returns - baseline(observations).squeeze(1).detach()
    return -(taken * advantages).mean()
    # STARTER: raise NotImplementedError  # TODO
    # END SOLUTION


def baseline_loss(baseline, batch):
    """Task 5: how far the baseline's values are from the returns, as a tensor with one number."""
    observations, actions, returns = batch
    # BEGIN SOLUTION
    values = baseline(observations).squeeze(1)
    return ((values - returns) ** 2).mean()
    # STARTER: raise NotImplementedError  # TODO
    # END SOLUTION


def update(policy, baseline, optimizer, batch):
    """Task 6: take one step down the gradient of the sum of both losses, and return that sum as a float.

    `optimizer` has the parameters of both networks.
    """
    # BEGIN SOLUTION
    loss = policy_loss(policy, baseline, batch) + baseline_loss(baseline, batch)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    return loss.item()
    # STARTER: raise NotImplementedError  # TODO
    # END SOLUTION


def train(env, policy, budget):
    """Task 7: train `policy` in place, for `budget` steps of `env`. Learn only by calling `update`."""
    # BEGIN SOLUTION
    baseline = new_baseline(env.observation_space.shape[0])
    optimizer = torch.optim.Adam([*policy.parameters(), *baseline.parameters()], lr=LEARNING_RATE)
    steps = 0
    while steps < budget:
        observations, actions, rewards = [], [], []
        observation, _ = env.reset()
        terminated = truncated = False
        while not (terminated or truncated):
            action = select_action(policy, observation)
            observations.append(observation)
            actions.append(action)
            observation, reward, terminated, truncated, _ = env.step(action)
            rewards.append(reward)
        steps += len(rewards)
        last_value = 0.0 if terminated else baseline(torch.as_tensor(observation).unsqueeze(0)).item()
        batch = (
            torch.tensor(np.array(observations)),
            torch.tensor(actions),
            torch.as_tensor(discounted_returns(rewards, GAMMA, last_value)),
        )
        update(policy, baseline, optimizer, batch)
    # STARTER: raise NotImplementedError  # TODO
    # END SOLUTION


if __name__ == "__main__":
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make("CartPole-v1", max_episode_steps=200))
    train(env, Policy(4, 2), 30_000)
    print(f"The last 100 episodes lasted {np.mean(env.length_queue):.0f} steps on average.")
