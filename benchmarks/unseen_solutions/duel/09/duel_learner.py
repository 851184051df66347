import logging
import random
from environments.duel.script import main
log = logging.getLogger(__name__)
NAMES = ["forward", "back", "attack", "parry", "wait"]
ACTIONS = (0, 1, 2, 3, 4)
GAMMA = 0.9
BLANK = dict.fromkeys(NAMES, -0.1)


def new_table():
    return {}


def learning_rate(bout):
    return max(0.02, 0.3 * 0.997**bout)


def exploration_rate(bout):
    return max(0.4, 0.997**bout)


def encode(distance, pose):
    return distance, ("guard", "wind-up", "lunge", "parry", "recovering")[pose]


def reward(outcome, distance):
    return {"won": 2.0, "lost": -2.0, "draw": 0.2}.get(outcome, 0.0)


def select(q, state):
    row = q.get(state, BLANK)
    return NAMES.index(max(row, key=row.get))


def choose_action(q, state, epsilon):
    greedy = select(q, state)
    return random.randrange(len(NAMES)) if random.random() < epsilon else greedy


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    row, name = q.get(state, BLANK), NAMES[action]
    target = reward if terminated else reward + gamma * max(q.get(next_state, BLANK).values())
    q[state] = {**row, name: row[name] + alpha * (target - row[name])}
    log.debug("%s %s -> %s", state, name, target)

if __name__ == "__main__":
    main(globals())
