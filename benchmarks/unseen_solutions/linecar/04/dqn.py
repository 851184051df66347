import random
import numpy as np

class ReplayBuffer:
    def __init__(self, capacity):
        self.capacity, self.clock, self.log = capacity, 0, {}
    def __len__(self):
        return len(self.log)
    def add(self, state, action, reward, next_state, terminated):
        self.log[self.clock] = (state.copy(), action, reward, next_state.copy(), terminated)
        self.log.pop(self.clock - self.capacity, None)
        self.clock += 1
    def sample(self, count):
        rows = [self.log[self.clock - random.randint(1, len(self))] for _ in range(count)]
        return tuple(np.stack(c) for c in zip(*rows))

def td_targets(online, target, rewards, next_states, terminated, gamma):
    v = target(next_states).max(-1)
    v[terminated] = 0
    return rewards + gamma * v

def td_errors(values, actions, targets):
    return (values * np.eye(3)[actions]).sum(1) - targets

def new_target(online):
    return online.copy()

def soft_update(target, online, tau):
    target.parameters = np.average([target.parameters, online.parameters], axis=0, weights=[1 - tau, tau])

def choose_action(values, epsilon):
    p = np.ones(3) * epsilon / 3
    p[np.argmax(values)] += 1 - epsilon
    return int(np.random.choice(3, p=p))
