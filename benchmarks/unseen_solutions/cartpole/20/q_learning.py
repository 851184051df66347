from __future__ import annotations
import random
from collections import defaultdict
from environments.cartpole.script import main
GAMMA = 0.99

def new_table() -> dict[tuple, float]:
    return defaultdict(float)

def shape_reward(observation, reward, terminated) -> float:
    return -1.0 if terminated else 0.01

def discretize(observation) -> tuple[bool, ...]:
    a, w = map(float, observation[2:])
    return (a > -.06, a > 0, a > .06, w > -.8, w > -.2, w > .2, w > .8)

def select(q, state) -> int:
    return min((0, 1), key=lambda a: -q[state + (a,)])

def choose_action(q, state, epsilon) -> int:
    if random.random() < 1 - epsilon:
        return select(q, state)
    return random.choice((0, 1))

def update(q, state, action, reward, next_state, terminated, alpha, gamma) -> None:
    best = max(q[next_state + (a,)] for a in (0, 1))
    target = reward if terminated else gamma * best
    key = state + (action,)
    q[key] += alpha * (target - q[key])

def learning_rate(episode: int) -> float:
    return max(0.02, 0.25 - episode * 4e-4)

def exploration_rate(episode: int) -> float:
    return max(0.0, 0.7 - episode * 2e-3)

if __name__ == "__main__":
    main(globals())
