import argparse
import random
from types import SimpleNamespace
from environments.duel.script import main
parser = argparse.ArgumentParser()
parser.add_argument("--gamma", type=float, default=0.9)
args, _ = parser.parse_known_args()
ACTIONS = (0, 1, 2, 3, 4)
GAMMA = args.gamma
dice = random.Random(7)
steps = 0


def new_table():
    return SimpleNamespace(values=[[0.0] * 5 for _ in range(90)], seen=[0] * 90)


def learning_rate(bout):
    return max(0.025, 0.5 * 0.996**bout)


def exploration_rate(bout):
    return 0.4 + 0.6 / (1 + bout / 80)


def encode(distance, pose):
    return int(f"{distance}{pose}")


def reward(outcome, distance):
    return {"won": 20, "lost": -25, "draw": -5, "ongoing": -0.1}[outcome]


def select(q, state):
    return sorted(ACTIONS, key=lambda a: -q.values[state][a])[0]


def choose_action(q, state, epsilon):
    return dice.choice(ACTIONS) if dice.random() < epsilon else select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    global steps
    steps += 1
    if steps % 20000 == 0:
        print(steps, "updates")
    q.seen[state] += 1  # for the report
    future = 0 if terminated else max(q.values[next_state])
    q.values[state][action] = (1 - alpha) * q.values[state][action] + alpha * (reward + gamma * future)

if __name__ == "__main__":
    main(globals())
