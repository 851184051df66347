import argparse
import numpy as np
GAMMA: float = 0.99
rng = np.random.default_rng()
CUTS = [np.array([-1., 1.]), np.array([-.6, .6]), np.linspace(-.12, .12, 7), np.linspace(-1.2, 1.2, 7)]

def new_table() -> np.ndarray:
    return np.full([c.size + 1 for c in CUTS] + [2], 100, dtype=np.float32)

def shape_reward(observation, reward: float, terminated: bool) -> float:
    return reward

def discretize(observation) -> tuple:
    return tuple(np.searchsorted(c, x) for c, x in zip(CUTS, observation))

def select(q: np.ndarray, state: tuple) -> int:
    return rng.choice(np.flatnonzero(q[state] == q[state].max()))

def choose_action(q, state, epsilon: float) -> int:
    p = np.full(2, epsilon / 2)
    p[select(q, state)] += 1 - epsilon
    return rng.choice(2, p=p)

def update(q, state, action, reward, next_state, terminated, alpha, gamma) -> None:
    i = (*state, action)
    q[i] += alpha * (reward + gamma * q[next_state].max() * (not terminated) - q[i])

def learning_rate(episode):
    return np.interp(episode, [0, 600], [.5, .08])

def exploration_rate(episode):
    return np.interp(episode, [0, 200, 500], [.6, .05, 0])
if __name__ == "__main__":
    from environments.cartpole.script import main
    parser = argparse.ArgumentParser()
    parser.add_argument("--gamma", type=float, default=GAMMA)
    GAMMA = parser.parse_known_args()[0].gamma
    main(globals())
